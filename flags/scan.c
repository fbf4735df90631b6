#include "flags/scan.h"

#include "base/text.h"
#include "flags/handles.h"
#include "flags/operands.h"
#include "flags/operations.h"

enum {
    NUMBER_TRAITS = DXF_TRAIT_DOUBLE | DXF_TRAIT_INT64 | DXF_TRAIT_LOW_PRECISION,
    SCALAR_TRAITS = NUMBER_TRAITS | DXF_TRAIT_GROUP_SHARED,
    SCALAR_TO_VECTOR = 4, /* the shift between the two groups of traits */
    SEVERAL = 2,
    UNCOUNTED
};
_Static_assert(DXF_FACT_VECTOR_ARITHMETIC - DXF_FACT_DOUBLE == 7 &&
                   DXF_FACT_GROUP_SHARED_PASSED - DXF_FACT_DOUBLE_PASSED == 3 &&
                   DXF_FACT_GROUP_SHARED_PASSED < 64,
               "facts.def must list the type facts as enum dxf_trait does");

/* With no branch, as the kinds come in no order. */
static unsigned scalar_traits(const struct dxf_ir_type *type)
{
    static const struct {
        uint32_t sizes[2];
        uint8_t traits[2], always;
    } by_kind[DXF_TYPE_FUNCTION + 1] = {
        [DXF_TYPE_DOUBLE] = {.always = DXF_TRAIT_DOUBLE},
        [DXF_TYPE_HALF] = {.always = DXF_TRAIT_LOW_PRECISION},
        [DXF_TYPE_INTEGER] = {{64, 16}, {DXF_TRAIT_INT64, DXF_TRAIT_LOW_PRECISION}},
        [DXF_TYPE_POINTER] = {{DXF_GROUP_SHARED_ADDRESS_SPACE}, {DXF_TRAIT_GROUP_SHARED}},
    };
    unsigned traits = by_kind[type->kind].always;
    for (size_t i = 0; i < 2; i++)
        traits |=
            by_kind[type->kind].traits[i] * (unsigned)(by_kind[type->kind].sizes[i] == type->size);
    return traits;
}

/* `known` holds the types before this one, which are all that it can hold. */
static uint8_t traits_of(const struct dxf_ir *ir, const struct dxf_ir_type *type,
                         const uint8_t *known)
{
    if (type->kind != DXF_TYPE_VECTOR)
        return (uint8_t)scalar_traits(type);
    unsigned of_element = known[dxf_ir_part(ir, type->parts, 0)] & (unsigned)NUMBER_TRAITS;
    return (uint8_t)(of_element << SCALAR_TO_VECTOR | (type->size > 1 ? DXF_TRAIT_VECTOR : 0U));
}

static uint8_t scalars_in(const struct dxf_ir *ir, const struct dxf_ir_type *type,
                          const uint8_t *known)
{
    bool repeats = type->kind == DXF_TYPE_ARRAY || type->kind == DXF_TYPE_VECTOR;
    if (!repeats && type->kind != DXF_TYPE_STRUCT)
        return 1;
    uint64_t scalars = 0;
    for (uint32_t i = 0; i < type->parts.count; i++)
        scalars += (uint64_t)known[dxf_ir_part(ir, type->parts, i)] * (repeats ? type->size : 1);
    return (uint8_t)DXF_MIN(scalars, SEVERAL);
}

bool dxf_holds_several_scalars(const struct dxf_scanner *scanner, uint32_t type)
{
    const struct dxf_ir *ir = scanner->ir;
    uint8_t *scalars = scanner->type_scalars;
    if (scalars[0] == UNCOUNTED) {
        for (uint32_t i = 0; i < ir->types.count; i++)
            scalars[i] = scalars_in(ir, &ir->types.at[i], scalars);
    }
    return scalars[type] == SEVERAL;
}

static enum dxf_callee_kind callee_kind(const struct dxf_ir *ir,
                                        const struct dxf_ir_function *function)
{
    const char *name = dxf_ir_string(ir, function->name);
    if (dxf_text_starts_with(name, "dx.op."))
        return DXF_CALLEE_OPERATION;
    if (dxf_text_starts_with(name, "llvm."))
        return DXF_CALLEE_INTRINSIC;
    return function->blocks.count ? DXF_CALLEE_DEFINED : DXF_CALLEE_EXTERNAL;
}

static void index_resources(struct dxf_arena *arena, struct dxf_scanner *scanner)
{
    const struct dxf_module *module = scanner->module;
    bool binds_by_range = module->shader_model >= DXF_VERSION(6, 6);
    memset(scanner->resource_of_global, 0xFF, scanner->ir->globals.count * sizeof(uint32_t));
    for (uint32_t i = 0; i < module->resource_count; i++) {
        const struct dxf_resource *resource = &module->resources[i];
        if (resource->global != DXF_NONE)
            scanner->resource_of_global[resource->global] = i;
        struct dxf_binding binding = {resource->lower_bound, resource->upper_bound, resource->space,
                                      resource->resource_class};
        if (binds_by_range)
            dxf_map_intern(arena, &scanner->by_binding, &binding, sizeof binding, i);
    }
}

