/* Specs, devices, and what is allowed or denied. */
#include "base/compiler.h"
#include "judging.h"

#include <string.h>

static const struct spec_case {
    const char *spec;
    struct dxf_requirement requirement;
    const char *failure; /* part of the message, or NULL if it passes */
} spec_cases[] = {
    {"fl12_0", MODEL(5, 0)},
    {"fl12_1", MODEL(6, 0), "HighestShaderModel >= 0x60 (6.0), and the target offers 0x51 (5.1)"},
    {"fl12_2", MODEL(6, 5)},
    {"fl12_2", MODEL(6, 6), "needs ShaderModel 6.6"},
    {"FL_12.0 + SM6_6", MODEL(6, 6)},
    {"sm6.9", MODEL(6, 10), "0x6a (6.10)"},
    {"sm6.10", MODEL(6, 9)},
    {"sm6.0", FEATURE("UAVsAtEveryStage"), "0xb100 (11_1), and the target offers 0xb000 (11_0)"},
    {"fl11_1", FEATURE("64UAVs")},
    {"fl11_0", FEATURE("64UAVs"), "ResourceBindingTier >= 2, and the target offers 1"},
    {"fl11_0+ResourceBindingTier=2", FEATURE("64UAVs")},
    {"fl11_1", FEATURE("TiledResources"), "TiledResourcesTier >= 2"},
    {"fl12_0", FEATURE("TiledResources")},
    {"fl12_0", FEATURE("ROVs"), "ROVsSupported == TRUE, and the target does not guarantee it"},
    {"fl12_1", FEATURE("ROVs")},
    {"fl12_1", FEATURE("InnerCoverage"), "Tier >= 3, and the target offers 1"},
    {"fl12_2", FEATURE("InnerCoverage")},
    {"fl12_0", FEATURE("TypedUAVLoadAdditionalFormats")},
    {"fl12_0", FEATURE("SamplerDescriptorHeapIndexing"), "Tier >= 3, and the target offers 2"},
    {"fl12_2", FEATURE("SamplerDescriptorHeapIndexing")},
    {"fl12_2", FEATURE("Int64Ops")},
    {"fl12_2", FEATURE("ShadingRate")},
    {"fl12_2", FEATURE("SamplerFeedback")},
    {"fl12_2", FEATURE("ExtendedCommandInfo"), "OPTIONS21.ExtendedCommandInfoSupported"},
    {"fl12_1+sm6.6", FEATURE("ResourceDescriptorHeapIndexing"), "ResourceBindingTier >= 3"},
    {"fl12_2+sm6.9", FEATURE("Doubles"), "DoublePrecisionFloatShaderOps"},
    {"sm6.0+d3d_shader_requires_doubles", FEATURE("11_1_DoubleExtensions")},
    {"sm6.8", FEATURE("WaveOps"), "OPTIONS1.WaveOps"},
    {"sm6.9", FEATURE("WaveOps")},
    {"sm6.9", FEATURE("Int64Ops")},
    {"sm6.9", FEATURE("NativeLowPrecision")},
    {"fl12_2+WaveOps=no", FEATURE("WaveOps"), "the target offers FALSE"},
    {"sm6.1", FEATURE("ViewID")},
    {"sm6.0", FEATURE("MinimumPrecision")},
    {"sm6.0", FEATURE("ViewportAndRTArrayIndexFromAnyShaderFeedingRasterizer")},
    {"RaytracingTier1_0", FEATURE("RaytracingTier1_1"), "11 (1.1), and the target offers 10 (1.0)"},
    {"RaytracingTier1_1+RaytracingTier1_0", FEATURE("RaytracingTier1_1")},
    {"RaytracingTier=11", FEATURE("RaytracingTier1_0")},
    {"fl12_2+RaytracingTier=1.0", FEATURE("RaytracingTier1_1"), "offers 10"},
    {"fl12_2+RaytracingTier=no", FEATURE("RaytracingTier1_0"), "offers 0 (not supported)"},
    {"fl12_2", FEATURE("RaytracingTier1_2"), "12 (1.2)"},
    {"MeshShaderTier=1", FEATURE("MeshShader")},
    {"SamplerFeedbackTier=0.9", FEATURE("SamplerFeedback")},
    {"fl12_1", FEATURE("SamplerFeedback"), "90 (0.9)"},
    {"fl12_2+sm6.8", FEATURE("WorkGraphs"), "OPTIONS21.WorkGraphsTier >= 10"},
    {"fl12_2", FEATURE("FromTheFuture"), "knows no field"},
    {"fl12_2", LANES(4, 128), "`main` needs WaveSize"},
    {"WaveLaneCountMin=8+WaveLaneCountMax=32", LANES(32, 64)},
    {"WaveLaneCountMin=8+WaveLaneCountMax=32", LANES(4, 8)},
    {"WaveLaneCountMin=8+WaveLaneCountMax=32", LANES(64, 64), "offers 8 to 32 lanes"},
    {"WaveLaneCountMin=8+WaveLaneCountMax=32", LANES(4, 4), "WaveLaneCountMin <= 4"},
    {"sm6.5",
     {"ShaderModel", DXF_KIND_SHADER_MODEL, 0x66, 0x66, 0x62},
     "no function needs more than ShaderModel 6.2"},
    {"fl12_0", {"Doubles", DXF_KIND_FEATURE, .needed = 1}, "needs Doubles"},
    {"fl12_0", {"Doubles", DXF_KIND_FEATURE, .declared = 1}, "no function needs Doubles"},
    {"fl12_0", {"Doubles", DXF_KIND_FEATURE, .expected = 1}},

    {"vulkan1.0", CAPABILITY("Shader")},
    {"vulkan1.0", SPIRV(3), "it takes VK_VERSION_1_1"},
    {"vk1.1", SPIRV(4), "VK_VERSION_1_2 or VK_KHR_spirv_1_4"},
    {"vk1.1+VK_KHR_spirv_1_4", SPIRV(4)},
    {"Vulkan=1.2", SPIRV(6), "VK_VERSION_1_3"},
    {"VK_VERSION_1_4", SPIRV(6)},
    {"vulkan1.9", SPIRV(6)},
    {"vulkan1.4", CAPABILITY("Int64"), "it takes VkPhysicalDeviceFeatures.shaderInt64"},
    {"vulkan1.0+shaderInt64", CAPABILITY("Int64")},
    {"vulkan1.1", CAPABILITY("MultiView")},
    {"vulkan1.3", CAPABILITY("Int16"), "shaderInt16"},
    {"vulkan1.4", CAPABILITY("Int16")},
    {"vulkan1.1+shaderFloat16", CAPABILITY("Float16"),
     "or VK_VERSION_1_2 or VK_KHR_shader_float16"},
    {"vulkan1.2+shaderFloat16", CAPABILITY("Float16")},
    {"vulkan1.3", CAPABILITY("RayQueryKHR"), "rayQuery with VK_KHR_ray_query"},
    {"vulkan1.3+VK_KHR_ray_query", CAPABILITY("RayQueryKHR")},
    {"vulkan1.3+VK_KHR_ray_query", CAPABILITY("RayTraversalPrimitiveCullingKHR")},
    {"vulkan1.3+VK_KHR_ray_query+rayQuery=no", CAPABILITY("RayQueryKHR"), "KHR.rayQuery"},
    {"vulkan1.3", EXTENSION("SPV_KHR_ray_query"), "it takes VK_KHR_ray_query"},
    {"vulkan1.3+VK_NV_cooperative_matrix", CAPABILITY("CooperativeMatrixKHR"), "FeaturesKHR"},
    {"vulkan1.1", CAPABILITY("GroupNonUniform")},
    {"vulkan1.1", CAPABILITY("GroupNonUniformVote"), "& VK_SUBGROUP_FEATURE_VOTE_BIT"},
    {"vulkan1.1", DEVICE_FEATURE("subgroupSupportedStages.compute")},
    {"vulkan1.1", DEVICE_FEATURE("subgroupSupportedStages.vertex"), "VK_SHADER_STAGE_VERTEX_BIT"},
    {"vulkan1.4", CAPABILITY("Kernel"), "no Vulkan version or extension"},
    {"vulkan1.4", EXTENSION("zzz"), "no Vulkan version or extension"},
};

