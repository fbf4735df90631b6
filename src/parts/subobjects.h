/* The subobjects of a stored RDAT. No code says what they should be, so they can only be sound. */
#ifndef DXF_PARTS_SUBOBJECTS_H
#define DXF_PARTS_SUBOBJECTS_H

#include "rdat/rdat.h"

/* What is wrong with the first that is malformed, in words; or NULL. */
const char *dxf_subobjects_fault(struct dxf_arena *arena, const struct dxf_rdat *rdat);

#endif
