/* The handle behind dxf_baseline. Shaders with equal profiles share one text, so a shader costs
 * little more than its path. */
#ifndef DXF_DIFF_BASELINE_H
#define DXF_DIFF_BASELINE_H

#include "base/map.h"
#include "diff/profile.h"

/* The three parts of a profile's text, which lie end to end. */
struct dxf_stored_profile {
    const char *text;
    struct dxf_bytes heading, context, rows;
};

struct dxf_baseline_entry {
    const char *name, *path;
    const char *problem; /* or NULL */
    uint32_t profile;    /* or DXF_NONE */
    uint32_t stem_size;  /* of the name without its number in a pack */
};

struct dxf_baseline {
    struct dxf_arena arena;
    struct dxf_error failure; /* of the first addition that failed */
    DXF_VECTOR(struct dxf_baseline_entry) entries;
    DXF_VECTOR(struct dxf_stored_profile) profiles;
    struct dxf_map profile_by_text;
    bool (*is_excluded)(void *user, const char *name); /* or NULL */
    void *user;
};

/* False once the baseline has a `failure`. The text is from dxf_profile_write(). */
bool dxf_baseline_insert(struct dxf_baseline *baseline, const char *name, const char *path,
                         const struct dxf_profile *profile);

/* False, with an error, for a NULL baseline or one that has a `failure`. */
bool dxf_baseline_is_whole(const struct dxf_baseline *baseline, struct dxf_error *error);

/* Orders two names without their numbers, and without their first `skip` bytes. */
int dxf_stem_order(const struct dxf_baseline_entry *a, size_t a_skip,
                   const struct dxf_baseline_entry *b, size_t b_skip);

/* A copy whose names lack their folders, for pairing only. Look at the arena's `failed`. */
struct dxf_baseline dxf_baseline_flattened(struct dxf_arena *arena,
                                           const struct dxf_baseline *baseline);

/* The entries by stem, then by number, then as added. NULL when memory ran out. */
const struct dxf_baseline_entry **dxf_baseline_sorted(struct dxf_arena *arena,
                                                      const struct dxf_baseline *baseline);

#endif
