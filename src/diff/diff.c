#include "diff/diff.h"

#include "base/error.h"
#include "diff/compare.h"
#include "diff/summary.h"

struct differ {
    struct dxf_arena *arena;  /* the diff's */
    struct dxf_arena work;    /* until the diff is made */
    struct dxf_arena scratch; /* until the next pair of profiles */
    struct dxf_error *error;
    const struct dxf_baseline *sides[DXF_SIDES];
    struct dxf_pool pools[DXF_SIDES];
    struct dxf_summary summary;

    /* Shaders far outnumber profiles, so each pair of profiles is compared only once. */
    struct dxf_map result_by_profiles;
    DXF_VECTOR(struct dxf_shader_change) results;
};

static bool has_memory(struct differ *differ)
{
    return !(differ->arena->failed || differ->work.failed || differ->scratch.failed) ||
           DXF_NO_MEMORY(differ->error);
}

static bool parse(struct differ *differ, enum dxf_side side, uint32_t profile,
                  struct dxf_parsed_profile *out)
{
    return dxf_profile_parse(&differ->scratch, differ->sides[side]->profiles.at[profile].text, out,
                             differ->error);
}

/* Only a side that is compared with a lone shader needs its pool. */
static bool fill_pool(struct differ *differ, enum dxf_side side, struct dxf_pairs pairs)
{
    bool wanted = false;
    for (size_t i = 0; i < pairs.count; i++)
        wanted |= !pairs.at[i].entries[side];
    for (uint32_t i = 0; wanted && i < differ->sides[side]->profiles.count; i++) {
        struct dxf_parsed_profile profile;
        dxf_arena_reset(&differ->scratch);
        if (!parse(differ, side, i, &profile))
            return false;
        dxf_pool_add(&differ->work, &differ->scratch, &differ->pools[side], &profile);
        if (!has_memory(differ))
            return false;
    }
    return true;
}

static void keep_string(struct differ *differ, const char **string)
{
    if (*string)
        *string = dxf_text_copy(differ->arena, *string, strlen(*string));
}

/* Moves a comparison out of the scratch arena. */
static bool keep_comparison(struct differ *differ, const struct dxf_comparison *found,
                            struct dxf_shader_change *out)
{
    struct dxf_change *changes = DXF_NEW(differ->arena, struct dxf_change, found->changes.count);
    struct dxf_scope_change *scopes =
        DXF_NEW(differ->arena, struct dxf_scope_change, found->scope_changes.count);
    if (!changes || !scopes)
        return DXF_NO_MEMORY(differ->error);
    for (uint32_t i = 0; i < found->changes.count; i++) {
        changes[i] = found->changes.at[i];
        keep_string(differ, &changes[i].requirement);
        keep_string(differ, &changes[i].label);
        keep_string(differ, &changes[i].rule);
        keep_string(differ, &changes[i].scope_name);
        keep_string(differ, &changes[i].scope_display_name);
    }
    for (uint32_t i = 0; i < found->scope_changes.count; i++) {
        scopes[i] = found->scope_changes.at[i];
        keep_string(differ, &scopes[i].name);
        keep_string(differ, &scopes[i].display_name);
    }
    keep_string(differ, &out->stage);
    out->changes = changes;
    out->change_count = found->changes.count;
    out->scope_changes = scopes;
    out->scope_change_count = found->scope_changes.count;
    dxf_summary_assign(&differ->summary, &differ->scratch, out, changes);
    return has_memory(differ);
}

/* One of the two may be DXF_NONE, for a side that lacks the shader. */
static bool compare(struct differ *differ, const uint32_t indices[DXF_SIDES],
                    struct dxf_shader_change *out)
{
    dxf_arena_reset(&differ->scratch);
    struct dxf_parsed_profile profiles[DXF_SIDES] = {{0}};
    for (enum dxf_side side = 0; side < DXF_SIDES; side++) {
        if (indices[side] != DXF_NONE && !parse(differ, side, indices[side], &profiles[side]))
            return false;
    }
    enum dxf_side latest = indices[DXF_AFTER] != DXF_NONE ? DXF_AFTER : DXF_BEFORE;
    struct dxf_comparison found =
        indices[!latest] != DXF_NONE
            ? dxf_compare_profiles(&differ->scratch, profiles)
            : dxf_compare_with_pool(&differ->scratch, latest, &profiles[latest],
                                    &differ->pools[!latest]);
    const char *stage = profiles[latest].scopes.at ? profiles[latest].scopes.at[0].type : "";
    *out = (struct dxf_shader_change){
        .stage = *stage ? stage : NULL,
        .old_validator = profiles[DXF_BEFORE].context.validator,
        .new_validator = profiles[DXF_AFTER].context.validator,
    };
    return keep_comparison(differ, &found, out);
}

