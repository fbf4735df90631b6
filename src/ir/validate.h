/* The invariants that ir.h states. */
#ifndef DXF_IR_VALIDATE_H
#define DXF_IR_VALIDATE_H

#include "ir/ir.h"

/* NULL if `ir` keeps them all, or else the name of an array that does not. It trusts only the
 * counts of the arrays, takes linear time, and may set the arena's `failed`. */
const char *dxf_ir_fault(struct dxf_arena *arena, const struct dxf_ir *ir);

static inline bool dxf_ir_is_constant(const struct dxf_ir *ir, uint32_t value)
{
    return value < ir->values.count && ir->values.at[value].kind >= DXF_VALUE_FUNCTION;
}

#endif
