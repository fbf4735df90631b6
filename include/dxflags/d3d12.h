/* Optional: a target from a live Direct3D 12 device, in C or C++.
 *
 *     #include <d3d12.h>
 *     #include <dxflags/d3d12.h>
 *
 *     dxf_policy_add_d3d12_device(policy, "this GPU", device, &error);
 *
 * Include Direct3D's own d3d12.h first, from wherever you take it. All here is inline, so the
 * library itself does not link Direct3D. */
#ifndef DXFLAGS_D3D12_H
#define DXFLAGS_D3D12_H

#include <dxflags/dxflags.h>

#if !defined(D3D12_SDK_VERSION) || D3D12_SDK_VERSION < 606
#error "Include d3d12.h first, from Agility SDK or DirectX-Headers 1.606 or later."
#endif

/* Headers before 1.613 lack OPTIONS21, which a newer runtime answers all the same. */
struct dxf_d3d12_options21_layout {
    UINT WorkGraphsTier, ExecuteIndirectTier;
    BOOL SampleCmpGradientAndBiasSupported, ExtendedCommandInfoSupported;
};
#define DXF_D3D12_FEATURE_OPTIONS21 ((D3D12_FEATURE)53)
#if D3D12_SDK_VERSION >= 613
typedef D3D12_FEATURE_DATA_D3D12_OPTIONS21 dxf_d3d12_options21;
#else
typedef struct dxf_d3d12_options21_layout dxf_d3d12_options21;
#endif

/* What CheckFeatureSupport gave. NULL stands for a query that failed or was not made, and a shader
 * that depends on such a struct fails. `shader_model` must not be NULL. */
struct dxf_d3d12_features {
    const D3D12_FEATURE_DATA_FEATURE_LEVELS *feature_levels;
    const D3D12_FEATURE_DATA_SHADER_MODEL *shader_model;
    const D3D12_FEATURE_DATA_D3D12_OPTIONS *options;
    const D3D12_FEATURE_DATA_D3D12_OPTIONS1 *options1;
    const D3D12_FEATURE_DATA_D3D12_OPTIONS3 *options3;
    const D3D12_FEATURE_DATA_D3D12_OPTIONS4 *options4;
    const D3D12_FEATURE_DATA_D3D12_OPTIONS5 *options5;
    const D3D12_FEATURE_DATA_D3D12_OPTIONS6 *options6;
    const D3D12_FEATURE_DATA_D3D12_OPTIONS7 *options7;
    const D3D12_FEATURE_DATA_D3D12_OPTIONS9 *options9;
    const D3D12_FEATURE_DATA_D3D12_OPTIONS10 *options10;
    const D3D12_FEATURE_DATA_D3D12_OPTIONS11 *options11;
    const D3D12_FEATURE_DATA_D3D12_OPTIONS14 *options14;
    const dxf_d3d12_options21 *options21;
};

/* X(pointer in dxf_d3d12_features, its struct after D3D12_FEATURE_DATA_, member, kind of value) */
#define DXF_D3D12_FIELDS(X)                                                                        \
    X(feature_levels, FEATURE_LEVELS, MaxSupportedFeatureLevel, LEVEL)                             \
    X(shader_model, SHADER_MODEL, HighestShaderModel, MODEL)                                       \
    X(options, D3D12_OPTIONS, DoublePrecisionFloatShaderOps, SWITCH)                               \
    X(options, D3D12_OPTIONS, MinPrecisionSupport, DIGIT)                                          \
    X(options, D3D12_OPTIONS, TiledResourcesTier, DIGIT)                                           \
    X(options, D3D12_OPTIONS, ResourceBindingTier, DIGIT)                                          \
    X(options, D3D12_OPTIONS, PSSpecifiedStencilRefSupported, SWITCH)                              \
    X(options, D3D12_OPTIONS, TypedUAVLoadAdditionalFormats, SWITCH)                               \
    X(options, D3D12_OPTIONS, ROVsSupported, SWITCH)                                               \
    X(options, D3D12_OPTIONS, ConservativeRasterizationTier, DIGIT)                                \
    X(options, D3D12_OPTIONS,                                                                      \
      VPAndRTArrayIndexFromAnyShaderFeedingRasterizerSupportedWithoutGSEmulation, SWITCH)          \
    X(options1, D3D12_OPTIONS1, WaveOps, SWITCH)                                                   \
    X(options1, D3D12_OPTIONS1, WaveLaneCountMin, LANES)                                           \
    X(options1, D3D12_OPTIONS1, WaveLaneCountMax, LANES)                                           \
    X(options1, D3D12_OPTIONS1, Int64ShaderOps, SWITCH)                                            \
    X(options3, D3D12_OPTIONS3, ViewInstancingTier, DIGIT)                                         \
    X(options3, D3D12_OPTIONS3, BarycentricsSupported, SWITCH)                                     \
    X(options4, D3D12_OPTIONS4, Native16BitShaderOpsSupported, SWITCH)                             \
    X(options5, D3D12_OPTIONS5, RaytracingTier, TENTHS)                                            \
    X(options6, D3D12_OPTIONS6, VariableShadingRateTier, DIGIT)                                    \
    X(options7, D3D12_OPTIONS7, MeshShaderTier, TENTHS)                                            \
    X(options7, D3D12_OPTIONS7, SamplerFeedbackTier, HUNDREDTHS)                                   \
    X(options9, D3D12_OPTIONS9, AtomicInt64OnTypedResourceSupported, SWITCH)                       \
    X(options9, D3D12_OPTIONS9, AtomicInt64OnGroupSharedSupported, SWITCH)                         \
    X(options9, D3D12_OPTIONS9, DerivativesInMeshAndAmplificationShadersSupported, SWITCH)         \
    X(options9, D3D12_OPTIONS9, WaveMMATier, TENTHS)                                               \
    X(options10, D3D12_OPTIONS10, MeshShaderPerPrimitiveShadingRateSupported, SWITCH)              \
    X(options11, D3D12_OPTIONS11, AtomicInt64OnDescriptorHeapResourceSupported, SWITCH)            \
    X(options14, D3D12_OPTIONS14, AdvancedTextureOpsSupported, SWITCH)                             \
    X(options14, D3D12_OPTIONS14, WriteableMSAATexturesSupported, SWITCH)                          \
    X(options21, D3D12_OPTIONS21, WorkGraphsTier, TENTHS)                                          \
    X(options21, D3D12_OPTIONS21, SampleCmpGradientAndBiasSupported, SWITCH)                       \
    X(options21, D3D12_OPTIONS21, ExtendedCommandInfoSupported, SWITCH)

