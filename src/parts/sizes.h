/* How much memory the globals of a module take. */
#ifndef DXF_PARTS_SIZES_H
#define DXF_PARTS_SIZES_H

#include "ir/ir.h"

/* Per ir->globals: its allocation size under the module's data layout if it is group-shared, and
 * otherwise 0. Sizes wrap at 32 bits, as in DXC. NULL when memory ran out. */
uint32_t *dxf_group_shared_sizes(struct dxf_arena *arena, const struct dxf_ir *ir);

#endif
