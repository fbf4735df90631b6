#include "rdat/layout.h"

static const char *const resource_classes[] = {"SRV", "UAV", "CBuffer", "Sampler"};
static const char *const resource_kinds[] = {"Invalid",
                                             "Texture1D",
                                             "Texture2D",
                                             "Texture2DMS",
                                             "Texture3D",
                                             "TextureCube",
                                             "Texture1DArray",
                                             "Texture2DArray",
                                             "Texture2DMSArray",
                                             "TextureCubeArray",
                                             "TypedBuffer",
                                             "RawBuffer",
                                             "StructuredBuffer",
                                             "CBuffer",
                                             "Sampler",
                                             "TBuffer",
                                             "RTAccelerationStructure",
                                             "FeedbackTexture2D",
                                             "FeedbackTexture2DArray"};
static const char *const resource_flags[] = {"GloballyCoherent",  "Counter",
                                             "RasterizerOrdered", "DynamicIndexing",
                                             "Atomics64Use",      "ReorderCoherent"};
static const char *const shader_flags[] = {"NodeProgramEntry", "OutputPositionPresent",
                                           "DepthOutput", "SampleFrequency", "UsesViewID"};
static const char *const config_flags[] = {"AllowLocalDependenciesOnExternalDefinitions",
                                           "AllowExternalDependenciesOnLocalDefinitions",
                                           "AllowStateObjectAdditions"};
static const char *const pipeline_flags[] = {
    [8] = "SkipTriangles", "SkipProceduralPrimitives", "AllowOpacityMicromaps"};
static const char *const hit_group_types[] = {"Triangles", "ProceduralPrimitive"};
static const char *const launch_types[] = {
    [DXF_LAUNCH_BROADCASTING] = "Broadcasting", "Coalescing", "Thread"};
static const char *const node_attribute_kinds[] = {
    [1] = "ID",       "NumThreads",        "ShareInputOf",
    "DispatchGrid",   "MaxRecursionDepth", "LocalRootArgumentsTableIndex",
    "MaxDispatchGrid"};
/* A dispatch record has both the thread and the group bit. */
static const char *const port_flags[] = {
    "Input",        "Output",      "ReadWrite", "EmptyRecord",         "NodeArray",
    "ThreadRecord", "GroupRecord", NULL,        "TrackRWInputSharing", "GloballyCoherent"};
static const char *const port_attribute_kinds[] = {
    [1] = "OutputID",     "MaxRecords",      "MaxRecordsSharedWith", "RecordSizeInBytes",
    "RecordDispatchGrid", "OutputArraySize", "AllowSparseNodes",     "RecordAlignmentInBytes"};
static const char *const semantics[] = {"Arbitrary",
                                        "SV_VertexID",
                                        "SV_InstanceID",
                                        "SV_Position",
                                        "SV_RenderTargetArrayIndex",
                                        "SV_ViewportArrayIndex",
                                        "SV_ClipDistance",
                                        "SV_CullDistance",
                                        "SV_OutputControlPointID",
                                        "SV_DomainLocation",
                                        "SV_PrimitiveID",
                                        "SV_GSInstanceID",
                                        "SV_SampleIndex",
                                        "SV_IsFrontFace",
                                        "SV_Coverage",
                                        "SV_InnerCoverage",
                                        "SV_Target",
                                        "SV_Depth",
                                        "SV_DepthLessEqual",
                                        "SV_DepthGreaterEqual",
                                        "SV_StencilRef",
                                        "SV_DispatchThreadID",
                                        "SV_GroupID",
                                        "SV_GroupIndex",
                                        "SV_GroupThreadID",
                                        "SV_TessFactor",
                                        "SV_InsideTessFactor",
                                        "SV_ViewID",
                                        "SV_Barycentrics",
                                        "SV_ShadingRate",
                                        "SV_CullPrimitive",
                                        "SV_StartVertexLocation",
                                        "SV_StartInstanceLocation"};
static const char *const component_types[] = {
    "Invalid", "I1",  "I16",      "U16",      "I32",      "U32",      "I64",      "U64",     "F16",
    "F32",     "F64", "SNormF16", "UNormF16", "SNormF32", "UNormF32", "SNormF64", "UNormF64"};
static const char *const interpolation_modes[] = {"Undefined",
                                                  "Constant",
                                                  "Linear",
                                                  "LinearCentroid",
                                                  "LinearNoperspective",
                                                  "LinearNoperspectiveCentroid",
                                                  "LinearSample",
                                                  "LinearNoperspectiveSample"};

