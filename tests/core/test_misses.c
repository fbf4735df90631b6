/* Where DXC is wrong: each rule that `needed` does without, with the cause that `why` gives. */
#include "base/compiler.h"
#include "shaders.h"

#include <string.h>

#define NEWEST(shader) "dxil/1.9.2607/" shader
#define POSSIBLE UINT32_MAX
#define SM DXF_VERSION
#define TYPED_LOAD "TypedUAVLoadAdditionalFormats"

/* All but the library, compute, mesh, amplification and node stages. */
#define NO_GROUP_STAGES 0x1F9F

static const struct miss {
    const char *rule, *shader;
    const char *scope; /* NULL for the module */
    const char *requirement;
    uint32_t expected, needed;
    const char *cause; /* part of it */
} misses[] = {
    {"patch-constant-unmerged", NEWEST("stage_hull_patch_constant_features.3"), "main", "Doubles",
     0, 1, "uses a double"},
    {"dead-code-counts", "own/unreachable", NULL, "Doubles", 1, 0, "uses a double"},
    {"dead-code-counts", "own/unreachable", "main", "Int64Ops", 1, 0, "uses a 64-bit integer"},
    {"unused-ray-query", "own/unreachable", NULL, "RaytracingTier1_1", 1, 0, "allocates"},
    {"handle-first-branch", "own/unreachable", NULL, TYPED_LOAD, 0, 1, "chosen by a branch"},
    {"samplecmp-flag-overwritten", NEWEST("quirk_sample_cmp_bias_then_sample.1"), NULL,
     "SampleCmpGradientOrBias", 0, 1, "SampleCmpBias"},
    {"load-offset-y-ignored", NEWEST("quirk_load_variable_y_offset.1"), NULL, "AdvancedTextureOps",
     0, 1, "y offset"},
    {"vector-types-ignored", NEWEST("quirk_long_vector_double.2"), NULL, "Doubles", 0, 1,
     "vector of doubles"},
    {"vector-types-ignored", NEWEST("quirk_long_vector_double.2"), NULL, "11_1_DoubleExtensions", 0,
     1, "divides"},
    {"vector-types-ignored", NEWEST("quirk_long_vector_int64.1"), NULL, "Int64Ops", 0, 1,
     "vector of 64-bit"},
    {"vector-types-ignored", NEWEST("quirk_long_vector_16bit.1"), NULL, "NativeLowPrecision", 0, 1,
     "vector of 16-bit"},
    {"call-types-ignored", NEWEST("quirk_lib_wide_values_forwarded"), "forward_clock", "Doubles", 0,
     1, "external_clock"},
    {"lib-array-uav-load", NEWEST("quirk_lib_uav_array_typed_load.1"), NULL, TYPED_LOAD, 0, 1,
     "array"},
    {"lib-array-atomic64", NEWEST("quirk_lib_atomic64_array"), NULL, "AtomicInt64OnHeapResource", 1,
     0, "array"},
    {"handle-from-parameter", "own/handle_parameter", "wide", TYPED_LOAD, 0, 1, "that it is given"},
    {"handle-from-parameter", "own/handle_parameter", "unknown", TYPED_LOAD, 0, POSSIBLE,
     "cannot be traced"},
    {"heap-resources-unseen", NEWEST("quirk_heap_rasterizer_ordered"), NULL, "ROVs", 0, 1,
     "descriptor heap"},
    {"heap-resources-unseen", NEWEST("quirk_heap_uav_in_vertex_shader"), NULL, "UAVsAtEveryStage",
     0, 1, "descriptor heap"},
    {"table-bits-not-in-rdat", NEWEST("lib_resource_tables.1"), "blends", "ROVs", 0, 1,
     "rasterizer-ordered"},
    {"table-bits-not-in-rdat", NEWEST("quirk_uav_array_over_eight.3"), "main", "64UAVs", 0, 1,
     "more than 8"},
    {"table-bits-not-in-rdat", NEWEST("stage_hull_patch_constant_features.3"), NULL,
     "UAVsAtEveryStage", 0, 1, "uses a UAV"},
    {"primitive-signature-unseen", NEWEST("quirk_mesh_primitive_shading_rate"), NULL, "ShadingRate",
     0, 1, "primitive outputs"},
    {"atomic64-any-address-space", "own/node_atomic64", NULL, "AtomicInt64OnGroupShared", 1, 0,
     "not group-shared"},
    {"single-component-formats", NEWEST("quirk_unorm_scalar_uav_load"), NULL, TYPED_LOAD, 0, 1,
     "unorm"},
    {"single-component-formats", NEWEST("uav_load_scalar_and_raw.1"), NULL, TYPED_LOAD, 0, POSSIBLE,
     "R32"},
    {"groupshared-no-stage-limit", "own/entry_conflicts.2", "cached", "Stages", 0x8000,
     NO_GROUP_STAGES, "group-shared"},
    {"feedback-not-derivative", "own/feedback_clamp", "clamped", "UsesDerivatives", 0, 1,
     "feedback"},
    {"feedback-not-derivative", "own/feedback_clamp", NULL, "TiledResources", 0, 1, "LOD clamp"},
    {"trace-ray-skip-flags", NEWEST("quirk_trace_ray_skip_flags"), NULL, "RaytracingTier1_1", 0, 1,
     "skips"},
    {"trace-ray-skip-flags", "own/feedback_clamp", NULL, "RaytracingTier1_1", 0, POSSIBLE,
     "not known"},
    {"trace-ray-skip-flags", "own/ray_flags", "added_to_a_variable", "RaytracingTier1_1", 0, 1,
     "skips"},
    {"trace-ray-skip-flags", "own/ray_flags", "added_in_a_loop", "RaytracingTier1_1", 0, 1,
     "skips"},
    {"trace-ray-skip-flags", "own/ray_flags", "let_through", "RaytracingTier1_1", 0, POSSIBLE,
     "not known"},
    {"comparison-sampler-lod", NEWEST("quirk_comparison_sampler_lod"), "shadow_lod", "ShaderModel",
     SM(6, 0), SM(6, 8), "comparison sampler"},
    {"native-vector-minimum", NEWEST("quirk_lib_vector_arithmetic_minimum"), "activate",
     "ShaderModel", SM(6, 0), SM(6, 9), "native vector"},
    {"external-callee-unknown", NEWEST("quirk_lib_wide_values_forwarded"), NULL, "ExternalCallee",
     0, POSSIBLE, "another library"},
    {"no-bit-exists", NEWEST("quirk_mesh_primitive_shading_rate"), NULL, "MeshShader", 0, 1,
     "entry point"},
    {"no-bit-exists", "own/node_atomic64", "add", "WorkGraphs", 0, 1, "entry point"},
    {"no-bit-exists", NEWEST("wave_size_attribute.1"), "main", "WaveSize", 0, 32 << 16 | 32,
     "wave size"},
    {"no-bit-exists", NEWEST("opacity_micromaps.2"), "pipeline", "RaytracingTier1_2", 0, 1,
     "micromaps"},
    {"no-bit-exists", NEWEST("root_signature_heap_flags.1"), "RTS0",
     "ResourceDescriptorHeapIndexing", 0, 1, "root signature"},
};