/* Leaves `out` empty where there is nothing to compare. */
static bool find_changes(struct differ *differ, struct dxf_pair pair, struct dxf_shader_change *out)
{
    uint32_t indices[DXF_SIDES] = {DXF_NONE, DXF_NONE};
    struct dxf_bytes rows[DXF_SIDES] = {{0}};
    for (enum dxf_side side = 0; side < DXF_SIDES; side++) {
        if (!pair.entries[side])
            continue;
        indices[side] = pair.entries[side]->profile;
        if (indices[side] == DXF_NONE)
            return true;
        rows[side] = differ->sides[side]->profiles.at[indices[side]].rows;
    }
    if (pair.entries[DXF_BEFORE] && pair.entries[DXF_AFTER] &&
        dxf_bytes_equal(rows[DXF_BEFORE], rows[DXF_AFTER]))
        return true;
    uint32_t index = dxf_map_intern(&differ->work, &differ->result_by_profiles, indices,
                                    sizeof indices, differ->results.count);
    if (index < differ->results.count) {
        *out = differ->results.at[index];
        return true;
    }
    if (!compare(differ, indices, out))
        return false;
    DXF_APPEND(&differ->work, differ->results, *out);
    return has_memory(differ);
}

static size_t *counter_for(struct dxf_differences *report, const struct dxf_shader_change *shader)
{
    if (shader->old_problem || shader->new_problem)
        return &report->damaged_count;
    if (!shader->old_path)
        return &report->added_count;
    if (!shader->new_path)
        return &report->removed_count;
    return shader->change_count || shader->scope_change_count ? &report->changed_count
                                                              : &report->unchanged_count;
}

static bool gains(const struct dxf_shader_change *shader)
{
    for (size_t i = 0; i < shader->change_count; i++) {
        if (shader->changes[i].gained && !shader->changes[i].advisory)
            return true;
    }
    return false;
}

static bool make_report(struct differ *differ, struct dxf_pairs pairs,
                        struct dxf_differences *report)
{
    static const struct dxf_baseline_entry missing;
    /* Room for every pair, of which only the part in use is ever touched. */
    struct dxf_shader_change *shaders =
        dxf_arena_uninitialized(differ->arena, pairs.count, sizeof *shaders);
    if (!shaders)
        return DXF_NO_MEMORY(differ->error);
    for (size_t i = 0; i < pairs.count; i++) {
        struct dxf_shader_change shader = {0};
        if (!find_changes(differ, pairs.at[i], &shader))
            return false;
        const struct dxf_baseline_entry *const *entries = pairs.at[i].entries;
        const struct dxf_baseline_entry *before =
            entries[DXF_BEFORE] ? entries[DXF_BEFORE] : &missing;
        const struct dxf_baseline_entry *after = entries[DXF_AFTER] ? entries[DXF_AFTER] : &missing;
        shader.old_path = before->path;
        shader.new_path = after->path;
        shader.old_problem = before->problem;
        shader.new_problem = after->problem;
        size_t *counter = counter_for(report, &shader);
        ++*counter;
        if (counter != &report->unchanged_count)
            shaders[report->shader_count++] = shader;
        report->gaining_count += gains(&shader);
        dxf_summary_count(&differ->summary, &shader);
    }
    report->shaders = shaders;
    dxf_summary_finish(&differ->summary, report);
    return has_memory(differ);
}

static bool make_diff(struct dxf_diff *diff, const struct dxf_baseline *old_side,
                      const struct dxf_baseline *new_side, enum dxf_pairing pairing,
                      struct dxf_error *error)
{
    struct differ differ = {.arena = &diff->arena,
                            .error = error,
                            .sides = {old_side, new_side},
                            .summary = {.arena = &diff->arena}};
    dxf_arena_init(&differ.work, &diff->arena.allocator);
    dxf_arena_init(&differ.scratch, &diff->arena.allocator);
    struct dxf_pairs pairs;
    bool made = dxf_pair_shaders(&differ.work, differ.sides, pairing, &pairs, error) &&
                fill_pool(&differ, DXF_BEFORE, pairs) && fill_pool(&differ, DXF_AFTER, pairs) &&
                make_report(&differ, pairs, &diff->report);
    dxf_arena_release(&differ.work);
    dxf_arena_release(&differ.scratch);
    return made;
}

enum dxf_status dxf_diff_open(const dxf_baseline *old_side, const dxf_baseline *new_side,
                              enum dxf_pairing pairing, dxf_diff **out, struct dxf_error *error)
{
    struct dxf_error failure = {DXF_OK};
    if (!out) {
        dxf_error_set(&failure, DXF_E_ARGUMENT, "there is no place for the diff");
        return dxf_error_return(&failure, error);
    }
    *out = NULL;
    if (!dxf_baseline_is_whole(old_side, &failure) || !dxf_baseline_is_whole(new_side, &failure))
        return dxf_error_return(&failure, error);
    struct dxf_arena arena;
    dxf_arena_init(&arena, &old_side->arena.allocator);
    struct dxf_diff *diff = DXF_NEW(&arena, struct dxf_diff, 1);
    if (!diff) {
        (void)DXF_NO_MEMORY(&failure);
        return dxf_error_return(&failure, error);
    }
    diff->arena = arena;
    if (make_diff(diff, old_side, new_side, pairing, &failure))
        *out = diff;
    else
        dxf_diff_close(diff);
    return dxf_error_return(&failure, error);
}

const struct dxf_differences *dxf_diff_report(const dxf_diff *diff)
{
    return diff ? &diff->report : NULL;
}

void dxf_diff_close(dxf_diff *diff)
{
    if (!diff)
        return;
    dxf_baseline_close(diff->owned[DXF_BEFORE]);
    dxf_baseline_close(diff->owned[DXF_AFTER]);
    struct dxf_arena arena = diff->arena;
    dxf_arena_release(&arena);
}