static const struct dxf_rdat_meaning meanings[] = {
#define PLAIN DXF_PART_UNKNOWN, NULL, 0
#define NAMED(names) DXF_PART_UNKNOWN, names, DXF_COUNT(names)
#define INTO(table) DXF_PART_##table, NULL, 0
#define FIELD(symbol, name, encoding, detail) {name, DXF_AS_##encoding, detail},
#include "rdat/fields.def"
};

/* Each takes a byte offset and a field. */
#define U8(offset, field) DXF_RDAT_##field, offset, 0, 8
#define U16(offset, field) DXF_RDAT_##field, offset, 0, 16
#define U32(offset, field) DXF_RDAT_##field, offset, 0, 32
#define U64(offset, field) DXF_RDAT_##field, offset, 0, 64
#define BITS(offset, field, shift, bits) DXF_RDAT_##field, offset, shift, bits
#define KIND(kind) (1 << (kind))
#define IS(kind) KIND(DXF_SUBOBJECT_##kind)

static const struct dxf_rdat_slot resource[] = {
    {U32(24, NAME)},  {U32(0, RESOURCE_CLASS)}, {U32(4, RESOURCE_KIND)}, {U32(8, RESOURCE_ID)},
    {U32(12, SPACE)}, {U32(16, LOWER_BOUND)},   {U32(20, UPPER_BOUND)},  {U32(28, RESOURCE_FLAGS)},
};
static const struct dxf_rdat_slot function[] = {
    {U32(0, NAME)},
    {U32(4, UNMANGLED_NAME)},
    {U32(8, RESOURCES)},
    {U32(12, DEPENDENCIES)},
    {U32(16, STAGE)},
    {U32(20, PAYLOAD_SIZE)},
    {U32(24, ATTRIBUTE_SIZE)},
    {U64(28, FEATURES)},
    {U32(36, STAGES)},
    {U32(40, MIN_TARGET)},
    {U8(44, WAVE_MIN)},
    {U8(45, WAVE_MAX)},
    {U16(46, SHADER_FLAGS)},
    {U32(48, SHADER_INFO)},
};
static const struct dxf_rdat_slot subobject[] = {
    {U32(0, SUBOBJECT_KIND)},
    {U32(4, NAME)},
    {U32(8, CONFIG_FLAGS), IS(STATE_OBJECT_CONFIG)},
    {U64(8, ROOT_SIGNATURE), IS(GLOBAL_ROOT_SIGNATURE) | IS(LOCAL_ROOT_SIGNATURE)},
    {U32(8, SUBOBJECT), IS(ASSOCIATION)},
    {U32(12, EXPORTS), IS(ASSOCIATION)},
    {U32(8, MAX_PAYLOAD_SIZE), IS(SHADER_CONFIG)},
    {U32(12, MAX_ATTRIBUTE_SIZE), IS(SHADER_CONFIG)},
    {U32(8, MAX_RECURSION_DEPTH), IS(PIPELINE_CONFIG) | IS(PIPELINE_CONFIG1)},
    {U32(12, PIPELINE_FLAGS), IS(PIPELINE_CONFIG1)},
    {U32(8, HIT_GROUP_TYPE), IS(HIT_GROUP)},
    {U32(12, ANY_HIT), IS(HIT_GROUP)},
    {U32(16, CLOSEST_HIT), IS(HIT_GROUP)},
    {U32(20, INTERSECTION), IS(HIT_GROUP)},
};

static const struct dxf_rdat_slot node_id[] = {{U32(0, NAME)}, {U32(4, INDEX)}};
static const struct dxf_rdat_slot node_attribute[] = {
    {U32(0, NODE_ATTRIBUTE_KIND)},       {U32(4, NODE_ID), KIND(1)},
    {U32(4, THREADS), KIND(2)},          {U32(4, SHARES_INPUT_OF), KIND(3)},
    {U32(4, DISPATCH_GRID), KIND(4)},    {U32(4, MAX_RECURSION_DEPTH), KIND(5)},
    {U32(4, LOCAL_ROOT_INDEX), KIND(6)}, {U32(4, MAX_DISPATCH_GRID), KIND(7)},
};
static const struct dxf_rdat_slot port_attribute[] = {
    {U32(0, PORT_ATTRIBUTE_KIND)},
    {U32(4, OUTPUT_ID), KIND(1)},
    {U32(4, MAX_RECORDS), KIND(2)},
    {U32(4, SHARED_WITH), KIND(3)},
    {U32(4, RECORD_SIZE), KIND(4)},
    {U16(4, GRID_OFFSET), KIND(5)},
    {BITS(6, GRID_COMPONENTS, 0, 2), KIND(5)},
    {BITS(6, COMPONENT_TYPE, 2, 14), KIND(5)},
    {U32(4, ARRAY_SIZE), KIND(6)},
    {U32(4, ALLOWS_SPARSE), KIND(7)},
    {U32(4, RECORD_ALIGNMENT), KIND(8)},
};
static const struct dxf_rdat_slot node_port[] = {{U32(0, PORT_FLAGS)}, {U32(4, PORT_ATTRIBUTES)}};
static const struct dxf_rdat_slot node_info[] = {
    {U32(0, LAUNCH)},       {U32(4, GROUP_SHARED_BYTES)}, {U32(8, NODE_ATTRIBUTES)},
    {U32(16, NODE_INPUTS)}, {U32(12, NODE_OUTPUTS)},
};

