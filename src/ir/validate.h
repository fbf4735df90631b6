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

/* These two trust that a span lies within its array. */
static inline bool dxf_ir_all_below(const struct dxf_ir *ir, struct dxf_ir_span span,
                                    uint32_t limit)
{
    for (uint32_t i = 0; i < span.count; i++) {
        if (ir->references.at[span.first + i] >= limit)
            return false;
    }
    return true;
}

static inline bool dxf_ir_node_is_valid(const struct dxf_ir *ir, const struct dxf_ir_node *node)
{
    if (node->kind == DXF_NODE_VALUE)
        return dxf_ir_is_constant(ir, node->parts.first);
    if (node->kind != DXF_NODE_TUPLE)
        return node->kind < DXF_NODE_TUPLE;
    uint32_t highest = 0;
    for (uint32_t i = 0; i < node->parts.count; i++) /* DXF_NONE wraps to zero */
        highest = DXF_MAX(highest, ir->references.at[node->parts.first + i] + 1);
    return highest <= ir->nodes.count;
}

#endif