static void specs_offer_what_they_guarantee(void **state)
{
    (void)state;
    for (const struct spec_case *row = spec_cases; row < spec_cases + DXF_COUNT(spec_cases);
         row++) {
        dxf_policy *policy = new_policy();
        struct dxf_error error;
        if (dxf_policy_add_target(policy, row->spec, &error) != DXF_OK)
            fail_msg("%s: %s", row->spec, error.message);
        struct verdict verdict = judge(policy, NULL, row->requirement);
        if (strcmp(verdict.id, row->failure ? FAILS : PASSES) != 0)
            fail_msg("%s on %s: '%s' %s", row->requirement.name, row->spec, verdict.id,
                     verdict.message);
        assert_contains(verdict.message, row->failure ? row->failure : "");
        dxf_policy_close(policy);
    }
}

static void features_that_never_fail_still_name_their_field(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"MinimumPrecision", "OPTIONS.MinPrecisionSupport"},
        {"ViewID", "OPTIONS3.ViewInstancingTier"},
        {"ViewportAndRTArrayIndexFromAnyShaderFeedingRasterizer", "WithoutGSEmulation"},
    };
    for (size_t i = 0; i < DXF_COUNT(cases); i++) {
        struct dxf_query query;
        assert_true(dxf_query_at(&(struct dxf_requirement)FEATURE(cases[i][0]), 0, &query));
        assert_true(query.is_hint);
        assert_contains(query.field, cases[i][1]);
    }
}

