#include "flags/operations.h"

#include "flags/handles.h"
#include "flags/operands.h"

enum argument {
    HANDLE = 1,
    SAMPLER = 2,
    RAY_FLAGS = 2,
    IS_SAMPLER_HEAP = 2,
    BARRIER_MODE = 1,
    BARRIER_MEMORY = 1,
    BARRIER_SEMANTICS = 2,
    FIRST_LOAD_OFFSET = 6,
    FIRST_SAMPLE_OFFSET = 7
};

enum {
    RAY_SKIPS_GEOMETRY = 0x100 | 0x200,

    MODE_DEVICE_UAV_FENCE = 2,

    MEMORY_UAV = 1,
    MEMORY_GROUP_SHARED = 2,
    MEMORY_NODE = 4 | 8,
    MEMORY_ALL = 15,

    GROUP_SYNC = 1,
    GROUP_SCOPE = 2,
    DEVICE_SCOPE = 4,
    REORDER_SCOPE = 8
};

/* `undef` counts as a constant. */
static bool is_variable(const struct dxf_ir *ir, const struct dxf_ir_instruction *call,
                        uint32_t index)
{
    uint32_t value = dxf_argument(ir, call, index);
    return value != DXF_NONE && ir->values.at[value].kind <= DXF_VALUE_INSTRUCTION;
}

static uint32_t constant_or_zero(const struct dxf_ir *ir, const struct dxf_ir_instruction *call,
                                 uint32_t index)
{
    uint64_t constant = 0;
    dxf_integer(ir, dxf_argument(ir, call, index), &constant);
    return (uint32_t)constant;
}

/* The clamp is the last argument. Neither `undef` nor a zero of either sign is one. */
static bool has_clamp(const struct dxf_ir *ir, const struct dxf_ir_instruction *call)
{
    const struct dxf_ir_value *clamp =
        &ir->values.at[dxf_argument(ir, call, call->operands.count - 2)];
    if (clamp->kind == DXF_VALUE_FLOAT)
        return (clamp->bits & ~DXF_BIT(31)) != 0;
    return clamp->kind != DXF_VALUE_UNDEF;
}

static void scan_sample_offsets(const struct dxf_ir *ir, const struct dxf_ir_instruction *call,
                                struct dxf_summary *summary)
{
    for (uint32_t axis = 0; axis < 3; axis++)
        dxf_note_if(summary, is_variable(ir, call, FIRST_SAMPLE_OFFSET + axis),
                    DXF_FACT_VARIABLE_OFFSET);
}

static void scan_load_offsets(const struct dxf_ir *ir, const struct dxf_ir_instruction *call,
                              struct dxf_summary *summary)
{
    for (uint32_t axis = 0; axis < 3; axis++)
        dxf_note_if(summary, is_variable(ir, call, FIRST_LOAD_OFFSET + axis),
                    axis == 1 ? DXF_FACT_VARIABLE_LOAD_OFFSET_Y : DXF_FACT_VARIABLE_OFFSET);
}

static enum dxf_fact load_fact(const struct dxf_handle *handle, bool is_first_choice)
{
    if (!handle->is_described)
        return DXF_FACT_UNTRACED_LOAD;
    if (!handle->is_uav || !handle->is_typed)
        return DXF_FACT_NONE;
    if (!handle->is_wide)
        return handle->is_normalized ? DXF_FACT_NORMALIZED_LOAD : DXF_FACT_SCALAR_LOAD;
    if (!is_first_choice)
        return DXF_FACT_WIDE_LOAD_ON_OTHER_BRANCH;
    if (handle->seen_by_dxc)
        return DXF_FACT_WIDE_LOAD;
    return handle->origin == DXF_ORIGIN_LIBRARY_ARRAY ? DXF_FACT_WIDE_LOAD_FROM_ARRAY
                                                      : DXF_FACT_WIDE_LOAD_FROM_PARAMETER;
}

static void scan_load(struct dxf_scanner *scanner, const struct dxf_ir_instruction *call,
                      struct dxf_summary *summary)
{
    const struct dxf_ir *ir = scanner->ir;
    struct dxf_sources sources;
    dxf_find_sources(ir, dxf_argument(ir, call, HANDLE), &sources);
    dxf_note_if(summary, sources.incomplete, DXF_FACT_UNTRACED_LOAD);
    for (uint32_t i = 0; i < sources.count; i++) {
        struct dxf_handle handle =
            dxf_handle_of(scanner, dxf_made_by(ir, sources.values[i], DXF_IR_CALL));
        scanner->needed_a_lost_type |= handle.is_uav && handle.is_typed && handle.type_is_lost;
        dxf_note_if(summary, i == 0 && handle.seen_by_dxc && handle.is_uav, DXF_FACT_UAV_LOAD);
        dxf_note(summary, load_fact(&handle, i == 0));
    }
}

