#include "diff/pairing.h"

#include "base/error.h"

/* In a pack the numbers move when one shader is added, and some packs are ordered by hash. So its
 * shaders pair by how alike they are, the closest first, and by order among those equally alike. */
enum likeness {
    SAME_PROFILE,
    SAME_USE, /* equal `needed` values, as when only the rules changed */
    SAME_STAGE,
    LIKENESS_COUNT
};

/* The entries of one side that share a stem. */
struct run {
    const struct dxf_baseline_entry *const *at;
    uint32_t count;
    uint32_t *partners; /* positions in the other run, or DXF_NONE */
};

struct pairer {
    struct dxf_arena *arena, scratch;
    struct dxf_error *error;
    const struct dxf_baseline *const *sides;
    struct dxf_pairs *pairs;

    /* Profiles that are alike are in one class. Class 0 means "not worked out yet". */
    struct dxf_map class_by_key;
    uint32_t *classes[DXF_SIDES]; /* by profile and likeness */
    dxf_indices first_waiting;    /* by class: the first old shader with no partner */
};

static void write_use(struct pairer *pairer, const char *text, struct dxf_writer *key)
{
    struct dxf_parsed_profile profile;
    if (!dxf_profile_parse(&pairer->scratch, text, &profile, pairer->error))
        return;
    for (uint32_t i = 0; i < profile.scopes.count; i++) {
        const struct dxf_profile_scope *scope = &profile.scopes.at[i];
        dxf_write_word(key, "\n", scope->name);
        for (uint32_t j = 0; j < scope->rows.count; j++) {
            if (scope->rows.at[j].needed) {
                dxf_write_word(key, " ", scope->rows.at[j].name);
                dxf_writer_u32(key, scope->rows.at[j].needed);
            }
        }
    }
}

/* 0 for a shader that could not be read, and on an error. */
static uint32_t class_of(struct pairer *pairer, enum dxf_side side,
                         const struct dxf_baseline_entry *entry, enum likeness likeness)
{
    if (entry->profile == DXF_NONE)
        return 0;
    uint32_t *known = &pairer->classes[side][(size_t)entry->profile * LIKENESS_COUNT + likeness];
    if (*known || pairer->error->status != DXF_OK)
        return *known;
    const struct dxf_stored_profile *profile = &pairer->sides[side]->profiles.at[entry->profile];
    dxf_arena_reset(&pairer->scratch);
    struct dxf_writer key = {.arena = &pairer->scratch};
    dxf_writer_u32(&key, likeness);
    dxf_writer_bytes(&key, profile->heading.data, profile->heading.size);
    if (likeness == SAME_PROFILE)
        dxf_writer_bytes(&key, profile->rows.data, profile->rows.size);
    else if (likeness == SAME_USE)
        write_use(pairer, profile->text, &key);
    uint32_t fresh = pairer->first_waiting.count;
    uint32_t found =
        dxf_map_intern(pairer->arena, &pairer->class_by_key, key.bytes.at, key.bytes.count, fresh);
    if (pairer->scratch.failed ||
        (found == fresh && !DXF_PUSH(pairer->arena, pairer->first_waiting, DXF_NONE)))
        return DXF_NO_MEMORY(pairer->error);
    return *known = found;
}

static void join(struct run runs[DXF_SIDES], uint32_t before, uint32_t after)
{
    runs[DXF_BEFORE].partners[before] = after;
    runs[DXF_AFTER].partners[after] = before;
}

static void join_if_same(struct pairer *pairer, struct run runs[DXF_SIDES], uint32_t before,
                         uint32_t after)
{
    if (runs[DXF_BEFORE].partners[before] == DXF_NONE &&
        runs[DXF_AFTER].partners[after] == DXF_NONE &&
        class_of(pairer, DXF_BEFORE, runs[DXF_BEFORE].at[before], SAME_PROFILE) ==
            class_of(pairer, DXF_AFTER, runs[DXF_AFTER].at[after], SAME_PROFILE))
        join(runs, before, after);
}

/* An unchanged shader that kept its place, counted from either end, is not another's double. */
static void join_in_place(struct pairer *pairer, struct run runs[DXF_SIDES])
{
    uint32_t shared = DXF_MIN(runs[DXF_BEFORE].count, runs[DXF_AFTER].count);
    for (uint32_t i = 0; i < shared; i++)
        join_if_same(pairer, runs, i, i);
    for (uint32_t i = 1; i <= shared; i++)
        join_if_same(pairer, runs, runs[DXF_BEFORE].count - i, runs[DXF_AFTER].count - i);
}