static void bad_specs_are_explained_and_add_nothing(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"", "a name is missing"},
        {"fl12_0+", "a name is missing"},
        {"fl12_3", "11_0, 11_1, 12_0, 12_1 or 12_2"},
        {"sm7.0", "cannot be '7.0'"},
        {"sm6.16", "cannot be '6.16'"},
        {"sm6.4294967302", "cannot be"},
        {"fl12_0+fl12_1", "another value earlier"},
        {"RaytracingTier=1.0+RaytracingTier1_1", "another value earlier"},
        {"RaytracingTier1_1+RaytracingTier=1.0", "another value earlier"},
        {"RaytracingTier", "needs a value"},
        {"RaytracingTier=yes", "a tier such as 1.0"},
        {"RaytracingTier1_1=no", "give a value to RaytracingTier"},
        {"SamplerFeedbackTier=95", "a tier such as 0.9"},
        {"WaveOps=-1", "yes or no"},
        {"ViewID=no", "every device accepts ViewID"},
        {"WaveLaneCountMin=24", "a power of two"},
        {"WaveLaneCountMax=32", "give both"},
        {"WaveLaneCountMin=64+WaveLaneCountMax=32", "give both"},
        {"WaveSize=32", "WaveLaneCountMin and WaveLaneCountMax"},
        {"sm6.0+Dubles", "did you mean 'Doubles'?"},
        {"vulkan2.0", "a version such as 1.3"},
        {"vulkan1.1+vulkan1.2", "another value earlier"},
        {"shaderInt64", "no Vulkan version"},
        {"vulkan1.3+VK_KHR_ray_querry", "did you mean 'VK_KHR_ray_query'?"},
        {"vulkan1.3+Float64", "here VkPhysicalDeviceFeatures.shaderFloat64"},
    };
    dxf_policy *policy = new_policy();
    for (size_t i = 0; i < DXF_COUNT(cases); i++) {
        struct dxf_error error;
        assert_int_equal(dxf_policy_add_target(policy, cases[i][0], &error), DXF_E_ARGUMENT);
        assert_contains(error.message, cases[i][1]);
    }
    assert_verdict(policy, NULL, MODEL(6, 10), PASSES);
    dxf_policy_close(policy);
}

static void a_device_answers_for_itself(void **state)
{
    (void)state;
    const struct dxf_setting settings[] = {{"MaxSupportedFeatureLevel", 0xc200},
                                           {"HighestShaderModel", 0x69},
                                           {"Int64ShaderOps", 0},
                                           {"TotalLaneCount", 4096}};
    dxf_policy *policy = new_policy();
    assert_int_equal(dxf_policy_add_device(policy, "old", settings, 1, NULL), DXF_E_ARGUMENT);
    assert_int_equal(dxf_policy_add_device(policy, "old", NULL, 0, NULL), DXF_E_ARGUMENT);
    assert_int_equal(dxf_policy_add_device(policy, "old", settings, 4, NULL), DXF_OK);
    assert_verdict(policy, NULL, FEATURE("WaveOps"), PASSES);
    assert_verdict(policy, NULL, FEATURE("Int64Ops"), FAILS);
    assert_contains(judge(policy, NULL, (struct dxf_requirement)FEATURE("MeshShader")).message,
                    "the value is unknown");
    dxf_policy_close(policy);
}

static void what_is_not_certain_or_not_checked_is_said(void **state)
{
    (void)state;
    dxf_policy *policy = new_policy();
    dxf_policy_add_target(policy, "fl11_0", NULL);
    struct dxf_requirement possible = {"Doubles", DXF_KIND_FEATURE, .possible = true};
    assert_string_equal(judge(policy, NULL, possible).id, "target-uncertain");
    assert_verdict(policy, NULL, CAPABILITY("Shader"), "target-unchecked");
    dxf_policy_add_target(policy, "vulkan1.0", NULL);
    assert_verdict(policy, NULL, CAPABILITY("Shader"), PASSES);
    dxf_policy_close(policy);
}

static void every_feature_has_a_row(void **state)
{
    (void)state;
    const struct dxf_feature_info *feature;
    for (size_t i = 0; (feature = dxf_feature_at(i)) != NULL; i++) {
        dxf_policy *policy = new_policy();
        if (feature->is_requirement !=
            (dxf_policy_add_target(policy, feature->name, NULL) == DXF_OK))
            fail_msg("%s", feature->name);
        if (feature->is_requirement)
            assert_verdict(policy, NULL, FEATURE(feature->name), PASSES);
        dxf_policy_close(policy);
    }
}

