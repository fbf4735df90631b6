#include "flags/handles.h"

#include "base/text.h"
#include "flags/operands.h"

enum {
    /* In the first word of AnnotateHandle's constant. */
    PROPERTY_UAV = 1 << 12,
    PROPERTY_RASTERIZER_ORDERED = 1 << 13,
    PROPERTY_COMPARISON = 1 << 15,

    FIRST_NORMALIZED_COMPONENT = 11,
    LAST_NORMALIZED_COMPONENT = 16,

    /* Of annotations on annotations, casts on casts, or arrays of arrays. */
    DEEPEST_NESTING = 32
};

static const struct dxf_handle untraced = {.origin = DXF_ORIGIN_UNTRACED, .resource = DXF_NONE};

static uint32_t first_source(const struct dxf_ir *ir, uint32_t value)
{
    struct dxf_sources sources;
    dxf_find_sources(ir, value, &sources);
    return sources.count ? sources.values[0] : DXF_NONE;
}

/* A field of a constant struct of integers. One that is all zero is stored with no fields. */
static uint32_t constant_field(const struct dxf_ir *ir, uint32_t value, uint32_t index)
{
    uint64_t field = 0;
    if (value != DXF_NONE && ir->values.at[value].kind == DXF_VALUE_AGGREGATE)
        dxf_integer(ir, dxf_ir_part(ir, ir->values.at[value].parts, index), &field);
    return (uint32_t)field;
}

static void describe_kind(struct dxf_handle *handle, uint32_t kind, uint32_t component_type)
{
    handle->is_described = true;
    handle->is_typed = kind >= DXF_RESOURCE_TEXTURE_1D && kind <= DXF_RESOURCE_TYPED_BUFFER;
    handle->is_multisampled = dxf_kind_is_multisampled(kind);
    handle->is_normalized =
        component_type >= FIRST_NORMALIZED_COMPONENT && component_type <= LAST_NORMALIZED_COMPONENT;
}

/* A resource's struct has the element as its first field. */
static bool has_wide_element(const struct dxf_scanner *scanner, uint32_t type)
{
    const struct dxf_ir *ir = scanner->ir;
    for (int depth = 0; depth < DEEPEST_NESTING && ir->types.at[type].kind == DXF_TYPE_ARRAY;
         depth++)
        type = dxf_ir_part(ir, ir->types.at[type].parts, 0);
    uint32_t element = dxf_ir_part(ir, ir->types.at[type].parts, 0);
    return element != DXF_NONE && dxf_holds_several_scalars(scanner, element);
}

static struct dxf_handle from_table(const struct dxf_scanner *scanner, uint32_t index)
{
    if (index == DXF_NONE)
        return untraced;
    const struct dxf_resource *resource = &scanner->module->resources[index];
    struct dxf_handle handle = {
        .origin = DXF_ORIGIN_TABLE,
        .resource = index,
        .seen_by_dxc = true,
        .is_uav = resource->resource_class == DXF_CLASS_UAV,
        .is_rasterizer_ordered = resource->rasterizer_ordered,
        .is_comparison_sampler = resource->is_comparison,
        .type_is_lost = resource->type == DXF_NONE,
    };
    describe_kind(&handle, resource->kind, resource->component_type);
    handle.is_wide = handle.is_uav && handle.is_typed && !handle.type_is_lost &&
                     has_wide_element(scanner, resource->type);
    return handle;
}

static struct dxf_handle from_position(const struct dxf_scanner *scanner,
                                       const struct dxf_ir_instruction *call)
{
    const struct dxf_ir *ir = scanner->ir;
    uint64_t resource_class;
    uint64_t position;
    if (!dxf_integer(ir, dxf_argument(ir, call, 1), &resource_class) ||
        !dxf_integer(ir, first_source(ir, dxf_argument(ir, call, 2)), &position) ||
        resource_class >= DXF_CLASS_COUNT)
        return untraced;
    struct dxf_ir_span span = scanner->module->classes[resource_class];
    return from_table(scanner, position < span.count ? span.first + (uint32_t)position : DXF_NONE);
}

static struct dxf_handle from_binding(const struct dxf_scanner *scanner, uint32_t constant)
{
    const struct dxf_ir *ir = scanner->ir;
    struct dxf_binding binding = {constant_field(ir, constant, 0), constant_field(ir, constant, 1),
                                  constant_field(ir, constant, 2), constant_field(ir, constant, 3)};
    struct dxf_handle handle =
        from_table(scanner, dxf_map_find(&scanner->by_binding, &binding, sizeof binding));
    handle.seen_by_dxc = false; /* until it is annotated */
    return handle;
}

/* The pointer that an element's address or a cast starts from, or DXF_NONE. */
static uint32_t base_pointer(const struct dxf_ir *ir, uint32_t pointer)
{
    const struct dxf_ir_value *value = &ir->values.at[pointer];
    uint8_t opcode = DXF_IR_OTHER;
    struct dxf_ir_span operands = {0};
    if (value->kind == DXF_VALUE_EXPRESSION) {
        opcode = value->opcode;
        operands = value->parts;
    } else if (value->kind == DXF_VALUE_INSTRUCTION) {
        opcode = ir->instructions.at[value->index].opcode;
        operands = ir->instructions.at[value->index].operands;
    }
    bool derives = opcode == DXF_IR_GET_ELEMENT_PTR || opcode == DXF_IR_POINTER_CAST;
    return derives ? dxf_ir_part(ir, operands, 0) : DXF_NONE;
}

