/* Which shader on the old side is which on the new. */
#ifndef DXF_DIFF_PAIRING_H
#define DXF_DIFF_PAIRING_H

#include "diff/baseline.h"

enum dxf_side {
    DXF_BEFORE,
    DXF_AFTER,
    DXF_SIDES
};

/* One of the two is NULL for a shader that was added or removed. */
struct dxf_pair {
    const struct dxf_baseline_entry *entries[DXF_SIDES];
};

struct dxf_pairs {
    struct dxf_pair *at;
    size_t count;
};

/* The pairs come in the order of their names. */
bool dxf_pair_shaders(struct dxf_arena *arena, const struct dxf_baseline *const sides[DXF_SIDES],
                      enum dxf_pairing pairing, struct dxf_pairs *out, struct dxf_error *error);

#endif
