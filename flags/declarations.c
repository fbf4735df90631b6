#include "flags/declarations.h"

#include "base/bytes.h"
#include "base/text.h"
#include "flags/handles.h"
#include "flags/operations.h"

/* The fact of a system value in each signature. */
static const struct {
    enum dxf_semantic semantic;
    enum dxf_fact facts[DXF_SIGNATURE_COUNT];
} system_values[] = {
    {DXF_SEMANTIC_RENDER_TARGET_INDEX, {DXF_FACT_ARRAY_INDEX_INPUT, DXF_FACT_ARRAY_INDEX_OUTPUT}},
    {DXF_SEMANTIC_VIEWPORT_INDEX, {DXF_FACT_ARRAY_INDEX_INPUT, DXF_FACT_ARRAY_INDEX_OUTPUT}},
    {DXF_SEMANTIC_INNER_COVERAGE, {DXF_FACT_NONE, DXF_FACT_INNER_COVERAGE_OUTPUT}},
    {DXF_SEMANTIC_STENCIL_REF, {DXF_FACT_NONE, DXF_FACT_STENCIL_REF_OUTPUT}},
    {DXF_SEMANTIC_BARYCENTRICS, {DXF_FACT_BARYCENTRICS_INPUT}},
    {DXF_SEMANTIC_SHADING_RATE,
     {DXF_FACT_SHADING_RATE, DXF_FACT_SHADING_RATE, DXF_FACT_PRIMITIVE_SHADING_RATE}},
};

enum dxf_fact dxf_element_fact(enum dxf_signature_kind kind, const struct dxf_element *element)
{
    for (size_t row = 0; row < DXF_COUNT(system_values); row++) {
        if (element->semantic == system_values[row].semantic)
            return system_values[row].facts[kind];
    }
    return DXF_FACT_NONE;
}

struct dxf_summary dxf_entry_facts(const struct dxf_entry *entry)
{
    struct dxf_summary summary = {0};
    dxf_note(&summary, DXF_FACT_ENTRY);
    dxf_note_if(&summary, entry->wave_min,
                entry->wave_is_range ? DXF_FACT_WAVE_SIZE_RANGE : DXF_FACT_FIXED_WAVE_SIZE);
    for (unsigned kind = 0; kind < DXF_SIGNATURE_COUNT; kind++) {
        const struct dxf_signature *signature = &entry->signatures[kind];
        for (uint32_t i = 0; i < signature->count; i++)
            dxf_note(&summary, dxf_element_fact(kind, &signature->elements[i]));
    }
    return summary;
}

void dxf_tally_resource(const struct dxf_module *module, const struct dxf_resource *resource,
                        struct dxf_table_tally *tally)
{
    dxf_note_if(&tally->tables,
                resource->kind == DXF_RESOURCE_RAW_BUFFER ||
                    resource->kind == DXF_RESOURCE_STRUCTURED_BUFFER,
                DXF_FACT_RAW_BUFFER_BOUND);
    if (resource->resource_class != DXF_CLASS_UAV)
        return;
    tally->uav_slots += resource->range_size;
    tally->uav_records++;
    dxf_note_if(&tally->tables, resource->range_size, DXF_FACT_UAV_BOUND);
    dxf_note_if(&tally->tables, resource->rasterizer_ordered, DXF_FACT_ROV_BOUND);
    dxf_note_if(&tally->tables, tally->uav_slots > DXF_FEW_UAV_SLOTS, DXF_FACT_MANY_UAV_SLOTS);
    dxf_note_if(&tally->tables, tally->uav_records > DXF_FEW_UAV_SLOTS, DXF_FACT_MANY_UAV_RECORDS);
    dxf_note_if(&tally->shared, dxf_kind_is_multisampled(resource->kind),
                DXF_FACT_MSAA_UAV_IN_MODULE);
    dxf_note_if(&tally->shared, dxf_tracks_aliasing(module), DXF_FACT_UNALIASED_UAV_IN_MODULE);
}

dxf_features dxf_module_options(const struct dxf_module *module)
{
    const dxf_features native = DXF_ONLY(NATIVE_16BIT_OPTION);
    const dxf_features all = DXF_ONLY(NO_OPTIMIZATION) | DXF_ONLY(NO_MATH_REFACTORING) |
                             DXF_ONLY(EARLY_DEPTH_STENCIL) | DXF_ONLY(ALL_RESOURCES_BOUND) | native;
    dxf_features options =
        dxf_features_from_module_flags(module->flags & dxf_features_to_module_flags(all));
    /* DXC has a data layout of its own for this option, though its linker forgets to use it. */
    if (module->ident && dxf_text_starts_with(module->ident, "dxc") &&
        strstr(dxf_ir_string(module->ir, module->ir->data_layout), "-f16:16-"))
        options |= native;
    return options;
}

enum {
    STATE_ALLOWS_ADDITIONS = 0x4,
    PIPELINE_ALLOWS_MICROMAPS = 0x400,
    ROOT_FLAGS_OFFSET = 20,
    ROOT_ALLOWS_RESOURCE_HEAP = 0x400,
    ROOT_ALLOWS_SAMPLER_HEAP = 0x800
};

static bool is_tier_1_1(const struct dxf_subobject *subobject)
{
    return subobject->kind == DXF_SUBOBJECT_PIPELINE_CONFIG1 ||
           (subobject->kind == DXF_SUBOBJECT_STATE_OBJECT_CONFIG &&
            subobject->flags & STATE_ALLOWS_ADDITIONS);
}

struct dxf_summary dxf_subobject_facts(const struct dxf_subobject *subobject)
{
    struct dxf_summary summary = {0};
    struct dxf_cursor root = {.bytes = subobject->root_signature};
    dxf_cursor_take(&root, ROOT_FLAGS_OFFSET);
    uint32_t root_flags = dxf_cursor_u32(&root);
    dxf_note_if(&summary, root_flags & ROOT_ALLOWS_RESOURCE_HEAP, DXF_FACT_ROOT_RESOURCE_HEAP);
    dxf_note_if(&summary, root_flags & ROOT_ALLOWS_SAMPLER_HEAP, DXF_FACT_ROOT_SAMPLER_HEAP);

    /* Root signatures and associations serve work graphs as well. */
    dxf_note_if(&summary,
                subobject->kind == DXF_SUBOBJECT_STATE_OBJECT_CONFIG ||
                    subobject->kind >= DXF_SUBOBJECT_SHADER_CONFIG,
                DXF_FACT_RAY_SUBOBJECT);
    dxf_note_if(&summary, is_tier_1_1(subobject), DXF_FACT_TIER_1_1_SUBOBJECT);
    dxf_note_if(&summary,
                subobject->kind == DXF_SUBOBJECT_PIPELINE_CONFIG1 &&
                    subobject->flags & PIPELINE_ALLOWS_MICROMAPS,
                DXF_FACT_MICROMAP_SUBOBJECT);
    return summary;
}

struct dxf_summary dxf_subobject_shared_facts(const struct dxf_subobject *subobject)
{
    struct dxf_summary summary = {0};
    dxf_note_if(&summary, is_tier_1_1(subobject), DXF_FACT_TIER_1_1_SUBOBJECT_IN_MODULE);
    return summary;
}
