/* A target from a mock ID3D12Device whose runtime is older than the library. */
#include "live_device.h"

#include "judging.h"

#include <string.h>

static HRESULT STDMETHODCALLTYPE check_feature_support(ID3D12Device *device, D3D12_FEATURE feature,
                                                       void *data, UINT size)
{
    (void)device;
    if (feature == D3D12_FEATURE_FEATURE_LEVELS) {
        D3D12_FEATURE_DATA_FEATURE_LEVELS *levels = data;
        levels->MaxSupportedFeatureLevel =
            levels->pFeatureLevelsRequested[levels->NumFeatureLevels - 1];
        return levels->MaxSupportedFeatureLevel > D3D_FEATURE_LEVEL_12_1 ? E_INVALIDARG : S_OK;
    }
    if (feature == D3D12_FEATURE_SHADER_MODEL) {
        D3D12_FEATURE_DATA_SHADER_MODEL *model = data;
        if (model->HighestShaderModel > D3D_SHADER_MODEL_6_7)
            return E_INVALIDARG;
        model->HighestShaderModel = D3D_SHADER_MODEL_6_6;
        return S_OK;
    }
    if (feature == D3D12_FEATURE_D3D12_OPTIONS14)
        return E_INVALIDARG;
    memset(data, 0, size);
    if (feature == D3D12_FEATURE_D3D12_OPTIONS1)
        *(D3D12_FEATURE_DATA_D3D12_OPTIONS1 *)data =
            (D3D12_FEATURE_DATA_D3D12_OPTIONS1){TRUE, 8, 32};
    if (feature == D3D12_FEATURE_D3D12_OPTIONS5)
        ((D3D12_FEATURE_DATA_D3D12_OPTIONS5 *)data)->RaytracingTier = D3D12_RAYTRACING_TIER_1_0;
    if (feature == DXF_D3D12_FEATURE_OPTIONS21)
        ((dxf_d3d12_options21 *)data)->ExtendedCommandInfoSupported = TRUE;
    return S_OK;
}

static ID3D12DeviceVtbl methods = {.CheckFeatureSupport = check_feature_support};
static ID3D12Device mock = {&methods};

static void assert_is_the_mock(dxf_policy *policy)
{
    assert_verdict(policy, NULL, MODEL(6, 6), PASSES);
    assert_verdict(policy, NULL, MODEL(6, 7), FAILS);
    assert_verdict(policy, NULL, FEATURE("UAVsAtEveryStage"), PASSES);
    assert_verdict(policy, NULL, FEATURE("WaveOps"), PASSES);
    assert_verdict(policy, NULL, LANES(16, 16), PASSES);
    assert_verdict(policy, NULL, FEATURE("RaytracingTier1_0"), PASSES);
    assert_verdict(policy, NULL, FEATURE("RaytracingTier1_1"), FAILS);
    assert_verdict(policy, NULL, FEATURE("ExtendedCommandInfo"), PASSES);
    assert_verdict(policy, NULL, FEATURE("SampleCmpGradientOrBias"), FAILS);
    assert_contains(
        judge(policy, NULL, (struct dxf_requirement)FEATURE("AdvancedTextureOps")).message,
        "unknown");
    dxf_policy_close(policy);
}

static void a_device_is_queried_from_c(void **state)
{
    (void)state;
    dxf_policy *policy = new_policy();
    assert_int_equal(dxf_policy_add_d3d12_device(policy, "live", &mock, NULL), DXF_OK);
    assert_is_the_mock(policy);
}

static void a_device_is_queried_from_cpp(void **state)
{
    (void)state;
    dxf_policy *policy = new_policy();
    assert_int_equal(add_device_from_cpp(policy, &mock), DXF_OK);
    assert_is_the_mock(policy);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_device_is_queried_from_c),
        cmocka_unit_test(a_device_is_queried_from_cpp),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
