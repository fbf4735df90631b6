#include "base/compiler.h"
#include "dxil/module.h"

#include <dxflags/tables.h>

static const struct {
    const char *name;
    const char *profile; /* as in "ps_6_0"; NULL for a stage that only a library holds */
} stages[DXF_STAGE_COUNT] = {
    [DXF_STAGE_PIXEL] = {"pixel", "ps"},
    [DXF_STAGE_VERTEX] = {"vertex", "vs"},
    [DXF_STAGE_GEOMETRY] = {"geometry", "gs"},
    [DXF_STAGE_HULL] = {"hull", "hs"},
    [DXF_STAGE_DOMAIN] = {"domain", "ds"},
    [DXF_STAGE_COMPUTE] = {"compute", "cs"},
    [DXF_STAGE_LIBRARY] = {"library", "lib"},
    [DXF_STAGE_RAY_GENERATION] = {"raygeneration"},
    [DXF_STAGE_INTERSECTION] = {"intersection"},
    [DXF_STAGE_ANY_HIT] = {"anyhit"},
    [DXF_STAGE_CLOSEST_HIT] = {"closesthit"},
    [DXF_STAGE_MISS] = {"miss"},
    [DXF_STAGE_CALLABLE] = {"callable"},
    [DXF_STAGE_MESH] = {"mesh", "ms"},
    [DXF_STAGE_AMPLIFICATION] = {"amplification", "as"},
    [DXF_STAGE_NODE] = {"node"},
};

const char *dxf_stage_name(unsigned shader_kind)
{
    return shader_kind < DXF_COUNT(stages) ? stages[shader_kind].name : NULL;
}

uint32_t dxf_stage_of_profile(const char *profile)
{
    for (uint32_t stage = 0; stage < DXF_COUNT(stages); stage++) {
        if (stages[stage].profile && *stages[stage].profile == *profile &&
            strcmp(stages[stage].profile, profile) == 0)
            return stage;
    }
    return DXF_NONE;
}

const char *const dxf_subobject_kind_names[DXF_SUBOBJECT_KIND_COUNT] = {
    [DXF_SUBOBJECT_STATE_OBJECT_CONFIG] = "StateObjectConfig",
    [DXF_SUBOBJECT_GLOBAL_ROOT_SIGNATURE] = "GlobalRootSignature",
    [DXF_SUBOBJECT_LOCAL_ROOT_SIGNATURE] = "LocalRootSignature",
    [DXF_SUBOBJECT_ASSOCIATION] = "SubobjectToExportsAssociation",
    [DXF_SUBOBJECT_SHADER_CONFIG] = "RaytracingShaderConfig",
    [DXF_SUBOBJECT_PIPELINE_CONFIG] = "RaytracingPipelineConfig",
    [DXF_SUBOBJECT_HIT_GROUP] = "HitGroup",
    [DXF_SUBOBJECT_PIPELINE_CONFIG1] = "RaytracingPipelineConfig1",
};

const char *dxf_subobject_kind_name(uint32_t kind)
{
    const char *name = kind < DXF_SUBOBJECT_KIND_COUNT ? dxf_subobject_kind_names[kind] : NULL;
    return name ? name : "unknown subobject";
}