/* With no resource to go by, the HLSL class still shows in the name of the struct. */
static struct dxf_handle from_type(const struct dxf_scanner *scanner, uint32_t type)
{
    const char *name = dxf_ir_string(scanner->ir, scanner->ir->types.at[type].name);
    struct dxf_handle handle = untraced;
    if (!dxf_text_starts_with(name, "class.") && !dxf_text_starts_with(name, "struct."))
        return handle;
    name = strchr(name, '.') + 1;
    handle.is_described = true;
    handle.is_rasterizer_ordered = dxf_text_starts_with(name, "RasterizerOrdered");
    handle.is_uav = handle.is_rasterizer_ordered || dxf_text_starts_with(name, "RW");
    if (handle.is_uav)
        name += strlen(handle.is_rasterizer_ordered ? "RasterizerOrdered" : "RW");
    handle.is_typed = dxf_text_starts_with(name, "Texture") || dxf_text_starts_with(name, "Buffer");
    handle.is_wide = has_wide_element(scanner, type);
    return handle;
}

/* DXC finds the resource only when the load is straight from its global. */
static struct dxf_handle from_loaded(const struct dxf_scanner *scanner, uint32_t loaded)
{
    const struct dxf_ir *ir = scanner->ir;
    if (loaded == DXF_NONE)
        return untraced;
    const struct dxf_ir_instruction *load = dxf_made_by(ir, loaded, DXF_IR_LOAD);
    uint32_t pointer = load ? dxf_ir_part(ir, load->operands, 0) : DXF_NONE;
    for (int depth = 0; depth < DEEPEST_NESTING && pointer != DXF_NONE; depth++) {
        const struct dxf_ir_value *value = &ir->values.at[pointer];
        if (value->kind == DXF_VALUE_GLOBAL &&
            scanner->resource_of_global[value->index] != DXF_NONE) {
            struct dxf_handle handle =
                from_table(scanner, scanner->resource_of_global[value->index]);
            handle.seen_by_dxc = depth == 0;
            handle.origin = depth == 0 ? DXF_ORIGIN_TABLE : DXF_ORIGIN_LIBRARY_ARRAY;
            return handle;
        }
        pointer = base_pointer(ir, pointer);
    }
    return from_type(scanner, ir->values.at[loaded].type);
}

static enum dxf_form form_of(const struct dxf_scanner *scanner,
                             const struct dxf_ir_instruction *call)
{
    const struct dxf_opcode *opcode = dxf_operation(scanner, call);
    return opcode ? (enum dxf_form)opcode->form : DXF_FORM_PLAIN;
}

static struct dxf_handle unannotated(const struct dxf_scanner *scanner,
                                     const struct dxf_ir_instruction *call)
{
    switch (form_of(scanner, call)) {
    case DXF_FORM_TABLE_HANDLE:
        return from_position(scanner, call);
    case DXF_FORM_LIBRARY_HANDLE:
        return from_loaded(scanner, dxf_argument(scanner->ir, call, 1));
    case DXF_FORM_BOUND_HANDLE:
        return from_binding(scanner, dxf_argument(scanner->ir, call, 1));
    case DXF_FORM_HEAP_HANDLE:
        return (struct dxf_handle){.origin = DXF_ORIGIN_HEAP, .resource = DXF_NONE};
    default:
        return untraced;
    }
}

static struct dxf_handle annotated(const struct dxf_scanner *scanner,
                                   const struct dxf_ir_instruction *annotation)
{
    const struct dxf_ir *ir = scanner->ir;
    const struct dxf_ir_instruction *direct =
        dxf_made_by(ir, dxf_argument(ir, annotation, 1), DXF_IR_CALL);
    const struct dxf_ir_instruction *inner = annotation;
    for (int depth = 0;
         depth < DEEPEST_NESTING && form_of(scanner, inner) == DXF_FORM_ANNOTATED_HANDLE; depth++)
        inner = dxf_made_by(ir, first_source(ir, dxf_argument(ir, inner, 1)), DXF_IR_CALL);

    struct dxf_handle handle = unannotated(scanner, inner);
    handle.binds = inner == direct && handle.origin == DXF_ORIGIN_TABLE && handle.is_uav &&
                   form_of(scanner, inner) != DXF_FORM_TABLE_HANDLE;

    uint32_t basic = constant_field(ir, dxf_argument(ir, annotation, 2), 0);
    uint32_t typed = constant_field(ir, dxf_argument(ir, annotation, 2), 1);
    describe_kind(&handle, basic & 0xFF, typed & 0xFF);
    handle.seen_by_dxc = true;
    handle.type_is_lost = false;
    handle.is_wide = (typed >> 8 & 0xFF) > 1;
    handle.is_uav = basic & PROPERTY_UAV;
    handle.is_rasterizer_ordered = basic & PROPERTY_RASTERIZER_ORDERED;
    handle.is_comparison_sampler =
        (basic & 0xFF) == DXF_RESOURCE_SAMPLER && basic & PROPERTY_COMPARISON;
    return handle;
}

struct dxf_handle dxf_handle_of(const struct dxf_scanner *scanner,
                                const struct dxf_ir_instruction *call)
{
    return form_of(scanner, call) == DXF_FORM_ANNOTATED_HANDLE ? annotated(scanner, call)
                                                               : unannotated(scanner, call);
}

struct dxf_handle dxf_first_handle(const struct dxf_scanner *scanner, uint32_t value)
{
    const struct dxf_ir *ir = scanner->ir;
    return dxf_handle_of(scanner, dxf_made_by(ir, first_source(ir, value), DXF_IR_CALL));
}
