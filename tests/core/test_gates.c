/* Each gate on both of its sides. DXC supplies the answers: a shader built inside the gate's range
 * and asked about a version outside it must give what the build for that version declares, and the
 * other way round. */
#include "api/shader.h"
#include "check/dxil.h"
#include "shaders.h"

#define BUILD(validator, shader) "dxil/1.9.2607" validator "/" shader
#define GATE(rule, shader, inside, outside)                                                        \
    {                                                                                              \
        rule " at 1." #inside " and not at 1." #outside, rule, BUILD("-val1." #inside, shader),    \
            BUILD("-val1." #outside, shader)                                                       \
    }

static const struct gate {
    const char *name, *rule, *inside, *outside;
} gates[] = {
    GATE("no-call-propagation", "quirk_lib_callee_flags", 7, 8),
    GATE("uav-load-any-format", "uav_load_scalar_and_raw.2", 0, 3),
    GATE("rt-index-hs-ds-input", "quirk_array_index_tessellation_input.1", 3, 4),
    GATE("wave-ops-any-stage", "lib_stage_masks", 4, 5),
    GATE("barrier-any-stage", "barriers_legacy.1", 4, 5),
    GATE("stage-mask-1-4", "lib_one_feature_per_export.1", 4, 5),
    GATE("stage-mask-1-7", "lib_one_feature_per_export.1", 5, 4),
    GATE("stage-mask-1-7", "lib_one_feature_per_export.1", 7, 8),
    GATE("barycentrics-unset", "quirk_barycentrics.1", 5, 6),
    GATE("uav-count-by-record", "quirk_uav_array_over_eight.1", 5, 6),
    GATE("subobject-rt-tier-1-1", "quirk_subobject_state_additions.1", 5, 4),
    GATE("subobject-rt-tier-1-1", "quirk_subobject_pipeline_config1.1", 7, 8),
    GATE("annotate-handle-sm66", "lib_annotated_handles", 6, 7),
    GATE("lod-clamp-not-tiled", "quirk_lod_clamp.1", 7, 8),
    GATE("uavs-every-stage-wide", "uav_in_mesh_and_amplification.1", 7, 8),
    GATE("msaa-uav-any-function", "quirk_lib_writable_msaa_spreads", 7, 8),
    GATE("min-sm-partial", "quirk_subobject_pipeline_config1.1", 7, 8),
    GATE("derivatives-untracked", "lib_derivative_helper_by_caller.1", 7, 8),
    GATE("derivatives-pixel-only", "lib_stage_masks", 7, 8),
    GATE("requires-group-untracked", "lib_groupshared_through_calls.1", 7, 8),
    {"no-alias-any-uav at 1.7 and not at 1.8", "no-alias-any-uav", "own/unused_uav.1",
     "own/unused_uav.2"},
    {"sampler-feedback-unset at 1.8 and not at 1.9", "sampler-feedback-unset",
     BUILD("-val1.8", "quirk_sampler_feedback.3"), BUILD("", "quirk_sampler_feedback.3")},
};

static void assert_same_answer(const struct dxf_answer *expected, const struct dxf_answer *declared)
{
    assert_int_equal(expected->bits, declared->bits);
    assert_int_equal(expected->module_flags, declared->module_flags);
    assert_int_equal(expected->stages, declared->stages);
    assert_int_equal(expected->min_target, declared->min_target);
}

static void assert_forecast(const char *name, const struct dxf_report *other_build)
{
    struct opened forecast = open_shader(name, other_build->stamp);
    assert_same_answer(forecast.report->module->expected, other_build->module->declared);
    assert_int_equal(forecast.report->function_count, other_build->function_count);
    for (size_t i = 0; i < other_build->function_count; i++) {
        if (other_build->functions[i].declared)
            assert_same_answer(forecast.report->functions[i].expected,
                               other_build->functions[i].declared);
    }
    close_shader(forecast);
}

/* Whether this rule alone changes an answer, so that the shader really tests it. */
static bool is_decisive(struct dxf_dxil *dxil, const char *id)
{
    struct dxf_set without = dxil->stamped.rules;
    dxf_set_flip(&without, (unsigned)(dxf_rule_find(id) - dxf_rule_at(0)));
    dxf_steps steps = {0};
    dxf_walk_rules(dxil->arena, &dxil->evaluator, DXF_NONE, dxil->stamped.rules, without, &steps);
    for (uint32_t i = 0; i < dxil->code.function_count; i++)
        dxf_walk_rules(dxil->arena, &dxil->evaluator, i, dxil->stamped.rules, without, &steps);
    return steps.count > 0;
}

static void test_gate(void **state)
{
    const struct gate *gate = *state;
    struct opened inside = open_shader(gate->inside, 0);
    struct opened outside = open_shader(gate->outside, 0);
    assert_int_equal(inside.report->error_count, 0);
    assert_int_equal(outside.report->error_count, 0);
    assert_true(is_decisive(inside.shader->dxil, gate->rule));
    assert_forecast(gate->inside, outside.report);
    assert_forecast(gate->outside, inside.report);
    close_shader(inside);
    close_shader(outside);
}

static void every_gate_has_a_case(void **state)
{
    (void)state;
    for (size_t i = 0; dxf_rule_at(i); i++) {
        bool covered = dxf_rule_at(i)->kind != DXF_RULE_GATE;
        for (size_t j = 0; j < DXF_COUNT(gates); j++)
            covered |= strcmp(gates[j].rule, dxf_rule_at(i)->id) == 0;
        if (!covered)
            fail_msg("%s has no case", dxf_rule_at(i)->id);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_gate_has_a_case)};
    return run_rows(test_gate, gates) + cmocka_run_group_tests(tests, NULL, NULL);
}
