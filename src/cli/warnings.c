#include "cli/warnings.h"

#include "cli/display.h"

#include <stdlib.h>
#include <string.h>

#define FEW_SHADERS 3
#define FEW_WARNINGS 10
/* A group takes three lines, or one where they would not all fit in this many. */
#define SCREEN_LINES 22
#define MORE_EXAMPLES 2
#define NAMED_FEATURES 3

struct warning_group {
    struct text first; /* the first warning, as warnings_visit() packs it */
    struct text features, more_examples;
    size_t feature_count, shader_count;
    size_t last_shader; /* so that a shader counts once */
    size_t order;
};

static void pack_string(struct text *out, const char *string)
{
    text_add(out, string ? string : "", string ? strlen(string) + 1 : 1);
}

static const char *unpack_string(const char **at)
{
    const char *string = *at;
    *at += strlen(string) + 1;
    return string;
}

struct warning {
    const char *id, *rule, *feature, *message, *path; /* "" for none */
};

void warnings_visit(const struct dxf_report *report, const char *path, struct text *result)
{
    for (size_t i = 0; i < report->diagnostic_count; i++) {
        const struct dxf_diagnostic *diagnostic = &report->diagnostics[i];
        if (diagnostic->severity != DXF_WARNING)
            continue;
        pack_string(result, diagnostic->id);
        pack_string(result, diagnostic->rule);
        pack_string(result, diagnostic->feature);
        pack_string(result, diagnostic->message);
        pack_string(result, path);
    }
}

static const char *unpack_warning(const char *at, struct warning *warning)
{
    warning->id = unpack_string(&at);
    warning->rule = unpack_string(&at);
    warning->feature = unpack_string(&at);
    warning->message = unpack_string(&at);
    warning->path = unpack_string(&at);
    return at;
}

static bool are_few(const struct warnings *warnings)
{
    return warnings->shader_count <= FEW_SHADERS || warnings->count <= FEW_WARNINGS;
}

/* The library's tables bound the number of groups, so a search through all of them is enough. */
static struct warning_group *group_for(struct warnings *warnings, const char *packed, size_t size)
{
    size_t key_size = strlen(packed) + 1;
    key_size += strlen(packed + key_size) + 1;
    for (size_t i = 0; i < warnings->group_count; i++) {
        const struct text *first = &warnings->groups[i].first;
        if (first->size > key_size && memcmp(first->data, packed, key_size) == 0)
            return &warnings->groups[i];
    }
    struct warning_group *groups =
        realloc(warnings->groups, (warnings->group_count + 1) * sizeof *groups);
    if (!groups)
        return NULL;
    warnings->groups = groups;
    struct warning_group *group = &groups[warnings->group_count];
    *group = (struct warning_group){.order = warnings->group_count++};
    text_add(&group->first, packed, size);
    return group->first.failed ? NULL : group;
}

static void name_feature(struct warning_group *group, const char *feature)
{
    if (!*feature || group->feature_count > NAMED_FEATURES)
        return;
    const char *at = text_string(&group->features), *end = at + group->features.size;
    while (at < end)
        if (strcmp(unpack_string(&at), feature) == 0)
            return;
    pack_string(&group->features, feature);
    group->feature_count++;
}

static void count_shader(struct warning_group *group, size_t shader, const char *path)
{
    if (group->last_shader == shader)
        return;
    group->last_shader = shader;
    if (group->shader_count > 0 && group->shader_count <= MORE_EXAMPLES)
        text_printf(&group->more_examples, "%s%s", group->more_examples.size ? ", " : "", path);
    group->shader_count++;
}

bool warnings_commit(struct warnings *warnings, const char *bytes, size_t size)
{
    warnings->shader_count += size > 0;
    for (const char *at = bytes, *next; at < bytes + size; at = next) {
        struct warning warning;
        next = unpack_warning(at, &warning);
        struct warning_group *group = group_for(warnings, at, (size_t)(next - at));
        if (!group)
            return false;
        name_feature(group, warning.feature);
        count_shader(group, warnings->shader_count, warning.path);
        warnings->count++;
        if (are_few(warnings))
            display_diagnostic(
                &warnings->in_full, warnings->color, warning.path,
                &(struct dxf_diagnostic){.id = warning.id,
                                         .severity = DXF_WARNING,
                                         .message = warning.message,
                                         .rule = *warning.rule ? warning.rule : NULL});
    }
    return true;
}

static int largest_first(const void *a, const void *b)
{
    const struct warning_group *left = a, *right = b;
    if (left->shader_count != right->shader_count)
        return left->shader_count > right->shader_count ? -1 : 1;
    return left->order < right->order ? -1 : left->order > right->order;
}

static void add_group(struct text *out, bool color, const struct warning_group *group,
                      bool in_detail)
{
    struct warning first;
    unpack_warning(group->first.data, &first);
    display_styled(out, color, STYLE_YELLOW, "warning");
    text_printf(out, ": %zu shader%s: ", group->shader_count, plural(group->shader_count));
    display_styled(out, color, STYLE_BOLD, first.id);
    const char *features = group->features.data;
    for (size_t i = 0; i < group->feature_count && !group->features.failed; i++)
        display_printf(out, "%s%s", i ? ", " : " ",
                       i < NAMED_FEATURES ? unpack_string(&features) : "...");
    if (*first.rule)
        text_printf(out, " [rule %s]", first.rule);
    out->failed |= group->features.failed || group->more_examples.failed;

    if (!in_detail) {
        display_printf(out, ", as in %s\n", first.path);
        return;
    }
    text_add_string(out, "\n");
    display_printf(out, "  %s: %s\n", first.path, first.message);
    if (group->shader_count > 1 + MORE_EXAMPLES)
        display_printf(out, "  also %s and %zu more\n", text_string(&group->more_examples),
                       group->shader_count - 1 - MORE_EXAMPLES);
    else if (group->shader_count > 1)
        display_printf(out, "  also %s\n", text_string(&group->more_examples));
}

void warnings_finish(struct warnings *warnings, struct text *out)
{
    if (are_few(warnings)) {
        text_add(out, warnings->in_full.data, warnings->in_full.size);
        out->failed |= warnings->in_full.failed;
        return;
    }
    size_t count = warnings->group_count;
    qsort(warnings->groups, count, sizeof *warnings->groups, largest_first);
    size_t detailed = count < SCREEN_LINES ? (SCREEN_LINES - count) / 2 : 0;
    for (size_t i = 0; i < count; i++)
        add_group(out, warnings->color, &warnings->groups[i], i < detailed);
    text_add_string(
        out, "-v lists every warning, and 'dxflags explain NAME' describes an id or rule.\n");
}

void warnings_free(struct warnings *warnings)
{
    for (size_t i = 0; i < warnings->group_count; i++) {
        text_free(&warnings->groups[i].first);
        text_free(&warnings->groups[i].features);
        text_free(&warnings->groups[i].more_examples);
    }
    free(warnings->groups);
    text_free(&warnings->in_full);
}