static void scan_atomic64(const struct dxf_scanner *scanner, const struct dxf_ir_instruction *call,
                          struct dxf_observation *seen)
{
    static const enum dxf_fact unbound_by_origin[] = {
        [DXF_ORIGIN_UNTRACED] = DXF_FACT_ATOMIC64_UNTRACED,
        [DXF_ORIGIN_TABLE] = DXF_FACT_ATOMIC64_UNTRACED,
        [DXF_ORIGIN_LIBRARY_ARRAY] = DXF_FACT_ATOMIC64_ARRAY,
        [DXF_ORIGIN_HEAP] = DXF_FACT_ATOMIC64_HEAP,
    };
    struct dxf_handle handle = dxf_first_handle(scanner, dxf_argument(scanner->ir, call, HANDLE));
    dxf_note(&seen->summary, DXF_FACT_ATOMIC64);
    dxf_note_if(&seen->summary, handle.seen_by_dxc && handle.is_typed, DXF_FACT_ATOMIC64_TYPED);
    dxf_note_if(&seen->summary, !handle.binds, unbound_by_origin[handle.origin]);
    if (handle.binds) {
        seen->used_uav = handle.resource;
        seen->marks_uav = true;
    }
}

static void scan_handle(const struct dxf_scanner *scanner, const struct dxf_ir_instruction *call,
                        struct dxf_observation *seen)
{
    struct dxf_handle handle = dxf_handle_of(scanner, call);
    if (!handle.is_uav)
        return;
    struct dxf_summary *summary = &seen->summary;
    bool from_heap = handle.origin == DXF_ORIGIN_HEAP;
    seen->used_uav = handle.resource;
    dxf_note(summary, from_heap ? DXF_FACT_HEAP_UAV_USED : DXF_FACT_UAV_USED);
    dxf_note_if(summary, handle.is_rasterizer_ordered,
                from_heap ? DXF_FACT_HEAP_ROV_USED : DXF_FACT_ROV_USED);
    if (handle.seen_by_dxc) {
        dxf_note_if(summary, handle.is_multisampled, DXF_FACT_MSAA_UAV_USED);
        dxf_note_if(summary, dxf_tracks_aliasing(scanner->module), DXF_FACT_UNALIASED_UAV_USED);
    }
}

static void scan_ray_flags(const struct dxf_ir *ir, const struct dxf_ir_instruction *call,
                           struct dxf_summary *summary)
{
    struct dxf_bit_trace flags = dxf_trace_bits(ir, dxf_argument(ir, call, RAY_FLAGS));
    dxf_note_if(summary, flags.written & RAY_SKIPS_GEOMETRY, DXF_FACT_SKIPPING_RAY_FLAGS);
    dxf_note_if(summary, flags.unknown & RAY_SKIPS_GEOMETRY, DXF_FACT_UNKNOWN_RAY_FLAGS);
}

/* Whether the barrier of shader model 6.0 can say the same. */
static bool has_older_form(uint32_t memory, uint32_t semantics)
{
    if (semantics >= REORDER_SCOPE ||
        (memory != MEMORY_ALL && memory > (MEMORY_UAV | MEMORY_GROUP_SHARED)))
        return false;
    return memory & MEMORY_GROUP_SHARED || semantics & GROUP_SYNC ||
           (memory & MEMORY_UAV && semantics & (GROUP_SCOPE | DEVICE_SCOPE));
}

static void scan_barrier(const struct dxf_ir *ir, const struct dxf_ir_instruction *call,
                         enum dxf_form form, struct dxf_summary *summary)
{
    uint32_t semantics = constant_or_zero(ir, call, BARRIER_SEMANTICS);
    bool needs_group = semantics & (GROUP_SYNC | GROUP_SCOPE);
    bool needs_node = form == DXF_FORM_RECORD_BARRIER;
    bool reorders = !needs_node && semantics & REORDER_SCOPE;
    uint64_t mode;
    if (form == DXF_FORM_BARRIER && dxf_integer(ir, dxf_argument(ir, call, BARRIER_MODE), &mode))
        needs_group = mode != MODE_DEVICE_UAV_FENCE;
    if (form == DXF_FORM_TYPED_BARRIER) {
        /* "All memory" means all that the stage has, and so asks for none in particular. */
        uint32_t memory = constant_or_zero(ir, call, BARRIER_MEMORY);
        needs_group |= memory != MEMORY_ALL && memory & MEMORY_GROUP_SHARED;
        needs_node = memory != MEMORY_ALL && memory & MEMORY_NODE;
        dxf_note_if(summary, !has_older_form(memory, semantics), DXF_FACT_UNTRANSLATABLE_BARRIER);
    }
    dxf_note_if(summary, needs_group, DXF_FACT_GROUP_BARRIER);
    if (reorders)
        dxf_note(summary, DXF_FACT_REORDER_BARRIER);
    else if (needs_node)
        dxf_note(summary, DXF_FACT_NODE_BARRIER);
    else if (needs_group)
        dxf_note(summary, DXF_FACT_ONLY_GROUP_BARRIER);
}

