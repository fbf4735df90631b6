/* Reading the operands of a call. A damaged module may have too few, or of the wrong kind. */
#ifndef DXF_FLAGS_OPERANDS_H
#define DXF_FLAGS_OPERANDS_H

#include "flags/scan.h"

/* Argument `index` of a call, the opcode being the first; DXF_NONE past the last. */
static inline uint32_t dxf_argument(const struct dxf_ir *ir, const struct dxf_ir_instruction *call,
                                    uint32_t index)
{
    return index + 1 < call->operands.count ? dxf_ir_part(ir, call->operands, index) : DXF_NONE;
}

/* False unless `value`, which may be DXF_NONE, is a constant integer. */
static inline bool dxf_integer(const struct dxf_ir *ir, uint32_t value, uint64_t *integer)
{
    if (value == DXF_NONE || ir->values.at[value].kind != DXF_VALUE_INTEGER)
        return false;
    *integer = ir->values.at[value].bits;
    return true;
}

/* The instruction that gives `value`, if it has this opcode. */
static inline const struct dxf_ir_instruction *dxf_made_by(const struct dxf_ir *ir, uint32_t value,
                                                           enum dxf_ir_opcode opcode)
{
    if (value == DXF_NONE || ir->values.at[value].kind != DXF_VALUE_INSTRUCTION)
        return NULL;
    const struct dxf_ir_instruction *instruction = &ir->instructions.at[ir->values.at[value].index];
    return instruction->opcode == opcode ? instruction : NULL;
}

/* In ir->functions; DXF_NONE for an indirect call. */
static inline uint32_t dxf_callee(const struct dxf_ir *ir, const struct dxf_ir_instruction *call)
{
    const struct dxf_ir_value *callee =
        &ir->values.at[dxf_ir_part(ir, call->operands, call->operands.count - 1)];
    return callee->kind == DXF_VALUE_FUNCTION ? callee->index : DXF_NONE;
}

/* NULL unless `call`, which may be NULL, is of an operation that we know. */
static inline const struct dxf_opcode *dxf_operation(const struct dxf_scanner *scanner,
                                                     const struct dxf_ir_instruction *call)
{
    uint32_t callee = call ? dxf_callee(scanner->ir, call) : DXF_NONE;
    uint64_t number;
    if (callee == DXF_NONE || scanner->callee_kinds[callee] != DXF_CALLEE_OPERATION ||
        !dxf_integer(scanner->ir, dxf_argument(scanner->ir, call, 0), &number))
        return NULL;
    return dxf_opcode_find(number);
}

/* What a value can be, looking through phis and selects. The first is the one that DXC follows. */
#define DXF_MAX_SOURCES 64
struct dxf_sources {
    uint32_t values[DXF_MAX_SOURCES];
    uint32_t count;
    bool incomplete;
};
void dxf_find_sources(const struct dxf_ir *ir, uint32_t value, struct dxf_sources *sources);

/* The bits that an integer can have, looking through phis, selects, `or`, and masks. */
struct dxf_bit_trace {
    uint32_t written; /* a constant in the code sets them on some path */
    uint32_t unknown; /* they may come from a value that is known only at run time */
};
struct dxf_bit_trace dxf_trace_bits(const struct dxf_ir *ir, uint32_t value);

#endif
