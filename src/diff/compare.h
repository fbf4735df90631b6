/* What changed between two profiles, and why. */
#ifndef DXF_DIFF_COMPARE_H
#define DXF_DIFF_COMPARE_H

#include "diff/pairing.h"

/* All that some profiles ask of a device. What only one side has is measured against it. */
struct dxf_pool {
    struct dxf_map index_by_key;
    DXF_VECTOR(uint64_t) demands;
};

void dxf_pool_add(struct dxf_arena *arena, struct dxf_arena *scratch, struct dxf_pool *pool,
                  const struct dxf_parsed_profile *profile);

/* Its strings are those of the profiles. */
struct dxf_comparison {
    DXF_VECTOR(struct dxf_change) changes;
    DXF_VECTOR(struct dxf_scope_change) scope_changes;
};

struct dxf_comparison dxf_compare_profiles(struct dxf_arena *arena,
                                           const struct dxf_parsed_profile profiles[DXF_SIDES]);

/* For a shader that only `side` has. `others` is the pool of the other side. */
struct dxf_comparison dxf_compare_with_pool(struct dxf_arena *arena, enum dxf_side side,
                                            const struct dxf_parsed_profile *profile,
                                            const struct dxf_pool *others);

#endif