static void scan_arguments(struct dxf_scanner *scanner, const struct dxf_ir_instruction *call,
                           unsigned traits, struct dxf_observation *seen)
{
    const struct dxf_ir *ir = scanner->ir;
    struct dxf_summary *summary = &seen->summary;
    enum dxf_form form = (enum dxf_form)seen->opcode->form;
    switch (form) {
    case DXF_FORM_PLAIN:
    case DXF_FORM_SYSTEM_VALUE:
    case DXF_FORM_INPUT:
    case DXF_FORM_OUTPUT:
    case DXF_FORM_PRIMITIVE_OUTPUT:
    case DXF_FORM_BOUND_HANDLE:
        break;
    case DXF_FORM_SAMPLE:
    case DXF_FORM_CLAMPED_SAMPLE:
    case DXF_FORM_GRADIENT_COMPARISON:
        scan_sample_offsets(ir, call, summary);
        dxf_note_if(summary, form != DXF_FORM_SAMPLE && has_clamp(ir, call), DXF_FACT_LOD_CLAMP);
        dxf_note_if(summary, form == DXF_FORM_GRADIENT_COMPARISON, DXF_FACT_SAMPLE_CMP_GRADIENT);
        break;
    case DXF_FORM_CLAMPED_FEEDBACK:
        dxf_note_if(summary, has_clamp(ir, call), DXF_FACT_FEEDBACK_CLAMP);
        break;
    case DXF_FORM_LOD_QUERY:
        dxf_note_if(
            summary,
            dxf_first_handle(scanner, dxf_argument(ir, call, SAMPLER)).is_comparison_sampler,
            DXF_FACT_COMPARISON_SAMPLER_LOD);
        break;
    case DXF_FORM_TEXTURE_LOAD:
        scan_load_offsets(ir, call, summary);
        scan_load(scanner, call, summary);
        break;
    case DXF_FORM_BUFFER_LOAD:
        scan_load(scanner, call, summary);
        break;
    case DXF_FORM_FMA:
        dxf_note_double_extension(summary, traits);
        break;
    case DXF_FORM_ATOMIC:
        if (traits & DXF_TRAIT_INT64)
            scan_atomic64(scanner, call, seen);
        break;
    case DXF_FORM_TRACE:
        scan_ray_flags(ir, call, summary);
        break;
    case DXF_FORM_BARRIER:
    case DXF_FORM_TYPED_BARRIER:
    case DXF_FORM_HANDLE_BARRIER:
    case DXF_FORM_RECORD_BARRIER:
        scan_barrier(ir, call, form, summary);
        break;
    case DXF_FORM_TABLE_HANDLE:
    case DXF_FORM_LIBRARY_HANDLE:
    case DXF_FORM_ANNOTATED_HANDLE:
        scan_handle(scanner, call, seen);
        break;
    case DXF_FORM_HEAP_HANDLE:
        dxf_note(summary, constant_or_zero(ir, call, IS_SAMPLER_HEAP) ? DXF_FACT_SAMPLER_HEAP
                                                                      : DXF_FACT_RESOURCE_HEAP);
        break;
    }
}

void dxf_scan_operation(struct dxf_scanner *scanner, const struct dxf_ir_instruction *call,
                        unsigned traits, struct dxf_observation *seen)
{
    const struct dxf_opcode *opcode = seen->opcode;
    uint32_t stage = scanner->module->stage;
    seen->summary.model = stage == DXF_STAGE_LIBRARY ? opcode->library_model : opcode->model;
    seen->summary.barred = DXF_ALL_STAGES & ~(uint32_t)opcode->stages;
    dxf_note(&seen->summary, (enum dxf_fact)opcode->fact);
    dxf_note_if(&seen->summary,
                opcode->fact == DXF_FACT_DERIVATIVE && dxf_stage_among(stage, DXF_MESH_STAGES),
                DXF_FACT_MESH_MODULE_DERIVATIVE);
    scan_arguments(scanner, call, traits, seen);
}
