#include "target/direct3d_tables.h"

#include <assert.h>

/* What DirectX-Headers 1.606 lacks. */
enum {
    SHADER_MODEL_6_9 = 0x69,
    RAYTRACING_TIER_1_2 = 12,
    WORK_GRAPHS_TIER_1_0 = 10
};

#define AGREE(ours, theirs) static_assert((size_t)(ours) == (size_t)(theirs), #theirs)
#define AGREE_ON_OPTIONS21(member)                                                                 \
    AGREE(offsetof(struct dxf_d3d12_options21_layout, member),                                     \
          offsetof(D3D12_FEATURE_DATA_D3D12_OPTIONS21, member))

#if D3D12_SDK_VERSION >= 613
AGREE(WORK_GRAPHS_TIER_1_0, D3D12_WORK_GRAPHS_TIER_1_0);
AGREE(DXF_D3D12_FEATURE_OPTIONS21, D3D12_FEATURE_D3D12_OPTIONS21);
AGREE(sizeof(struct dxf_d3d12_options21_layout), sizeof(D3D12_FEATURE_DATA_D3D12_OPTIONS21));
AGREE_ON_OPTIONS21(WorkGraphsTier);
AGREE_ON_OPTIONS21(SampleCmpGradientAndBiasSupported);
AGREE_ON_OPTIONS21(ExtendedCommandInfoSupported);
#endif
#if D3D12_SDK_VERSION >= 619
AGREE(SHADER_MODEL_6_9, D3D_SHADER_MODEL_6_9);
AGREE(RAYTRACING_TIER_1_2, D3D12_RAYTRACING_TIER_1_2);
#endif
AGREE(DXF_VERSION(6, 5), D3D_SHADER_MODEL_6_5);
static_assert(FIELD_COUNT < DXF_DIRECT3D_MOST_FIELDS, "a field is one bit of a mask");

