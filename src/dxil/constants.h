/* Numbers that DXIL fixes. */
#ifndef DXF_DXIL_CONSTANTS_H
#define DXF_DXIL_CONSTANTS_H

#include <dxflags/common.h>

enum dxf_stage {
    DXF_STAGE_PIXEL,
    DXF_STAGE_VERTEX,
    DXF_STAGE_GEOMETRY,
    DXF_STAGE_HULL,
    DXF_STAGE_DOMAIN,
    DXF_STAGE_COMPUTE,
    DXF_STAGE_LIBRARY,
    DXF_STAGE_RAY_GENERATION,
    DXF_STAGE_INTERSECTION,
    DXF_STAGE_ANY_HIT,
    DXF_STAGE_CLOSEST_HIT,
    DXF_STAGE_MISS,
    DXF_STAGE_CALLABLE,
    DXF_STAGE_MESH,
    DXF_STAGE_AMPLIFICATION,
    DXF_STAGE_NODE,
    DXF_STAGE_COUNT
};

#define DXF_IN(stage) (1U << DXF_STAGE_##stage)
#define DXF_ALL_STAGES ((1U << DXF_STAGE_COUNT) - 1)
#define DXF_RAY_STAGES                                                                             \
    (DXF_IN(RAY_GENERATION) | DXF_IN(INTERSECTION) | DXF_IN(ANY_HIT) | DXF_IN(CLOSEST_HIT) |       \
     DXF_IN(MISS) | DXF_IN(CALLABLE))
#define DXF_MESH_STAGES (DXF_IN(MESH) | DXF_IN(AMPLIFICATION))
#define DXF_GROUP_STAGES (DXF_IN(COMPUTE) | DXF_MESH_STAGES | DXF_IN(NODE))
#define DXF_GEOMETRY_STAGES (DXF_IN(VERTEX) | DXF_IN(HULL) | DXF_IN(DOMAIN) | DXF_IN(GEOMETRY))

static inline bool dxf_stage_among(uint32_t stage, uint32_t stages)
{
    return stage < DXF_STAGE_COUNT && (stages >> stage & 1);
}

/* The program version of a part header, and RDAT's MinShaderTarget. */
#define DXF_TARGET(stage, model) ((uint32_t)(stage) << 16 | (model))
#define DXF_TARGET_STAGE(target) ((target) >> 16)
#define DXF_TARGET_MODEL(target) (0xFF & (target))

/* Validator 0.0, which lib_6_x has, sorts above every other version. */
#define DXF_UNVERSIONED DXF_VERSION(15, 15)

/* lib_6_x, which must be linked before it can run, and the first model still in preview. */
#define DXF_OFFLINE_MODEL DXF_VERSION(6, 15)
#define DXF_PREVIEW_MODEL DXF_VERSION(6, 10)

#define DXF_GROUP_SHARED_ADDRESS_SPACE 3
#define DXF_UNBOUNDED UINT32_MAX

enum dxf_resource_class {
    DXF_CLASS_SRV,
    DXF_CLASS_UAV,
    DXF_CLASS_CBUFFER,
    DXF_CLASS_SAMPLER,
    DXF_CLASS_COUNT
};

enum dxf_resource_kind {
    DXF_RESOURCE_TEXTURE_1D = 1,
    DXF_RESOURCE_TEXTURE_2D_MS = 3,
    DXF_RESOURCE_TEXTURE_2D_MS_ARRAY = 8,
    DXF_RESOURCE_TYPED_BUFFER = 10,
    DXF_RESOURCE_RAW_BUFFER = 11,
    DXF_RESOURCE_STRUCTURED_BUFFER = 12,
    DXF_RESOURCE_CBUFFER = 13,
    DXF_RESOURCE_SAMPLER = 14,
    DXF_RESOURCE_TBUFFER = 15,
    DXF_RESOURCE_ACCELERATION_STRUCTURE = 16
};

enum dxf_semantic {
    DXF_SEMANTIC_ARBITRARY = 0,
    DXF_SEMANTIC_POSITION = 3,
    DXF_SEMANTIC_RENDER_TARGET_INDEX = 4,
    DXF_SEMANTIC_VIEWPORT_INDEX = 5,
    DXF_SEMANTIC_SAMPLE_INDEX = 12,
    DXF_SEMANTIC_INNER_COVERAGE = 15,
    DXF_SEMANTIC_DEPTH = 17,
    DXF_SEMANTIC_DEPTH_LESS_EQUAL = 18,
    DXF_SEMANTIC_DEPTH_GREATER_EQUAL = 19,
    DXF_SEMANTIC_STENCIL_REF = 20,
    DXF_SEMANTIC_BARYCENTRICS = 28,
    DXF_SEMANTIC_SHADING_RATE = 29
};

enum dxf_node_launch {
    DXF_LAUNCH_BROADCASTING = 1,
    DXF_LAUNCH_COALESCING,
    DXF_LAUNCH_THREAD
};

enum dxf_subobject_kind {
    DXF_SUBOBJECT_STATE_OBJECT_CONFIG = 0,
    DXF_SUBOBJECT_GLOBAL_ROOT_SIGNATURE = 1,
    DXF_SUBOBJECT_LOCAL_ROOT_SIGNATURE = 2,
    DXF_SUBOBJECT_ASSOCIATION = 8,
    DXF_SUBOBJECT_SHADER_CONFIG = 9,
    DXF_SUBOBJECT_PIPELINE_CONFIG = 10,
    DXF_SUBOBJECT_HIT_GROUP = 11,
    DXF_SUBOBJECT_PIPELINE_CONFIG1 = 12,
    DXF_SUBOBJECT_KIND_COUNT
};

/* The array has NULL in the gaps. The function never gives NULL. */
extern const char *const dxf_subobject_kind_names[DXF_SUBOBJECT_KIND_COUNT];
const char *dxf_subobject_kind_name(uint32_t kind);

/* What bears on requirements in a subobject. Only RDAT keeps subobjects. */
struct dxf_subobject {
    const char *name;
    uint32_t kind;
    uint32_t flags;                  /* of a state object config or a pipeline config 1 */
    struct dxf_bytes root_signature; /* serialized */
};

#endif