/* `next_waiting` has room for the old run. */
static void join_alike(struct pairer *pairer, struct run runs[DXF_SIDES], enum likeness likeness,
                       uint32_t *next_waiting)
{
    const struct run *before = &runs[DXF_BEFORE];
    const struct run *after = &runs[DXF_AFTER];
    for (uint32_t i = before->count; i-- > 0;) {
        if (before->partners[i] != DXF_NONE)
            continue;
        uint32_t alike = class_of(pairer, DXF_BEFORE, before->at[i], likeness);
        next_waiting[i] = pairer->first_waiting.at[alike];
        pairer->first_waiting.at[alike] = i;
    }
    for (uint32_t i = 0; i < after->count; i++) {
        if (after->partners[i] != DXF_NONE)
            continue;
        uint32_t alike = class_of(pairer, DXF_AFTER, after->at[i], likeness);
        uint32_t waiting = pairer->first_waiting.at[alike];
        if (waiting != DXF_NONE) {
            pairer->first_waiting.at[alike] = next_waiting[waiting];
            join(runs, waiting, i);
        }
    }
    for (uint32_t i = 0; i < before->count; i++) {
        if (before->partners[i] == DXF_NONE) {
            uint32_t alike = class_of(pairer, DXF_BEFORE, before->at[i], likeness);
            pairer->first_waiting.at[alike] = DXF_NONE;
        }
    }
}

/* A shader that could not be read may be any that is left over on the other side. */
static void join_unreadable(struct run runs[DXF_SIDES], enum dxf_side side)
{
    struct run *own = &runs[side];
    struct run *other = &runs[!side];
    for (uint32_t i = 0, j = 0; i < own->count; i++) {
        if (own->partners[i] != DXF_NONE || own->at[i]->profile != DXF_NONE)
            continue;
        while (j < other->count && other->partners[j] != DXF_NONE)
            j++;
        if (j < other->count) {
            own->partners[i] = j;
            other->partners[j] = i;
        }
    }
}

static void add_pair(struct pairer *pairer, const struct dxf_baseline_entry *before,
                     const struct dxf_baseline_entry *after)
{
    pairer->pairs->at[pairer->pairs->count++] = (struct dxf_pair){{before, after}};
}

static void pair_runs(struct pairer *pairer, struct run runs[DXF_SIDES], uint32_t *next_waiting)
{
    const struct run *before = &runs[DXF_BEFORE];
    const struct run *after = &runs[DXF_AFTER];
    if (before->count == 1 && after->count == 1) {
        join(runs, 0, 0);
    } else if (before->count && after->count) {
        join_in_place(pairer, runs);
        for (enum likeness likeness = 0; likeness < LIKENESS_COUNT; likeness++)
            join_alike(pairer, runs, likeness, next_waiting);
        join_unreadable(runs, DXF_BEFORE);
        join_unreadable(runs, DXF_AFTER);
    }
    for (uint32_t i = 0; i < before->count; i++) {
        if (before->partners[i] == DXF_NONE)
            add_pair(pairer, before->at[i], NULL);
    }
    for (uint32_t i = 0; i < after->count; i++)
        add_pair(pairer, after->partners[i] == DXF_NONE ? NULL : before->at[after->partners[i]],
                 after->at[i]);
}

/* The size of the name of the one file that all the shaders are in, as in "a.h#g_main" and
 * "a.pak@3"; SIZE_MAX if there is no such file. */
static size_t single_file_size(const struct run *all)
{
    if (all->count == 0)
        return SIZE_MAX;
    const struct dxf_baseline_entry *first = all->at[0];
    const char *symbol = strrchr(first->name, '#');
    bool has_symbol = symbol && !first->name[first->stem_size] && !strpbrk(symbol, "/.");
    size_t size = has_symbol ? (size_t)(symbol - first->name) : first->stem_size;
    for (uint32_t i = 1; i < all->count; i++) {
        const struct dxf_baseline_entry *entry = all->at[i];
        if (entry->stem_size < size || memcmp(entry->name, first->name, size) != 0 ||
            (entry->stem_size > size && entry->name[size] != '#'))
            return SIZE_MAX;
    }
    return size;
}

