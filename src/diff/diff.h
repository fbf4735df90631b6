/* The handle behind dxf_diff. */
#ifndef DXF_DIFF_DIFF_H
#define DXF_DIFF_DIFF_H

#include "diff/pairing.h"

struct dxf_diff {
    struct dxf_arena arena;
    struct dxf_differences report;
    dxf_baseline *owned[DXF_SIDES]; /* closed with the diff; NULL where it only borrows */
};

#endif