static const struct dxf_rdat_slot signature_element[] = {
    {U32(0, NAME)},
    {U32(4, SEMANTIC_INDICES)},
    {U8(8, SEMANTIC)},
    {U8(9, COMPONENT_TYPE)},
    {U8(10, INTERPOLATION)},
    {U8(11, START_ROW)},
    {BITS(12, EXTRA_COLUMNS, 0, 2)},
    {BITS(12, START_COLUMN, 2, 2)},
    {BITS(12, STREAM, 4, 2)},
    {BITS(13, USAGE_MASK, 0, 4)},
    {BITS(13, DYNAMIC_INDEX_MASK, 4, 4)},
};
static const struct dxf_rdat_slot vertex_info[] = {
    {U32(0, INPUTS)}, {U32(4, OUTPUTS)}, {U64(8, VIEW_ID_OUTPUTS)}};
static const struct dxf_rdat_slot pixel_info[] = {{U32(0, INPUTS)}, {U32(4, OUTPUTS)}};
static const struct dxf_rdat_slot hull_info[] = {
    {U32(0, INPUTS)},
    {U32(4, OUTPUTS)},
    {U32(8, PATCH_CONSTANTS)},
    {U64(12, VIEW_ID_OUTPUTS)},
    {U64(20, VIEW_ID_PATCH_CONSTANTS)},
    {U64(28, INPUT_TO_OUTPUT)},
    {U64(36, INPUT_TO_PATCH_CONSTANT)},
    {U8(44, INPUT_CONTROL_POINTS)},
    {U8(45, OUTPUT_CONTROL_POINTS)},
    {U8(46, DOMAIN)},
    {U8(47, OUTPUT_PRIMITIVE)},
};
static const struct dxf_rdat_slot domain_info[] = {
    {U32(0, INPUTS)},
    {U32(4, OUTPUTS)},
    {U32(8, PATCH_CONSTANTS)},
    {U64(12, VIEW_ID_OUTPUTS)},
    {U64(20, INPUT_TO_OUTPUT)},
    {U64(28, PATCH_CONSTANT_TO_OUTPUT)},
    {U8(36, INPUT_CONTROL_POINTS)},
    {U8(37, DOMAIN)},
};
static const struct dxf_rdat_slot geometry_info[] = {
    {U32(0, INPUTS)},           {U32(4, OUTPUTS)},         {U64(8, VIEW_ID_OUTPUTS)},
    {U64(16, INPUT_TO_OUTPUT)}, {U8(24, INPUT_PRIMITIVE)}, {U8(25, OUTPUT_TOPOLOGY)},
    {U8(26, MAX_VERTICES)},     {U8(27, STREAM_MASK)},
};
static const struct dxf_rdat_slot compute_info[] = {{U32(0, THREADS)},
                                                    {U32(4, GROUP_SHARED_BYTES)}};
static const struct dxf_rdat_slot mesh_info[] = {
    {U32(0, OUTPUTS)},
    {U32(4, PRIMITIVES)},
    {U64(8, VIEW_ID_OUTPUTS)},
    {U64(16, VIEW_ID_PRIMITIVES)},
    {U32(24, THREADS)},
    {U32(28, GROUP_SHARED_BYTES)},
    {U32(32, VIEW_ID_GROUP_SHARED_BYTES)},
    {U32(36, PAYLOAD_SIZE)},
    {U16(40, MAX_VERTICES)},
    {U16(42, MAX_PRIMITIVES)},
    {U8(44, OUTPUT_TOPOLOGY)},
};
static const struct dxf_rdat_slot amplification_info[] = {
    {U32(0, THREADS)}, {U32(4, GROUP_SHARED_BYTES)}, {U32(8, PAYLOAD_SIZE)}};

