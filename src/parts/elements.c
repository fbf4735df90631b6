#include "parts/elements.h"

uint32_t dxf_element_register_type(const struct dxf_parts_source *source,
                                   const struct dxf_element *element)
{
    enum {
        UNKNOWN,
        U32,
        I32,
        F32,
        U16,
        I16,
        F16,
        U64,
        I64,
        F64
    };
    static const uint8_t by_dxil_type[] = {UNKNOWN, U32, I16, U16, I32, U32,
                                           I64,     U64, F16, F32, F64};
    const uint32_t dxil_bool = 1;
    uint32_t type = element->component_type;
    if (type == dxil_bool && dxf_in_force(source, DXF_RULE_PSV_BOOL_UNKNOWN))
        return UNKNOWN;
    return type < DXF_COUNT(by_dxil_type) ? by_dxil_type[type] : UNKNOWN;
}

static uint32_t flags_of(struct dxf_signature signature)
{
    enum {
        LINEAR_SAMPLE = 6,
        LINEAR_NOPERSPECTIVE_SAMPLE
    };
    uint32_t flags = 0;
    for (uint32_t i = 0; i < signature.count; i++) {
        uint32_t semantic = signature.elements[i].semantic;
        uint32_t mode = signature.elements[i].interpolation;
        if (semantic == DXF_SEMANTIC_POSITION)
            flags |= DXF_SHADER_POSITION_OUTPUT;
        if (semantic >= DXF_SEMANTIC_DEPTH && semantic <= DXF_SEMANTIC_DEPTH_GREATER_EQUAL)
            flags |= DXF_SHADER_DEPTH_OUTPUT;
        if (semantic == DXF_SEMANTIC_SAMPLE_INDEX || mode == LINEAR_SAMPLE ||
            mode == LINEAR_NOPERSPECTIVE_SAMPLE)
            flags |= DXF_SHADER_SAMPLE_FREQUENCY;
    }
    return flags;
}

uint32_t dxf_signature_flags(const struct dxf_entry *entry)
{
    const uint32_t feeds_rasterizer =
        DXF_IN(VERTEX) | DXF_IN(DOMAIN) | DXF_IN(GEOMETRY) | DXF_IN(MESH);
    uint32_t outputs = flags_of(entry->signatures[DXF_SIGNATURE_OUTPUT]);
    if (entry->stage == DXF_STAGE_PIXEL)
        return (flags_of(entry->signatures[DXF_SIGNATURE_INPUT]) & DXF_SHADER_SAMPLE_FREQUENCY) |
               (outputs & DXF_SHADER_DEPTH_OUTPUT);
    return dxf_stage_among(entry->stage, feeds_rasterizer) ? outputs & DXF_SHADER_POSITION_OUTPUT
                                                           : 0;
}
