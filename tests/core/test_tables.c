/* The tables, the names that people type, and the call graph. */
#include "flags/callgraph.h"
#include "flags/features.h"
#include "flags/releases.h"
#include "shaders.h"

#include <stdio.h>
#include <stdlib.h>

static void every_row_is_found_by_its_own_name(void **state)
{
    (void)state;
    for (size_t i = 0; dxf_feature_at(i); i++) {
        const struct dxf_feature_info *feature = dxf_feature_at(i);
        assert_ptr_equal(dxf_feature_find(feature->name), feature);
        if (feature->bit >= 0)
            assert_ptr_equal(dxf_feature_by_bit((unsigned)feature->bit), feature);
    }
    for (size_t i = 0; dxf_rule_at(i); i++)
        assert_ptr_equal(dxf_rule_find(dxf_rule_at(i)->id), dxf_rule_at(i));
    for (size_t i = 0; dxf_diagnostic_at(i); i++)
        assert_ptr_equal(dxf_diagnostic_find(dxf_diagnostic_at(i)->id), dxf_diagnostic_at(i));
    for (size_t i = 0; dxf_release_at(i); i++)
        assert_ptr_equal(dxf_release_find(dxf_release_at(i)->name), dxf_release_at(i));
}

static void names_are_taken_as_people_type_them(void **state)
{
    (void)state;
    assert_string_equal(dxf_requirement_name("raytracing_tier_1_1"), "RaytracingTier1_1");
    assert_string_equal(dxf_requirement_name("D3D_SHADER_REQUIRES_NATIVE_16BIT_OPS"),
                        "NativeLowPrecision");
    assert_string_equal(dxf_requirement_name("d3d_shader_feature_64_uavs"), "64UAVs");
    assert_string_equal(dxf_requirement_name("shader-model"), "ShaderModel");
    assert_null(dxf_requirement_name("Wave"));
    assert_string_equal(dxf_suggest("WaevOps", DXF_NAMES_REQUIREMENTS), "WaveOps");
    assert_null(dxf_suggest("zzzzzzzz", DXF_NAMES_REQUIREMENTS | DXF_NAMES_RULES));
}

static void one_module_flag_stands_for_both_kinds_of_16_bits(void **state)
{
    (void)state;
    assert_string_equal(dxf_feature_by_module_bit(5, 0x20)->name, "MinimumPrecision");
    assert_string_equal(dxf_feature_by_module_bit(5, 0x800020)->name, "NativeLowPrecision");
}

static void a_release_is_told_by_number_or_commit(void **state)
{
    (void)state;
    assert_int_equal(dxf_releases_named_in("dxcoob 1.8.2505.32 (b106a961d)"),
                     DXF_BIT(DXF_RELEASE_1_8_2505_1));
    assert_int_equal(dxf_releases_named_in("dxcoob 1.7.2308.16 (52da17e29)"),
                     DXF_BIT(DXF_RELEASE_1_7_2308));
    assert_int_equal(dxf_releases_named_in("dxc(private) 1.9.0.5402 (0d3ee6b55-dirty)"),
                     DXF_BIT(DXF_RELEASE_1_9_2607));
    assert_int_equal(dxf_releases_named_in("dxc(private) 1.8.0.4739 (d9a5e97d0)"), 0);
    assert_int_equal(dxf_releases_named_in("clang version 3.7 (tags/RELEASE_370/final)"), 0);
    assert_string_equal(dxf_release_find("v1.6.2112.16")->name, "1.6.2112");
}

static bool has_requirement(const struct dxf_scope *scopes, size_t count, const char *name)
{
    for (size_t i = 0; i < count; i++) {
        struct dxf_requirement found = find_requirement(&scopes[i], name);
        if (found.needed || found.possible)
            return true;
    }
    return false;
}

static void each_feature_has_a_sample_that_needs_it(void **state)
{
    (void)state;
    const dxf_features never_in_a_release =
        DXF_ONLY(COMPUTE_4X) | DXF_ONLY(LEVEL9_COMPARISON) | DXF_ONLY(WAVE_MMA);
    for (size_t i = 0; dxf_feature_at(i); i++) {
        const struct dxf_feature_info *feature = dxf_feature_at(i);
        if (never_in_a_release >> i & 1 || (!feature->is_requirement && feature->bit < 0))
            continue;
        char name[128];
        snprintf(name, sizeof name, "../../samples/features/%s", feature->name);
        struct opened opened = open_shader(name, 0);
        const struct dxf_report *report = opened.report;
        assert_int_equal(report->error_count, 0);
        if (!has_requirement(report->functions, report->function_count, feature->name) &&
            !has_requirement(report->subobjects, report->subobject_count, feature->name))
            fail_msg("%s does not need its feature", name);
        close_shader(opened);
    }
}

static void merge_bits(void *into, const void *from)
{
    *(uint32_t *)into |= *(const uint32_t *)from;
}

static void a_cycle_shares_all_that_it_reaches(void **state)
{
    (void)state;
    struct dxf_call edges[] = {{0, 1}, {1, 2}, {2, 3}, {3, 1}, {2, 4}, {5, 4}};
    dxf_calls calls = {edges, DXF_COUNT(edges), DXF_COUNT(edges)};
    uint32_t reached[] = {1, 2, 4, 8, 16, 32};
    const uint32_t expected[] = {31, 30, 30, 30, 16, 48};
    struct dxf_arena arena;
    dxf_arena_init(&arena, NULL);
    struct dxf_callgraph graph;
    require(dxf_callgraph_build(&arena, DXF_COUNT(reached), &calls, &graph));
    dxf_callgraph_propagate(&graph, reached, sizeof reached[0], merge_bits);
    assert_memory_equal(reached, expected, sizeof expected);
    assert_in_range(graph.recursive, 1, 3);
    dxf_arena_release(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_row_is_found_by_its_own_name),
        cmocka_unit_test(names_are_taken_as_people_type_them),
        cmocka_unit_test(one_module_flag_stands_for_both_kinds_of_16_bits),
        cmocka_unit_test(a_release_is_told_by_number_or_commit),
        cmocka_unit_test(each_feature_has_a_sample_that_needs_it),
        cmocka_unit_test(a_cycle_shares_all_that_it_reaches),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