/* Adds a target from structs that you have already queried. */
static inline enum dxf_status
dxf_policy_add_d3d12_features(dxf_policy *policy, const char *name,
                              const struct dxf_d3d12_features *features, struct dxf_error *error)
{
#define DXF_SETTING(pointer, structure, member, kind)                                              \
    {features->pointer ? #member : NULL,                                                           \
     features->pointer ? (uint32_t)features->pointer->member : 0},
    const struct dxf_setting settings[] = {DXF_D3D12_FIELDS(DXF_SETTING)};
#undef DXF_SETTING
    return dxf_policy_add_device(policy, name, settings, sizeof settings / sizeof settings[0],
                                 error);
}

static inline bool dxf_d3d12_ask(ID3D12Device *device, D3D12_FEATURE feature, void *data, UINT size)
{
#if defined(__cplusplus) && !defined(CINTERFACE)
    return SUCCEEDED(device->CheckFeatureSupport(feature, data, size));
#else
    return SUCCEEDED(device->lpVtbl->CheckFeatureSupport(device, feature, data, size));
#endif
}

/* Queries `device`, and adds it as a target. */
static inline enum dxf_status dxf_policy_add_d3d12_device(dxf_policy *policy, const char *name,
                                                          ID3D12Device *device,
                                                          struct dxf_error *error)
{
    struct dxf_d3d12_features features;

    /* A runtime may refuse a level or a model that it does not know, so ask for less and less. */
    const D3D_FEATURE_LEVEL known[] = {D3D_FEATURE_LEVEL_11_0, D3D_FEATURE_LEVEL_11_1,
                                       D3D_FEATURE_LEVEL_12_0, D3D_FEATURE_LEVEL_12_1,
                                       D3D_FEATURE_LEVEL_12_2};
    D3D12_FEATURE_DATA_FEATURE_LEVELS levels = {0, known, known[0]};
    features.feature_levels = NULL;
    for (UINT count = sizeof known / sizeof known[0]; count && !features.feature_levels; count--) {
        levels.NumFeatureLevels = count;
        if (dxf_d3d12_ask(device, D3D12_FEATURE_FEATURE_LEVELS, &levels, sizeof levels))
            features.feature_levels = &levels;
    }
    D3D12_FEATURE_DATA_SHADER_MODEL model;
    features.shader_model = NULL;
    for (uint32_t asked = DXF_VERSION(6, 15); asked >= DXF_VERSION(5, 1) && !features.shader_model;
         asked--) {
        model.HighestShaderModel = (D3D_SHADER_MODEL)asked;
        if (dxf_d3d12_ask(device, D3D12_FEATURE_SHADER_MODEL, &model, sizeof model))
            features.shader_model = &model;
    }

#define DXF_ASK(type, feature, data)                                                               \
    type data; /* NOLINT(bugprone-macro-parentheses): a declaration */                             \
    features.data = dxf_d3d12_ask(device, feature, &(data), sizeof(data)) ? &(data) : NULL
#define DXF_ASK_OPTIONS(n)                                                                         \
    DXF_ASK(D3D12_FEATURE_DATA_D3D12_OPTIONS##n, D3D12_FEATURE_D3D12_OPTIONS##n, options##n)
    DXF_ASK(D3D12_FEATURE_DATA_D3D12_OPTIONS, D3D12_FEATURE_D3D12_OPTIONS, options);
    DXF_ASK_OPTIONS(1);
    DXF_ASK_OPTIONS(3);
    DXF_ASK_OPTIONS(4);
    DXF_ASK_OPTIONS(5);
    DXF_ASK_OPTIONS(6);
    DXF_ASK_OPTIONS(7);
    DXF_ASK_OPTIONS(9);
    DXF_ASK_OPTIONS(10);
    DXF_ASK_OPTIONS(11);
    DXF_ASK_OPTIONS(14);
    DXF_ASK(dxf_d3d12_options21, DXF_D3D12_FEATURE_OPTIONS21, options21);
#undef DXF_ASK_OPTIONS
#undef DXF_ASK
    return dxf_policy_add_d3d12_features(policy, name, &features, error);
}

#endif
