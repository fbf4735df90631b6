#include "diff/summary.h"

#include "base/sort.h"
#include "diff/words.h"

/* What a line of the summary says. Stage masks are too many to give each a line. */
static struct dxf_bytes key_of(struct dxf_arena *scratch, const struct dxf_change_group *group,
                               enum dxf_scope_kind scope)
{
    const struct dxf_change *change = &group->example;
    uint32_t value = change->gained ? change->new_value : change->old_value;
    const uint32_t fields[] = {scope,
                               change->kind,
                               change->gained,
                               change->cause,
                               change->undeclared,
                               change->advisory,
                               change->kind == DXF_KIND_STAGES ? 0 : value,
                               group->old_validator,
                               group->new_validator};
    struct dxf_writer key = {.arena = scratch};
    dxf_writer_bytes(&key, fields, sizeof fields);
    dxf_write_word(&key, "", change->requirement);
    dxf_write_word(&key, " ", change->rule ? change->rule : "");
    return dxf_writer_result(&key);
}

static uint32_t intern_group(struct dxf_summary *summary, struct dxf_bytes key,
                             const struct dxf_change_group *wanted)
{
    struct dxf_arena *arena = summary->arena;
    uint32_t index = dxf_map_find(&summary->index_by_key, key.data, key.size);
    if (index != DXF_NONE)
        return index;
    struct dxf_change_group *group = DXF_NEW(arena, struct dxf_change_group, 1);
    index = summary->groups.count;
    /* NOLINTNEXTLINE(bugprone-sizeof-expression): a vector of pointers */
    if (!group || !DXF_PUSH(arena, summary->groups, group) ||
        !DXF_PUSH(arena, summary->last_counted, 0))
        return DXF_NONE;
    *group = *wanted;
    group->index = index;
    group->example.group = group;
    return dxf_map_intern(arena, &summary->index_by_key, key.data, key.size, index);
}

void dxf_summary_assign(struct dxf_summary *summary, struct dxf_arena *scratch,
                        const struct dxf_shader_change *shader, struct dxf_change *changes)
{
    /* A function's change goes with its module's, where that is alike. */
    struct dxf_map module_groups = {0};
    for (size_t i = 0; i < shader->change_count; i++) {
        struct dxf_change_group wanted = {changes[i]};
        if (changes[i].rule) {
            wanted.old_validator = shader->old_validator;
            wanted.new_validator = shader->new_validator;
        }
        struct dxf_bytes module_key = key_of(scratch, &wanted, DXF_SCOPE_MODULE);
        uint32_t index = dxf_map_find(&module_groups, module_key.data, module_key.size);
        if (index == DXF_NONE)
            index = intern_group(summary, key_of(scratch, &wanted, changes[i].scope), &wanted);
        if (index == DXF_NONE)
            return;
        if (changes[i].scope == DXF_SCOPE_MODULE)
            dxf_map_intern(scratch, &module_groups, module_key.data, module_key.size, index);
        changes[i].group = summary->groups.at[index];
    }
}

void dxf_summary_count(struct dxf_summary *summary, const struct dxf_shader_change *shader)
{
    summary->shaders++;
    for (size_t i = 0; i < shader->change_count; i++) {
        size_t index = shader->changes[i].group->index;
        summary->groups.at[index]->shader_count +=
            summary->last_counted.at[index] != summary->shaders;
        summary->last_counted.at[index] = summary->shaders;
    }
}

static int group_order(const void *left, const void *right)
{
    const struct dxf_change_group *a = *(struct dxf_change_group *const *)left;
    const struct dxf_change_group *b = *(struct dxf_change_group *const *)right;
    if (a->example.advisory != b->example.advisory)
        return a->example.advisory ? 1 : -1;
    if (a->example.gained != b->example.gained)
        return a->example.gained ? -1 : 1;
    if (a->example.scope != b->example.scope)
        return a->example.scope < b->example.scope ? -1 : 1;
    if (a->shader_count != b->shader_count)
        return a->shader_count > b->shader_count ? -1 : 1;
    return strcmp(a->example.requirement, b->example.requirement);
}

void dxf_summary_finish(struct dxf_summary *summary, struct dxf_differences *report)
{
    struct dxf_change_group **groups = summary->groups.at;
    dxf_sort(summary->arena, groups, summary->groups.count, sizeof(struct dxf_change_group *),
             group_order);
    for (uint32_t i = 0; groups && i < summary->groups.count; i++)
        groups[i]->index = i;
    report->groups = (const struct dxf_change_group *const *)groups;
    report->group_count = summary->groups.count;
}
