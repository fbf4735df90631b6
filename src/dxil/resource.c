#include "dxil/records.h"

enum {
    TAG_COMPONENT_TYPE = 0,
    TAG_ATOMIC64_USE = 3,
    TAG_REORDER_COHERENT = 4,
    SAMPLER_COMPARISON = 1
};

/* From shader model 6.6 the global is a handle, and a cast of it carries the HLSL type. Outside
 * libraries there is no global, only an undefined pointer to that type. */
static void read_symbol(const struct dxf_ir *ir, struct dxf_resource *resource)
{
    if (resource->symbol == DXF_NONE)
        return;
    const struct dxf_ir_value *symbol = &ir->values.at[resource->symbol];
    const struct dxf_ir_type *pointer = &ir->types.at[symbol->type];
    if (pointer->kind == DXF_TYPE_POINTER)
        resource->type = dxf_ir_part(ir, pointer->parts, 0);
    if (symbol->kind == DXF_VALUE_GLOBAL)
        resource->type = ir->globals.at[symbol->index].value_type;
    if (symbol->kind == DXF_VALUE_EXPRESSION && symbol->opcode == DXF_IR_POINTER_CAST &&
        symbol->parts.count)
        symbol = &ir->values.at[dxf_ir_part(ir, symbol->parts, 0)];
    if (symbol->kind == DXF_VALUE_GLOBAL)
        resource->global = symbol->index;
}

struct dxf_resource dxf_resource_read(struct dxf_metadata *metadata, struct dxf_ir_span record,
                                      enum dxf_resource_class resource_class)
{
    struct dxf_resource resource = {
        .resource_class = resource_class,
        .id = dxf_metadata_u32(metadata, record, 0),
        .symbol = dxf_metadata_value(metadata, record, 1),
        .name = dxf_metadata_string(metadata, record, 2),
        .space = dxf_metadata_u32(metadata, record, 3),
        .lower_bound = dxf_metadata_u32(metadata, record, 4),
        .range_size = dxf_metadata_u32(metadata, record, 5),
        .global = DXF_NONE,
        .type = DXF_NONE,
    };
    resource.upper_bound = resource.range_size == DXF_UNBOUNDED
                               ? DXF_UNBOUNDED
                               : resource.lower_bound + resource.range_size - 1;
    read_symbol(metadata->ir, &resource);

    if (resource_class == DXF_CLASS_SAMPLER) {
        resource.kind = DXF_RESOURCE_SAMPLER;
        resource.is_comparison = dxf_metadata_u32(metadata, record, 6) == SAMPLER_COMPARISON;
        return resource;
    }
    if (resource_class == DXF_CLASS_CBUFFER) {
        struct dxf_ir_span tags = dxf_metadata_tuple(metadata, record, 7);
        bool is_tbuffer = dxf_metadata_tagged_u32(metadata, tags, 0, false);
        resource.kind = is_tbuffer ? DXF_RESOURCE_TBUFFER : DXF_RESOURCE_CBUFFER;
        return resource;
    }
    bool is_uav = resource_class == DXF_CLASS_UAV;
    struct dxf_ir_span tags = dxf_metadata_tuple(metadata, record, is_uav ? 10 : 8);
    resource.kind = dxf_metadata_u32(metadata, record, 6);
    resource.component_type = dxf_metadata_tagged_u32(metadata, tags, TAG_COMPONENT_TYPE, 0);
    if (is_uav) {
        resource.globally_coherent = dxf_metadata_u32(metadata, record, 7);
        resource.has_counter = dxf_metadata_u32(metadata, record, 8);
        resource.rasterizer_ordered = dxf_metadata_u32(metadata, record, 9);
        resource.atomic64_mark = dxf_metadata_tagged_u32(metadata, tags, TAG_ATOMIC64_USE, false);
        resource.reorder_coherent =
            dxf_metadata_tagged_u32(metadata, tags, TAG_REORDER_COHERENT, false);
    }
    return resource;
}
