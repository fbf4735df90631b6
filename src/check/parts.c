#include "check/parts.h"

#include "parts/checks.h"
#include "parts/library.h"
#include "parts/words.h"

static const struct dxf_rdat *stored_rdat(const struct dxf_dxil *dxil)
{
    return dxil->has_rdat ? &dxil->rdat : NULL;
}

struct dxf_parts_source dxf_parts_source(const struct dxf_dxil *dxil,
                                         const struct dxf_expectation *expectation)
{
    return (struct dxf_parts_source){
        .arena = dxil->arena,
        .module = &dxil->module,
        .rules = expectation->rules,
        .features = expectation->module.bits,
        .functions = expectation->functions,
        .atomic64_use = dxil->code.atomic64_marks,
        .stored = stored_rdat(dxil),
    };
}

struct dxf_set dxf_parts_variants(const struct dxf_dxil *dxil)
{
    const struct dxf_module *module = &dxil->module;
    if (module->stage == DXF_STAGE_LIBRARY)
        return dxf_library_variants(module, stored_rdat(dxil));
    struct dxf_set variants =
        dxf_set_of(DXF_RULE_PSV_VERSION_4_EARLY, module->validator == DXF_UNVERSIONED);
    if (module->stage == DXF_STAGE_GEOMETRY && module->entries->stream_mask > 1)
        dxf_set_add(&variants, DXF_RULE_PSV_GS_STREAM_OVERLAP);
    return variants;
}

static void check_atomic_marks(struct dxf_findings *findings, const struct dxf_parts_source *source)
{
    struct dxf_ir_span uavs = source->module->classes[DXF_CLASS_UAV];
    for (uint32_t i = uavs.first; i < uavs.first + uavs.count; i++) {
        const struct dxf_resource *uav = &source->module->resources[i];
        if (uav->atomic64_mark && !source->atomic64_use[i])
            dxf_diagnose(findings, DXF_DIAG_ATOMIC64_MARK_EXTRA, DXF_IN_GENERAL,
                         "UAV %s is marked as used by a 64-bit atomic, but the code has none on it",
                         dxf_resource_label(source->arena, uav));
        else if (!uav->atomic64_mark && source->atomic64_use[i] &&
                 dxf_in_force(source, DXF_RULE_ATOMIC64_USE_TAG))
            dxf_diagnose(findings, DXF_DIAG_ATOMIC64_MARK_MISSING, DXF_IN_GENERAL,
                         "the code has a 64-bit atomic on UAV %s, but it is not marked so",
                         dxf_resource_label(source->arena, uav));
    }
}

static void check_shader_parts(struct dxf_findings *findings, const struct dxf_parts_source *source,
                               const struct dxf_container *container)
{
    static const char codes[DXF_SIGNATURE_COUNT][5] = {"ISG1", "OSG1", "PSG1"};
    for (unsigned kind = 0; kind < DXF_SIGNATURE_COUNT; kind++) {
        const struct dxf_part *part = dxf_container_part(container, codes[kind]);
        if (part)
            dxf_check_signature(findings, source, kind, part);
    }
    const struct dxf_part *psv = dxf_container_part(container, "PSV0");
    if (psv)
        dxf_check_psv(findings, source, psv->data);
}

void dxf_parts_check(struct dxf_findings *findings, const struct dxf_dxil *dxil,
                     const struct dxf_expectation *expectation)
{
    struct dxf_parts_source source = dxf_parts_source(dxil, expectation);
    dxf_check_inventory(findings, &source, &dxil->container, dxil->integrity.bitcode_hash);
    check_atomic_marks(findings, &source);
    if (dxil->module.stage != DXF_STAGE_LIBRARY)
        check_shader_parts(findings, &source, &dxil->container);
    else if (source.stored)
        dxf_check_rdat(findings, &source);
}

uint32_t dxf_parts_distance(const struct dxf_dxil *dxil, const struct dxf_expectation *expectation)
{
    struct dxf_parts_source source = dxf_parts_source(dxil, expectation);
    struct dxf_bytes computed;
    if (dxil->module.stage != DXF_STAGE_LIBRARY || !source.stored)
        return 0;
    if (!dxf_library_write(&source, &computed, NULL) || computed.size != source.stored->bytes.size)
        return UINT32_MAX;
    uint32_t distance = 0;
    for (size_t at = 0; at < computed.size; at += 4) {
        uint32_t stored = dxf_load32(source.stored->bytes.data + at);
        for (uint32_t bits = stored ? stored ^ dxf_load32(computed.data + at) : 0; bits;
             bits &= bits - 1)
            distance++;
    }
    return distance;
}