/* Both tables are generated, at different times, and must agree on a capability's main name. */
static void vulkan_rows_use_the_reported_names(void **state)
{
    (void)state;
    static const char *const keys[] = {
#define REQUIREMENT(symbol, name) name,
#include "target/vulkan_tables.def"
    };
    static const char *const device_features[] = {
#undef FEATURE
#define FEATURE(symbol, structure, member) #member,
#define PROPERTY(symbol, structure, member) #member,
#define PROPERTY_BIT(symbol, structure, member, part, bit) #member "." #part,
#include "spirv/device_features.def"
    };
    struct dxf_query query;
    for (size_t i = 0; i < DXF_COUNT(keys); i++) {
        const char *reported = dxf_requirement_name(keys[i]);
        if (reported && keys[i][0] < 'a')
            assert_string_equal(reported, keys[i]);
        assert_true(dxf_query_at(&(struct dxf_requirement)CAPABILITY(keys[i]), 0, &query));
    }
    for (size_t i = 0; i < DXF_COUNT(device_features); i++) {
        if (!dxf_query_at(&(struct dxf_requirement)DEVICE_FEATURE(device_features[i]), 0, &query))
            fail_msg("no row for %s: run generate_vulkan.py", device_features[i]);
    }
}

static enum dxf_severity severity(const dxf_policy *policy, const char *id, const char *rule)
{
    struct dxf_diagnostic diagnostic = {id, dxf_diagnostic_find(id)->severity, .rule = rule};
    return dxf_policy_severity(policy, &diagnostic);
}

static void a_rule_outranks_an_id_and_an_id_outranks_werror(void **state)
{
    (void)state;
    const char *rule = dxf_rule_at(0)->id;
    dxf_policy *policy = new_policy();
    assert_int_equal(dxf_policy_allow(policy, rule, NULL), DXF_OK);
    assert_int_equal(dxf_policy_deny(policy, "Over_Declared", NULL), DXF_OK);
    assert_int_equal(dxf_policy_allow(policy, "digest-bypass", NULL), DXF_OK);
    assert_int_equal(severity(policy, "over-declared", NULL), DXF_ERROR);
    assert_int_equal(severity(policy, "over-declared", rule), DXF_NOTE);
    assert_int_equal(severity(policy, "target-unsupported", rule), DXF_ERROR);
    assert_int_equal(severity(policy, "damaged", rule), DXF_ERROR);
    assert_int_equal(severity(policy, "under-declared", NULL), DXF_WARNING);
    dxf_policy_set_werror(policy, true);
    assert_int_equal(severity(policy, "under-declared", NULL), DXF_ERROR);
    assert_int_equal(severity(policy, "digest-bypass", NULL), DXF_NOTE);
    assert_int_equal(severity(policy, "target-uncertain", NULL), DXF_NOTE);
    dxf_policy_close(policy);
}

static void names_that_make_no_sense_are_refused(void **state)
{
    (void)state;
    static const struct {
        enum dxf_status (*call)(dxf_policy *, const char *, struct dxf_error *);
        const char *name, *message;
    } cases[] = {
        {dxf_policy_allow, "damaged", "never passes"},
        {dxf_policy_allow, "digest-mising", "did you mean 'digest-missing'?"},
        {dxf_policy_allow, "doubles", "is a feature"},
        {dxf_policy_allow, "waived", "both allowed and denied"},
        {dxf_policy_allow, NULL, "NULL"},
        {dxf_policy_deny, "WaveOpps", "did you mean 'WaveOps'?"},
        {dxf_policy_deny, "ShaderModel", "cannot be denied"},
        {dxf_policy_deny, "AllResourcesBound", "cannot be denied"},
    };
    dxf_policy *policy = new_policy();
    dxf_policy_deny(policy, "waived", NULL);
    for (size_t i = 0; i < DXF_COUNT(cases); i++) {
        struct dxf_error error;
        assert_int_equal(cases[i].call(policy, cases[i].name, &error), DXF_E_ARGUMENT);
        assert_contains(error.message, cases[i].message);
    }
    dxf_policy_close(policy);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(specs_offer_what_they_guarantee),
        cmocka_unit_test(features_that_never_fail_still_name_their_field),
        cmocka_unit_test(bad_specs_are_explained_and_add_nothing),
        cmocka_unit_test(a_device_answers_for_itself),
        cmocka_unit_test(what_is_not_certain_or_not_checked_is_said),
        cmocka_unit_test(every_feature_has_a_row),
        cmocka_unit_test(vulkan_rows_use_the_reported_names),
        cmocka_unit_test(a_rule_outranks_an_id_and_an_id_outranks_werror),
        cmocka_unit_test(names_that_make_no_sense_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