static struct run take_run(struct run *rest)
{
    struct run run = {rest->at, 1, rest->partners};
    while (run.count < rest->count && dxf_stem_order(run.at[0], 0, run.at[run.count], 0) == 0)
        run.count++;
    *rest = (struct run){run.at + run.count, rest->count - run.count, run.partners + run.count};
    return run;
}

static void pair_all(struct pairer *pairer, struct run rest[DXF_SIDES], enum dxf_pairing pairing,
                     uint32_t *next_waiting)
{
    struct run *before = &rest[DXF_BEFORE];
    struct run *after = &rest[DXF_AFTER];
    size_t skip[DXF_SIDES] = {single_file_size(before), single_file_size(after)};
    if (pairing != DXF_PAIR_SINGLE_FILES ||
        DXF_MAX(skip[DXF_BEFORE], skip[DXF_AFTER]) == SIZE_MAX) {
        skip[DXF_BEFORE] = skip[DXF_AFTER] = 0;
    } else if (before->count == 1 && after->count == 1) {
        add_pair(pairer, before->at[0], after->at[0]);
        return;
    }
    while (before->count || after->count) {
        int order = before->count && after->count ? dxf_stem_order(before->at[0], skip[DXF_BEFORE],
                                                                   after->at[0], skip[DXF_AFTER])
                                                  : (after->count ? 1 : -1);
        struct run runs[DXF_SIDES] = {{before->at, 0, before->partners},
                                      {after->at, 0, after->partners}};
        if (order <= 0)
            runs[DXF_BEFORE] = take_run(before);
        if (order >= 0)
            runs[DXF_AFTER] = take_run(after);
        pair_runs(pairer, runs, next_waiting);
    }
}

static bool pair_sides(struct dxf_arena *arena, const struct dxf_baseline *const sides[DXF_SIDES],
                       enum dxf_pairing pairing, struct dxf_pairs *out, struct dxf_error *error)
{
    struct pairer pairer = {.arena = arena, .error = error, .sides = sides, .pairs = out};
    struct run all[DXF_SIDES];
    for (enum dxf_side side = 0; side < DXF_SIDES; side++) {
        uint32_t count = sides[side]->entries.count;
        all[side] = (struct run){dxf_baseline_sorted(arena, sides[side]), count,
                                 DXF_NEW(arena, uint32_t, count)};
        if (!all[side].at || !all[side].partners)
            return DXF_NO_MEMORY(error);
        for (uint32_t i = 0; i < count; i++)
            all[side].partners[i] = DXF_NONE;
        pairer.classes[side] =
            DXF_NEW(arena, uint32_t, (size_t)sides[side]->profiles.count * LIKENESS_COUNT);
    }
    uint32_t *next_waiting = DXF_NEW(arena, uint32_t, all[DXF_BEFORE].count);
    *out = (struct dxf_pairs){
        DXF_NEW(arena, struct dxf_pair, (size_t)all[DXF_BEFORE].count + all[DXF_AFTER].count)};
    if (!DXF_PUSH(arena, pairer.first_waiting, DXF_NONE) || arena->failed)
        return DXF_NO_MEMORY(error);
    dxf_arena_init(&pairer.scratch, &arena->allocator);
    pair_all(&pairer, all, pairing, next_waiting);
    dxf_arena_release(&pairer.scratch);
    return arena->failed ? DXF_NO_MEMORY(error) : error->status == DXF_OK;
}

bool dxf_pair_shaders(struct dxf_arena *arena, const struct dxf_baseline *const sides[DXF_SIDES],
                      enum dxf_pairing pairing, struct dxf_pairs *out, struct dxf_error *error)
{
    if (!pair_sides(arena, sides, pairing, out, error))
        return false;
    size_t before = sides[DXF_BEFORE]->entries.count;
    size_t after = sides[DXF_AFTER]->entries.count;
    size_t joined = before + after - out->count;
    if (pairing != DXF_PAIR_ANY_ROOT || 2 * joined >= DXF_MIN(before, after))
        return true;
    struct dxf_baseline flat_before = dxf_baseline_flattened(arena, sides[DXF_BEFORE]);
    struct dxf_baseline flat_after = dxf_baseline_flattened(arena, sides[DXF_AFTER]);
    const struct dxf_baseline *const flat_sides[DXF_SIDES] = {&flat_before, &flat_after};
    struct dxf_pairs flat;
    if (!pair_sides(arena, flat_sides, pairing, &flat, error))
        return false;
    if (before + after - flat.count > 2 * joined)
        *out = flat;
    return true;
}