const struct dxf_field dxf_fields[FIELD_COUNT] = {
#define ROW(pointer, structure, member, kind)                                                      \
    {{"D3D12_FEATURE_DATA_" #structure, #member}, VALUE_##kind},
    DXF_D3D12_FIELDS(ROW)
#undef ROW
};

const struct dxf_d3d12_field *dxf_d3d12_field_at(size_t index)
{
    return index < FIELD_COUNT ? &dxf_fields[index].name : NULL;
}

/* clang-format off */
#define AT_LEAST(member, minimum) {FIELD_##member, minimum}
#define HAS(member) AT_LEAST(member, TRUE)
#define LEVEL(level) AT_LEAST(MaxSupportedFeatureLevel, D3D_FEATURE_LEVEL_##level)
#define MODEL(model) AT_LEAST(HighestShaderModel, model)
#define BINDING_TIER(tier) AT_LEAST(ResourceBindingTier, D3D12_RESOURCE_BINDING_TIER_##tier)
#define NO_FIELD {FIELD_COUNT, 0}
/* clang-format on */

const struct dxf_feature_fields dxf_feature_fields[] = {
    {"Doubles", {HAS(DoublePrecisionFloatShaderOps)}},
    {"ComputeShadersPlusRawAndStructuredBuffersViaShader4X", {NO_FIELD}},
    {"UAVsAtEveryStage", {LEVEL(11_1)}},
    {"64UAVs", {LEVEL(11_1), BINDING_TIER(2)}},
    {"MinimumPrecision",
     {AT_LEAST(MinPrecisionSupport, D3D12_SHADER_MIN_PRECISION_SUPPORT_10_BIT)},
     "it runs in 32 bits"},
    {"11_1_DoubleExtensions", {HAS(DoublePrecisionFloatShaderOps)}},
    {"11_1_ShaderExtensions", {NO_FIELD}},
    {"LEVEL9ComparisonFiltering", {NO_FIELD}},
    {"TiledResources", {AT_LEAST(TiledResourcesTier, D3D12_TILED_RESOURCES_TIER_2)}},
    {"StencilRef", {HAS(PSSpecifiedStencilRefSupported)}},
    {"InnerCoverage",
     {AT_LEAST(ConservativeRasterizationTier, D3D12_CONSERVATIVE_RASTERIZATION_TIER_3)}},
    {"TypedUAVLoadAdditionalFormats", {HAS(TypedUAVLoadAdditionalFormats)}},
    {"ROVs", {HAS(ROVsSupported)}},
    {"ViewportAndRTArrayIndexFromAnyShaderFeedingRasterizer",
     {HAS(VPAndRTArrayIndexFromAnyShaderFeedingRasterizerSupportedWithoutGSEmulation)},
     "it is emulated"},
    {"WaveOps", {HAS(WaveOps)}},
    {"Int64Ops", {HAS(Int64ShaderOps)}},
    {"ViewID",
     {AT_LEAST(ViewInstancingTier, D3D12_VIEW_INSTANCING_TIER_1)},
     "a pipeline has only one view"},
    {"Barycentrics", {HAS(BarycentricsSupported)}},
    {"NativeLowPrecision", {HAS(Native16BitShaderOpsSupported)}},
    {"ShadingRate", {AT_LEAST(VariableShadingRateTier, D3D12_VARIABLE_SHADING_RATE_TIER_2)}},
    {"RaytracingTier1_1", {AT_LEAST(RaytracingTier, D3D12_RAYTRACING_TIER_1_1)}},
    {"SamplerFeedback", {AT_LEAST(SamplerFeedbackTier, D3D12_SAMPLER_FEEDBACK_TIER_0_9)}},
    {"AtomicInt64OnTypedResource", {HAS(AtomicInt64OnTypedResourceSupported)}},
    {"AtomicInt64OnGroupShared", {HAS(AtomicInt64OnGroupSharedSupported)}},
    {"DerivativesInMeshAndAmpShaders", {HAS(DerivativesInMeshAndAmplificationShadersSupported)}},
    {"ResourceDescriptorHeapIndexing", {BINDING_TIER(3)}},
    {"SamplerDescriptorHeapIndexing", {BINDING_TIER(3)}},
    {"WaveMMA", {AT_LEAST(WaveMMATier, D3D12_WAVE_MMA_TIER_1_0)}},
    {"AtomicInt64OnHeapResource", {HAS(AtomicInt64OnDescriptorHeapResourceSupported)}},
    {"AdvancedTextureOps", {HAS(AdvancedTextureOpsSupported)}},
    {"WriteableMSAATextures", {HAS(WriteableMSAATexturesSupported)}},
    {"SampleCmpGradientOrBias", {HAS(SampleCmpGradientAndBiasSupported)}},
    {"ExtendedCommandInfo", {HAS(ExtendedCommandInfoSupported)}},
    {"MeshShader", {AT_LEAST(MeshShaderTier, D3D12_MESH_SHADER_TIER_1)}},
    {"RaytracingTier1_0", {AT_LEAST(RaytracingTier, D3D12_RAYTRACING_TIER_1_0)}},
    {"RaytracingTier1_2", {AT_LEAST(RaytracingTier, RAYTRACING_TIER_1_2)}},
    {"WorkGraphs", {AT_LEAST(WorkGraphsTier, WORK_GRAPHS_TIER_1_0)}},
    {"MeshPerPrimitiveShadingRate", {HAS(MeshShaderPerPrimitiveShadingRateSupported)}},
    {"ExternalCallee", {NO_FIELD}}, /* its own library is checked */
};
const size_t dxf_feature_fields_count = DXF_COUNT(dxf_feature_fields);

/* Where Microsoft's pages disagree, this has the lower value. One pass applies it, so a result
 * comes before the rows that have it as their premise. */
const struct dxf_guarantee dxf_guarantees[] = {
    {NO_FIELD, LEVEL(11_0)},
    {LEVEL(11_0), MODEL(D3D_SHADER_MODEL_5_1)},
    {LEVEL(11_0), BINDING_TIER(1)},
    {LEVEL(12_0), BINDING_TIER(2)},
    {LEVEL(12_0), AT_LEAST(TiledResourcesTier, D3D12_TILED_RESOURCES_TIER_2)},
    {LEVEL(12_0), HAS(TypedUAVLoadAdditionalFormats)},
    {LEVEL(12_1), HAS(ROVsSupported)},
    {LEVEL(12_1), AT_LEAST(ConservativeRasterizationTier, D3D12_CONSERVATIVE_RASTERIZATION_TIER_1)},
    {LEVEL(12_2), MODEL(D3D_SHADER_MODEL_6_5)},
    {LEVEL(12_2), BINDING_TIER(3)},
    {LEVEL(12_2), AT_LEAST(TiledResourcesTier, D3D12_TILED_RESOURCES_TIER_3)},
    {LEVEL(12_2), AT_LEAST(ConservativeRasterizationTier, D3D12_CONSERVATIVE_RASTERIZATION_TIER_3)},
    {LEVEL(12_2), HAS(WaveOps)},
    {LEVEL(12_2), HAS(Int64ShaderOps)},
    {LEVEL(12_2), AT_LEAST(RaytracingTier, D3D12_RAYTRACING_TIER_1_1)},
    {LEVEL(12_2), AT_LEAST(MeshShaderTier, D3D12_MESH_SHADER_TIER_1)},
    {LEVEL(12_2), AT_LEAST(VariableShadingRateTier, D3D12_VARIABLE_SHADING_RATE_TIER_2)},
    {LEVEL(12_2), AT_LEAST(SamplerFeedbackTier, D3D12_SAMPLER_FEEDBACK_TIER_0_9)},
    {MODEL(SHADER_MODEL_6_9), HAS(WaveOps)},
    {MODEL(SHADER_MODEL_6_9), HAS(Int64ShaderOps)},
    {MODEL(SHADER_MODEL_6_9), HAS(Native16BitShaderOpsSupported)},
};
const size_t dxf_guarantee_count = DXF_COUNT(dxf_guarantees);
