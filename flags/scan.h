/* The facts of one instruction. The collector and `why` both go through here. */
#ifndef DXF_FLAGS_SCAN_H
#define DXF_FLAGS_SCAN_H

#include "base/map.h"
#include "dxil/module.h"
#include "flags/opcodes.h"

/* What a type says of the code that uses it. In the order of the facts from DXF_FACT_DOUBLE on. */
enum dxf_trait {
    DXF_TRAIT_DOUBLE = 1 << 0,
    DXF_TRAIT_INT64 = 1 << 1,
    DXF_TRAIT_LOW_PRECISION = 1 << 2,
    DXF_TRAIT_GROUP_SHARED = 1 << 3,
    DXF_TRAIT_DOUBLE_VECTOR = 1 << 4,
    DXF_TRAIT_INT64_VECTOR = 1 << 5,
    DXF_TRAIT_LOW_PRECISION_VECTOR = 1 << 6,
    DXF_TRAIT_VECTOR = 1 << 7
};

enum dxf_callee_kind {
    DXF_CALLEE_OPERATION, /* dx.op.* */
    DXF_CALLEE_INTRINSIC, /* llvm.* */
    DXF_CALLEE_EXTERNAL,
    DXF_CALLEE_DEFINED
};

struct dxf_scanner {
    const struct dxf_module *module;
    const struct dxf_ir *ir;
    uint8_t *type_traits;
    uint8_t *type_scalars;        /* how many each holds, up to 2; counted on first use */
    uint8_t *callee_kinds;        /* per ir->functions */
    uint32_t *resource_of_global; /* in module->resources, or DXF_NONE */
    struct dxf_map by_binding;    /* likewise */
    bool needed_a_lost_type;      /* see struct dxf_resource */
};

struct dxf_observation {
    struct dxf_summary summary;
    const struct dxf_opcode *opcode; /* of a call to an operation that we know */
    bool is_operation;
    uint32_t callee;   /* in ir->functions, for a call to a user function; else DXF_NONE */
    uint32_t used_uav; /* in module->resources, or DXF_NONE */
    bool marks_uav;    /* DXC records on it that a 64-bit atomic uses it */
};

/* False when memory ran out. */
bool dxf_scanner_init(struct dxf_arena *arena, const struct dxf_module *module,
                      struct dxf_scanner *scanner);

bool dxf_holds_several_scalars(const struct dxf_scanner *scanner, uint32_t type);

/* `traits` are those of the result and the operands. */
void dxf_scan_with_traits(struct dxf_scanner *scanner, const struct dxf_ir_instruction *instruction,
                          unsigned traits, struct dxf_observation *seen);

/* False, with `seen` unset, for the many instructions that have nothing to observe. */
static inline bool dxf_scan(struct dxf_scanner *scanner,
                            const struct dxf_ir_instruction *instruction,
                            struct dxf_observation *seen)
{
    const struct dxf_ir *ir = scanner->ir;
    unsigned traits = instruction->type == DXF_NONE ? 0 : scanner->type_traits[instruction->type];
    for (uint32_t i = 0; i < instruction->operands.count; i++) {
        uint32_t operand = ir->references.at[instruction->operands.first + i];
        traits |= scanner->type_traits[ir->values.at[operand].type];
    }
    if (!traits && instruction->opcode != DXF_IR_CALL)
        return false;
    dxf_scan_with_traits(scanner, instruction, traits, seen);
    return true;
}

/* Sets live[b] for each block of `function` that can run. Both arrays have one item per block. */
void dxf_find_live_blocks(const struct dxf_ir *ir, const struct dxf_ir_function *function,
                          bool *live, uint32_t *scratch);

#endif
