/* A report with less detail says the same, as far as it goes. */
#include "support.h"

#include <stdlib.h>
#include <string.h>

static const char *const samples[] = {
    "samples/features/Doubles.dxil",           "samples/features/WaveSize.dxil",
    "samples/features/SamplerFeedback.dxil",   "samples/features/Barycentrics.dxil",
    "samples/features/RaytracingTier1_2.dxil", "samples/features/ExternalCallee.dxil",
    "tests/data/own/one_effect_each.dxil",     "tests/data/own/entry_conflicts.3.dxil",
    "samples/spirv/ray_query_left.spv",
};
#define SAMPLE_COUNT (sizeof samples / sizeof *samples)

static dxf_shader *open_with(struct file file, enum dxf_detail detail, const dxf_policy *policy)
{
    struct dxf_options options = {sizeof options, .policy = policy, .detail = detail};
    dxf_shader *shader;
    require(dxf_shader_open(file.data, file.size, &options, &shader, NULL) == DXF_OK);
    return shader;
}

static void assert_same_text(const char *a, const char *b)
{
    assert_string_equal(a ? a : "(none)", b ? b : "(none)");
}

/* Returns how many errors name a rule. */
static size_t assert_same_verdict(const char *path, enum dxf_detail detail,
                                  const dxf_policy *policy)
{
    struct file file = read_source_file(path);
    dxf_shader *shaders[] = {open_with(file, DXF_DETAIL_ALL, policy),
                             open_with(file, detail, policy)};
    const struct dxf_report *all = dxf_shader_report(shaders[0]);
    const struct dxf_report *verdict = dxf_shader_report(shaders[1]);
    require(all->diagnostic_count == verdict->diagnostic_count);
    size_t by_rule = 0;
    for (size_t i = 0; i < all->diagnostic_count; i++) {
        const struct dxf_diagnostic *a = &all->diagnostics[i], *b = &verdict->diagnostics[i];
        assert_int_equal(a->severity, b->severity);
        assert_same_text(a->message, b->message);
        assert_same_text(a->rule, b->rule);
        assert_same_text(a->function, b->function);
        by_rule += a->severity == DXF_ERROR && a->rule;
    }
    if (all->format == DXF_FORMAT_DXIL) {
        assert_memory_equal(all->module->expected, verdict->module->expected,
                            sizeof(struct dxf_answer));
        assert_memory_equal(all->module->needed, verdict->module->needed,
                            sizeof(struct dxf_answer));
    }
    dxf_shader_close(shaders[0]);
    dxf_shader_close(shaders[1]);
    free(file.data);
    return by_rule;
}

static void each_detail_has_every_diagnostic(void **state)
{
    (void)state;
    dxf_policy *policy;
    require(dxf_policy_create(NULL, &policy, NULL) == DXF_OK);
    require(dxf_policy_add_target(policy, "fl11_0+sm6.0", NULL) == DXF_OK);
    size_t by_rule = 0;
    for (size_t i = 0; i < SAMPLE_COUNT; i++) {
        for (enum dxf_detail detail = DXF_DETAIL_VERDICT; detail <= DXF_DETAIL_PROFILE; detail++) {
            assert_same_verdict(samples[i], detail, NULL);
            by_rule += assert_same_verdict(samples[i], detail, policy);
        }
    }
    assert_true(by_rule > 0);
    dxf_policy_close(policy);
}

static void a_profile_needs_its_own_detail_or_all(void **state)
{
    (void)state;
    for (size_t i = 0; i < SAMPLE_COUNT; i++) {
        struct file file = read_source_file(samples[i]);
        dxf_shader *shaders[3];
        struct dxf_profile profiles[3];
        for (enum dxf_detail detail = 0; detail <= DXF_DETAIL_PROFILE; detail++) {
            shaders[detail] = open_with(file, detail, NULL);
            require(
                dxf_shader_profile(shaders[detail], DXF_BASIS_DECLARED, &profiles[detail], NULL) ==
                (detail == DXF_DETAIL_VERDICT ? DXF_E_ARGUMENT : DXF_OK));
        }
        assert_string_equal(profiles[DXF_DETAIL_ALL].text, profiles[DXF_DETAIL_PROFILE].text);
        for (size_t j = 0; j < 3; j++)
            dxf_shader_close(shaders[j]);
        free(file.data);
    }
}

static void an_older_program_gets_all_whatever_its_padding_holds(void **state)
{
    (void)state;
    struct file file = read_source_file(samples[0]);
    struct dxf_options options = {offsetof(struct dxf_options, detail)};
    size_t padding = offsetof(struct dxf_options, skip_advice) + sizeof options.skip_advice;
    memset((char *)&options + padding, 1, sizeof options - padding);
    dxf_shader *shader;
    require(dxf_shader_open(file.data, file.size, &options, &shader, NULL) == DXF_OK);
    assert_int_equal(dxf_shader_report(shader)->function_count, 1);
    dxf_shader_close(shader);
    options.size = sizeof options;
    assert_int_equal(dxf_shader_create(&options, &shader, NULL), DXF_E_ARGUMENT);
    free(file.data);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_detail_has_every_diagnostic),
        cmocka_unit_test(a_profile_needs_its_own_detail_or_all),
        cmocka_unit_test(an_older_program_gets_all_whatever_its_padding_holds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