#define SLOTS(slots) slots, DXF_COUNT(slots)
static const struct dxf_rdat_layout layouts[DXF_PART_COUNT] = {
    [DXF_PART_STRINGS] = {"strings", NULL, 1},
    [DXF_PART_RESOURCES] = {"resources", "resource", 3, 32, SLOTS(resource)},
    [DXF_PART_FUNCTIONS] = {"functions", "function", 4, DXF_RDAT_LONGEST_STRIDE, SLOTS(function)},
    [DXF_PART_ARRAYS] = {"index_arrays", NULL, 2},
    [DXF_PART_BYTES] = {"raw_bytes", NULL, 5},
    [DXF_PART_SUBOBJECTS] = {"subobjects", "subobject", 6, 24, SLOTS(subobject)},
    [DXF_PART_NODE_IDS] = {"node_ids", "node id", 7, 8, SLOTS(node_id)},
    [DXF_PART_NODE_ATTRIBUTES] = {"node_attributes", "attribute", 9, 8, SLOTS(node_attribute)},
    [DXF_PART_PORT_ATTRIBUTES] = {"node_io_attributes", "attribute", 8, 8, SLOTS(port_attribute)},
    [DXF_PART_NODE_PORTS] = {"node_io", "input or output", 10, 8, SLOTS(node_port)},
    [DXF_PART_NODE_INFO] = {"node_info", "node", 11, 20, SLOTS(node_info)},
    [DXF_PART_SIGNATURE_ELEMENTS] = {"signature_elements", "element", 13, 16,
                                     SLOTS(signature_element)},
    [DXF_PART_VERTEX_INFO] = {"vertex_info", "vertex shader", 14, 16, SLOTS(vertex_info)},
    [DXF_PART_PIXEL_INFO] = {"pixel_info", "pixel shader", 15, 8, SLOTS(pixel_info)},
    [DXF_PART_HULL_INFO] = {"hull_info", "hull shader", 16, 48, SLOTS(hull_info)},
    [DXF_PART_DOMAIN_INFO] = {"domain_info", "domain shader", 17, 40, SLOTS(domain_info)},
    [DXF_PART_GEOMETRY_INFO] = {"geometry_info", "geometry shader", 18, 28, SLOTS(geometry_info)},
    [DXF_PART_COMPUTE_INFO] = {"compute_info", "compute shader", 19, 8, SLOTS(compute_info)},
    [DXF_PART_MESH_INFO] = {"mesh_info", "mesh shader", 20, 48, SLOTS(mesh_info)},
    [DXF_PART_AMPLIFICATION_INFO] = {"amplification_info", "amplification shader", 21, 12,
                                     SLOTS(amplification_info)},
    [DXF_PART_UNKNOWN] = {"unknown", NULL, 0},
};

const struct dxf_rdat_meaning *dxf_rdat_meaning(enum dxf_rdat_field_id field)
{
    return &meanings[field];
}

const struct dxf_rdat_layout *dxf_rdat_layout(enum dxf_rdat_part part)
{
    return &layouts[part];
}

const struct dxf_rdat_slot *dxf_rdat_slot(enum dxf_rdat_part part, enum dxf_rdat_field_id field)
{
    for (uint32_t i = 0; i < layouts[part].slot_count; i++) {
        if (layouts[part].slots[i].field == field)
            return &layouts[part].slots[i];
    }
    return NULL;
}

enum dxf_rdat_part dxf_rdat_info_table(uint32_t stage)
{
    static const uint8_t tables[DXF_STAGE_COUNT] = {
        [DXF_STAGE_PIXEL] = DXF_PART_PIXEL_INFO,
        [DXF_STAGE_VERTEX] = DXF_PART_VERTEX_INFO,
        [DXF_STAGE_GEOMETRY] = DXF_PART_GEOMETRY_INFO,
        [DXF_STAGE_HULL] = DXF_PART_HULL_INFO,
        [DXF_STAGE_DOMAIN] = DXF_PART_DOMAIN_INFO,
        [DXF_STAGE_COMPUTE] = DXF_PART_COMPUTE_INFO,
        [DXF_STAGE_MESH] = DXF_PART_MESH_INFO,
        [DXF_STAGE_AMPLIFICATION] = DXF_PART_AMPLIFICATION_INFO,
        [DXF_STAGE_NODE] = DXF_PART_NODE_INFO,
    };
    return stage < DXF_STAGE_COUNT && tables[stage] ? tables[stage] : DXF_PART_UNKNOWN;
}

const char *dxf_rdat_value_name(enum dxf_rdat_field_id field, uint64_t value)
{
    return value < meanings[field].name_count ? meanings[field].names[value] : NULL;
}