bool dxf_scanner_init(struct dxf_arena *arena, const struct dxf_module *module,
                      struct dxf_scanner *scanner)
{
    const struct dxf_ir *ir = module->ir;
    *scanner = (struct dxf_scanner){
        .module = module,
        .ir = ir,
        .type_traits = DXF_NEW(arena, uint8_t, ir->types.count),
        .type_scalars = DXF_NEW(arena, uint8_t, (size_t)ir->types.count + 1),
        .callee_kinds = DXF_NEW(arena, uint8_t, ir->functions.count),
        .resource_of_global = DXF_NEW(arena, uint32_t, ir->globals.count),
    };
    if (!scanner->type_traits || !scanner->type_scalars || !scanner->callee_kinds ||
        !scanner->resource_of_global)
        return false;
    scanner->type_scalars[0] = UNCOUNTED;
    for (uint32_t i = 0; i < ir->types.count; i++)
        scanner->type_traits[i] = traits_of(ir, &ir->types.at[i], scanner->type_traits);
    for (uint32_t i = 0; i < ir->functions.count; i++)
        scanner->callee_kinds[i] = (uint8_t)callee_kind(ir, &ir->functions.at[i]);
    index_resources(arena, scanner);
    return !arena->failed;
}

/* Before shader model 6.9 a vector only carries values in and out, and is no native one. In lib_6_x
 * it waits for the linker, which splits it where it must. */
static void note_traits(const struct dxf_scanner *scanner, unsigned traits, bool computes,
                        struct dxf_summary *summary)
{
    uint32_t model = scanner->module->shader_model;
    if (!computes || model < DXF_VERSION(6, 9) || model == DXF_OFFLINE_MODEL)
        traits &= ~(unsigned)DXF_TRAIT_VECTOR;
    summary->facts.words[0] |= (uint64_t)traits << DXF_FACT_DOUBLE;
}

static void scan_call(struct dxf_scanner *scanner, const struct dxf_ir_instruction *call,
                      unsigned traits, struct dxf_observation *seen)
{
    uint32_t callee = dxf_callee(scanner->ir, call);
    unsigned kind = callee == DXF_NONE ? DXF_CALLEE_EXTERNAL : scanner->callee_kinds[callee];
    if (kind == DXF_CALLEE_OPERATION) {
        seen->is_operation = true;
        seen->opcode = dxf_operation(scanner, call);
        note_traits(scanner, traits, true, &seen->summary);
        if (seen->opcode)
            dxf_scan_operation(scanner, call, traits, seen);
    } else if (kind != DXF_CALLEE_INTRINSIC) {
        unsigned passed = (traits & SCALAR_TRAITS) | (traits >> SCALAR_TO_VECTOR & NUMBER_TRAITS);
        seen->summary.facts.words[0] |= (uint64_t)passed << DXF_FACT_DOUBLE_PASSED;
        dxf_note_if(&seen->summary, kind == DXF_CALLEE_EXTERNAL, DXF_FACT_EXTERNAL_CALL);
        seen->callee = callee;
    }
}

void dxf_scan_with_traits(struct dxf_scanner *scanner, const struct dxf_ir_instruction *instruction,
                          unsigned traits, struct dxf_observation *seen)
{
    *seen = (struct dxf_observation){.callee = DXF_NONE, .used_uav = DXF_NONE};
    struct dxf_summary *summary = &seen->summary;
    switch (instruction->opcode) {
    case DXF_IR_CALL:
        scan_call(scanner, instruction, traits, seen);
        return;
    case DXF_IR_EXTRACT_ELEMENT:
    case DXF_IR_INSERT_ELEMENT: /* DXC passes over these, their scalars too */
        note_traits(scanner, traits & ~(unsigned)SCALAR_TRAITS, false, summary);
        return;
    case DXF_IR_FDIV:
    case DXF_IR_INT_FLOAT_CAST:
        dxf_note_double_extension(summary, traits);
        /* fall through */
    case DXF_IR_AND:
    case DXF_IR_OR:
    case DXF_IR_COMPUTE:
        note_traits(scanner, traits, true, summary);
        return;
    case DXF_IR_ATOMIC:
        dxf_note_if(summary, traits & DXF_TRAIT_INT64,
                    traits & DXF_TRAIT_GROUP_SHARED ? DXF_FACT_ATOMIC64_GROUP_SHARED
                                                    : DXF_FACT_ATOMIC64_OTHER_MEMORY);
        break;
    default:
        break;
    }
    note_traits(scanner, traits, false, summary);
}

void dxf_find_live_blocks(const struct dxf_ir *ir, const struct dxf_ir_function *function,
                          bool *live, uint32_t *scratch)
{
    memset(live, 0, function->blocks.count * sizeof *live);
    uint32_t pending = 0;
    scratch[pending++] = 0;
    live[0] = true;
    while (pending) {
        uint32_t block = function->blocks.first + scratch[--pending];
        struct dxf_ir_span successors = ir->blocks.at[block].successors;
        for (uint32_t i = 0; i < successors.count; i++) {
            uint32_t successor = dxf_ir_part(ir, successors, i);
            if (!live[successor])
                scratch[pending++] = successor;
            live[successor] = true;
        }
    }
}