static void test_miss(void **state)
{
    const struct miss *miss = *state;
    struct opened opened = open_shader(miss->shader, 0);
    struct dxf_requirement found =
        find_requirement(find_scope(opened.report, miss->scope), miss->requirement);
    require(found.rule);
    assert_string_equal(found.rule, miss->rule);
    assert_int_equal(found.expected, miss->expected);
    assert_int_equal(found.possible ? POSSIBLE : found.needed, miss->needed);

    struct dxf_causes why;
    require(dxf_shader_why(opened.shader, miss->requirement, &why, NULL) == DXF_OK);
    bool explained = false;
    for (size_t i = 0; i < why.count; i++)
        explained |=
            strstr(why.causes[i].what, miss->cause) && why.causes[i].possible == found.possible;
    assert_true(explained);
    close_shader(opened);
}

static void every_miss_has_a_case(void **state)
{
    (void)state;
    for (size_t i = 0; dxf_rule_at(i); i++) {
        bool covered = dxf_rule_at(i)->kind != DXF_RULE_MISS;
        for (size_t j = 0; j < DXF_COUNT(misses); j++)
            covered |= strcmp(misses[j].rule, dxf_rule_at(i)->id) == 0;
        if (!covered)
            fail_msg("%s has no case", dxf_rule_at(i)->id);
    }
}

static void ray_flags_that_cannot_skip_ask_for_nothing(void **state)
{
    (void)state;
    struct opened opened = open_shader("own/ray_flags", 0);
    assert_null(
        find_requirement(find_scope(opened.report, "masked_off"), "RaytracingTier1_1").name);
    assert_null(
        find_requirement(find_scope(opened.report, "others_chosen"), "RaytracingTier1_1").name);
    close_shader(opened);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_miss_has_a_case),
        cmocka_unit_test(ray_flags_that_cannot_skip_ask_for_nothing)};
    return run_rows(test_miss, misses) + cmocka_run_group_tests(tests, NULL, NULL);
}
