#include "diff/baseline.h"

#include "base/error.h"
#include "base/sort.h"

enum dxf_status dxf_baseline_create(const struct dxf_allocator *allocator, dxf_baseline **out,
                                    struct dxf_error *error)
{
    struct dxf_error failure = {DXF_OK};
    struct dxf_arena arena;
    dxf_arena_init(&arena, allocator);
    if (!out)
        dxf_error_set(&failure, DXF_E_ARGUMENT, "there is no place for the baseline");
    else if (!dxf_allocator_is_usable(allocator, &failure))
        *out = NULL;
    else if ((*out = DXF_NEW(&arena, struct dxf_baseline, 1)) != NULL)
        (*out)->arena = arena;
    else
        (void)DXF_NO_MEMORY(&failure);
    return dxf_error_return(&failure, error);
}

void dxf_baseline_close(dxf_baseline *baseline)
{
    if (baseline) {
        struct dxf_arena arena = baseline->arena;
        dxf_arena_release(&arena);
    }
}

void dxf_baseline_exclude(dxf_baseline *baseline, bool (*is_excluded)(void *user, const char *name),
                          void *user)
{
    if (baseline) {
        baseline->is_excluded = is_excluded;
        baseline->user = user;
    }
}

bool dxf_baseline_is_whole(const struct dxf_baseline *baseline, struct dxf_error *error)
{
    if (!baseline)
        return DXF_FAIL(error, DXF_E_ARGUMENT, "the baseline is NULL");
    return baseline->failure.status == DXF_OK ||
           DXF_FAIL(error, baseline->failure.status, "%s", baseline->failure.message);
}

static struct dxf_bytes take_line(const char **text)
{
    const char *start = *text;
    *text += strcspn(start, "\n");
    *text += **text != '\0';
    return (struct dxf_bytes){(const uint8_t *)start, (size_t)(*text - start)};
}

static uint32_t intern_profile(struct dxf_baseline *baseline, const char *text)
{
    uint32_t index = dxf_map_intern_text(&baseline->arena, &baseline->profile_by_text, &text,
                                         baseline->profiles.count);
    if (index == baseline->profiles.count) {
        struct dxf_stored_profile stored = {text};
        const char *rest = stored.text;
        stored.heading = take_line(&rest);
        if (dxf_text_starts_with(rest, DXF_INDENT DXF_VALIDATOR_WORD " "))
            stored.context = take_line(&rest);
        stored.rows = (struct dxf_bytes){(const uint8_t *)rest, strlen(rest)};
        DXF_APPEND(&baseline->arena, baseline->profiles, stored);
    }
    return index;
}

static size_t stem_size(const char *name)
{
    const char *mark = strrchr(name, '@');
    bool is_number = mark && mark[1] && !mark[1 + strspn(mark + 1, "0123456789")];
    return is_number ? (size_t)(mark - name) : strlen(name);
}

static const char *copy(struct dxf_baseline *baseline, const char *text)
{
    return text ? dxf_text_copy(&baseline->arena, text, strlen(text)) : NULL;
}

/* A name is nearly always the end of its path. */
static const char *copy_name(struct dxf_baseline *baseline, const char *name, const char *path)
{
    size_t name_size = strlen(name);
    size_t path_size = strlen(path);
    if (name_size <= path_size && strcmp(path + path_size - name_size, name) == 0)
        return path + path_size - name_size;
    return copy(baseline, name);
}

bool dxf_baseline_insert(struct dxf_baseline *baseline, const char *name, const char *path,
                         const struct dxf_profile *profile)
{
    if (baseline->failure.status != DXF_OK)
        return false;
    if (baseline->is_excluded && baseline->is_excluded(baseline->user, name))
        return true;
    struct dxf_baseline_entry entry = {
        .path = copy(baseline, path ? path : name),
        .problem = copy(baseline, profile->problem),
        .profile = profile->text ? intern_profile(baseline, profile->text) : DXF_NONE,
        .stem_size = (uint32_t)stem_size(name),
    };
    entry.name = copy_name(baseline, name, entry.path);
    DXF_APPEND(&baseline->arena, baseline->entries, entry);
    return !baseline->arena.failed || DXF_NO_MEMORY(&baseline->failure);
}

enum dxf_status dxf_baseline_add(dxf_baseline *baseline, const char *name, const char *path,
                                 const struct dxf_profile *profile, struct dxf_error *error)
{
    struct dxf_error failure = {DXF_OK};
    if (!dxf_baseline_is_whole(baseline, &failure))
        return dxf_error_return(&failure, error);
    if (name && profile && (profile->text || profile->problem))
        dxf_baseline_insert(baseline, name, path, profile);
    else
        dxf_error_set(&baseline->failure, DXF_E_ARGUMENT, "a shader needs a name and a profile");
    return dxf_error_return(&baseline->failure, error);
}

static int size_order(size_t a, size_t b)
{
    return (a > b) - (a < b);
}

int dxf_stem_order(const struct dxf_baseline_entry *a, size_t a_skip,
                   const struct dxf_baseline_entry *b, size_t b_skip)
{
    size_t a_size = a->stem_size - a_skip;
    size_t b_size = b->stem_size - b_skip;
    int order = memcmp(a->name + a_skip, b->name + b_skip, DXF_MIN(a_size, b_size));
    return order ? order : size_order(a_size, b_size);
}

static int entry_order(const void *left, const void *right)
{
    const struct dxf_baseline_entry *a = *(const struct dxf_baseline_entry *const *)left;
    const struct dxf_baseline_entry *b = *(const struct dxf_baseline_entry *const *)right;
    int order = dxf_stem_order(a, 0, b, 0);
    /* Of two numbers, the one with fewer digits is the lower. */
    order = order ? order : size_order(strlen(a->name), strlen(b->name));
    return order ? order : strcmp(a->name, b->name);
}

const struct dxf_baseline_entry **dxf_baseline_sorted(struct dxf_arena *arena,
                                                      const struct dxf_baseline *baseline)
{
    const struct dxf_baseline_entry **sorted =
        DXF_NEW(arena, const struct dxf_baseline_entry *, baseline->entries.count);
    if (!sorted)
        return NULL;
    for (uint32_t i = 0; i < baseline->entries.count; i++)
        sorted[i] = &baseline->entries.at[i];
    dxf_sort(arena, sorted, baseline->entries.count, sizeof(const struct dxf_baseline_entry *),
             entry_order);
    return arena->failed ? NULL : sorted;
}

struct dxf_baseline dxf_baseline_flattened(struct dxf_arena *arena,
                                           const struct dxf_baseline *baseline)
{
    struct dxf_baseline flat = {.profiles = baseline->profiles};
    /* Names that become equal then keep the order of their folders. */
    const struct dxf_baseline_entry **sorted = dxf_baseline_sorted(arena, baseline);
    for (uint32_t i = 0; sorted && i < baseline->entries.count; i++) {
        struct dxf_baseline_entry entry = *sorted[i];
        const char *slash = strrchr(entry.name, '/');
        entry.name = slash ? slash + 1 : entry.name;
        entry.stem_size = (uint32_t)stem_size(entry.name);
        DXF_APPEND(arena, flat.entries, entry);
    }
    return flat;
}
