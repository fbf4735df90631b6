/* The target file and its waivers. */
#include "base/compiler.h"
#include "judging.h"
#include "target/pattern.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define VERSION1 "tests/data/targets/version1.target"
#define HEADER "dxflags-target 1\n"

static void add_bytes(dxf_policy *policy, const void *text, size_t size)
{
    struct dxf_error error;
    if (dxf_policy_add_target_file(policy, "t", text, size, &error) != DXF_OK)
        fail_msg("%s", error.message);
}

static void add_text(dxf_policy *policy, const char *text)
{
    add_bytes(policy, text, strlen(text));
}

static void assert_means_version1(const void *text, size_t size)
{
    const char *baked = "tools/old bakes/a.h#g_main";
    dxf_policy *policy = new_policy();
    add_bytes(policy, text, size);
    assert_verdict(policy, "a", MODEL(6, 5), PASSES);
    assert_verdict(policy, "a", MODEL(6, 6), FAILS);
    assert_verdict(policy, "a", FEATURE("Doubles"), PASSES);
    assert_verdict(policy, "a", FEATURE("TiledResources"), PASSES);
    assert_verdict(policy, "a", FEATURE("MeshShader"), PASSES);
    assert_verdict(policy, "a", FEATURE("TypedUAVLoadAdditionalFormats"), FAILS);
    assert_verdict(policy, "a", FEATURE("RaytracingTier1_0"), PASSES);
    assert_verdict(policy, "a", FEATURE("RaytracingTier1_1"), FAILS);
    assert_verdict(policy, "a", LANES(64, 64), PASSES);
    assert_verdict(policy, "a", LANES(16, 16), FAILS);
    assert_verdict(policy, "a", SPIRV(5), PASSES);
    assert_verdict(policy, "a", SPIRV(6), FAILS);
    assert_verdict(policy, "a", CAPABILITY("Int64"), PASSES);
    assert_verdict(policy, "a", CAPABILITY("ShaderClockKHR"), PASSES);
    assert_verdict(policy, "a", CAPABILITY("GroupNonUniformBallot"), PASSES);
    assert_verdict(policy, "a", DEVICE_FEATURE("shaderSubgroupExtendedTypes"), FAILS);
    assert_verdict(policy, "out/rt/a", FEATURE("RaytracingTier1_1"), WAIVED);
    assert_verdict(policy, "out/rt/a", FEATURE("RaytracingTier1_2"), FAILS);
    assert_verdict(policy, "out/rt/a", MODEL(6, 6), WAIVED);
    assert_verdict(policy, "out/rt/a", MODEL(6, 7), FAILS);
    assert_verdict(policy, "out/rt/a", CAPABILITY("RayQueryKHR"), WAIVED);
    assert_verdict(policy, "out/rt/a", EXTENSION("SPV_KHR_ray_query"), WAIVED);
    assert_verdict(policy, "out/rt/a", CAPABILITY("RayTracingKHR"), FAILS);
    assert_verdict(policy, NULL, FEATURE("RaytracingTier1_1"), FAILS);
    assert_verdict(policy, baked, LANES(16, 16), WAIVED);
    assert_verdict(policy, baked, CAPABILITY("Float64"), WAIVED);
    assert_verdict(policy, baked, FEATURE("RaytracingTier1_1"), FAILS);
    assert_non_null(dxf_policy_waiver_at(policy, 4));
    assert_null(dxf_policy_waiver_at(policy, 5));
    dxf_policy_close(policy);
}

static void version1_means_the_same_however_it_is_saved(void **state)
{
    (void)state;
    static const struct {
        const char *start, *line_end;
        int (*change_case)(int);
    } forms[] = {
        {"", "\n"},          {"", "\r\n"},         {"", "\r"},          {"\xEF\xBB\xBF", "\r\n"},
        {"\n\n", "\n\n \n"}, {"\t", " \t\r\n   "}, {"", "\n", toupper}, {"", "\n", tolower},
    };
    struct file file = read_source_file(VERSION1);
    char *text = malloc(8 * file.size);
    require(text);
    for (size_t form = 0; form < DXF_COUNT(forms); form++) {
        size_t size = 0;
        for (size_t i = 0; i < file.size; i++) {
            int byte = file.data[i];
            const char *before = i == 0         ? forms[form].start
                                 : byte == '\n' ? forms[form].line_end
                                                : "";
            while (*before)
                text[size++] = *before++;
            if (byte != '\n')
                text[size++] =
                    (char)(forms[form].change_case ? forms[form].change_case(byte) : byte);
        }
        assert_means_version1(text, size);
    }
    free(text);
    free(file.data);
}

static void every_name_of_version1_is_still_known(void **state)
{
    (void)state;
    struct file file = read_source_file("tests/data/targets/version1_names.target");
    dxf_policy *policy = new_policy();
    add_bytes(policy, file.data, file.size);
    assert_verdict(policy, NULL, FEATURE("WorkGraphs"), PASSES);
    assert_verdict(policy, NULL, CAPABILITY("CooperativeMatrixNV"), PASSES);
    dxf_policy_close(policy);
    free(file.data);
}

static void faults_name_the_line_and_add_nothing(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"", "t: the file has no target and no waiver"},
        {HEADER "# nothing", "t: the file has no target and no waiver"},
        {"\nfl12_0", "t:2: a target file starts with the line 'dxflags-target 1'"},
        {"dxflags-target 0", "t:1: a target file starts"},
        {"dxflags-target 2\nnew syntax", "t:1: the file has format version 2"},
        {HEADER "\r\n\r\nWaveOpps", "t:4: 'WaveOpps' is not"},
        {HEADER "waive Doubles in a\nwaive Dubles in b", "did you mean 'Doubles'?"},
        {HEADER "waive RayQuerryKHR in b", "did you mean 'RayQueryKHR'?"},
        {HEADER "waive Doubles", "t:2: write a waiver as"},
        {HEADER "waive Doubles in", "t:2: write a waiver as"},
        {HEADER "waive Doubles in \"a b\"", "without quotes"},
        {HEADER "waive WaveLaneCountMax in a", "waive WaveSize"},
        {HEADER "waive Doubles in a\nshaderInt64", "t: no Vulkan version"},
    };
    dxf_policy *policy = new_policy();
    struct dxf_error error;
    for (size_t i = 0; i < DXF_COUNT(cases); i++) {
        assert_int_equal(
            dxf_policy_add_target_file(policy, "t", cases[i][0], strlen(cases[i][0]), &error),
            DXF_E_ARGUMENT);
        assert_contains(error.message, cases[i][1]);
    }
    dxf_policy_add_target_file(policy, "t", "d\0x\0", 4, &error);
    assert_contains(error.message, "not text in UTF-8");
    assert_null(dxf_policy_waiver_at(policy, 0));
    dxf_policy_close(policy);
}

static void a_waiver_is_for_its_own_target_and_for_denials(void **state)
{
    (void)state;
    dxf_policy *policy = new_policy();
    dxf_policy_deny(policy, "WaveOps", NULL);
    add_text(policy, HEADER "fl12_2 + Doubles\nwaive Doubles, WaveOps in a");
    assert_verdict(policy, "a", FEATURE("WaveOps"), WAIVED);
    assert_verdict(policy, "b", FEATURE("WaveOps"), "feature-denied");
    dxf_policy_add_target(policy, "fl12_2", NULL);
    assert_verdict(policy, "a", FEATURE("Doubles"), FAILS);
    add_text(policy, HEADER "waive Doubles in a");
    assert_verdict(policy, "a", FEATURE("Doubles"), WAIVED);

    struct dxf_requirement doubles = FEATURE("Doubles");
    struct dxf_scope module = {.requirements = &doubles, .requirement_count = 1};
    struct dxf_report report = {.module = &module};
    assert_false(dxf_policy_waiver_is_used(policy, 0, &report, "a"));
    assert_false(dxf_policy_waiver_is_used(policy, 1, &report, "a"));
    assert_true(dxf_policy_waiver_is_used(policy, 2, &report, "a"));
    assert_false(dxf_policy_waiver_is_used(policy, 2, &report, "b"));
    dxf_policy_close(policy);
}

static void a_waiver_covers_what_its_name_would_give_a_target(void **state)
{
    (void)state;
    dxf_policy *policy = new_policy();
    add_text(policy, HEADER "fl11_0, vulkan1.0\n"
                            "waive fl12_2, vulkan1.3 in level\n"
                            "waive RaytracingTier, ShaderModel in any");
    assert_verdict(policy, "level", FEATURE("MeshShader"), WAIVED);
    assert_verdict(policy, "level", FEATURE("Doubles"), FAILS);
    assert_verdict(policy, "level", SPIRV(6), WAIVED);
    assert_verdict(policy, "level", CAPABILITY("DemoteToHelperInvocation"), WAIVED);
    assert_verdict(policy, "level", CAPABILITY("Float64"), FAILS);
    assert_verdict(policy, "any", FEATURE("RaytracingTier1_2"), WAIVED);
    assert_verdict(policy, "any", MODEL(6, 10), WAIVED);
    assert_verdict(policy, "any", FEATURE("WaveOps"), FAILS);
    dxf_policy_close(policy);
}

static void patterns_match_whole_names(void **state)
{
    (void)state;
    static const struct {
        const char *pattern, *path;
        bool matches;
    } cases[] = {
        {"rt/**", "rt/a/b.dxil", true},
        {"rt/**", "C:\\out\\RT\\b.dxil", true},
        {"rt\\", "out/rt/b.dxil", true},
        {"rt/**", "art/b.dxil", false},
        {"rt/**", "rtx/b.dxil", false},
        {"./rt", "./rt//b.dxil", true},
        {"./rt", "out/rt/b.dxil", false},
        {"/out/rt", "/out/rt/b.dxil", true},
        {"*.dxil", "a/b.dxil", true},
        {"*.dxil", "a/b.dxil2", false},
        {"a/*.dxil", "a/b/c.dxil", false},
        {"a/**/c.dxil", "a/c.dxil", true},
        {"a/**/b/c", "a/b/x/b/b/c", true},
        {"a/b", "a/a/b", true},
        {"a/b", "a", false},
        {"b?r", "b\xC3\xA4r", true},
        {"a?b", "a/b", false},
        {"*a*a*a*a*a*a*a*a*a*a*a*a*b", "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa",
         false},
    };
    for (size_t i = 0; i < DXF_COUNT(cases); i++) {
        if (dxf_pattern_matches(cases[i].pattern, cases[i].path) != cases[i].matches)
            fail_msg("%s on %s", cases[i].pattern, cases[i].path);
    }
}

/* Each step is tried again after a failure, as a caller may. */
static size_t set_up_with_failure(struct counting_allocator *counter, struct file file)
{
    const struct dxf_setting setting = {"HighestShaderModel", 0x69};
    size_t failures = 0;
    dxf_policy *policy;
    while (dxf_policy_create(&counter->allocator, &policy, NULL) == DXF_E_NO_MEMORY)
        failures++;
    while (dxf_policy_allow(policy, "digest-missing", NULL) == DXF_E_NO_MEMORY)
        failures++;
    while (dxf_policy_deny(policy, "Int64Ops", NULL) == DXF_E_NO_MEMORY)
        failures++;
    while (dxf_policy_add_target_file(policy, "t", file.data, file.size, NULL) == DXF_E_NO_MEMORY)
        failures++;
    while (dxf_policy_add_target(policy, "fl12_2+sm6.6", NULL) == DXF_E_NO_MEMORY)
        failures++;
    while (dxf_policy_add_device(policy, "device", &setting, 1, NULL) == DXF_E_NO_MEMORY)
        failures++;
    assert_null(dxf_policy_waiver_at(policy, 5));
    assert_string_equal(dxf_policy_waiver_at(policy, 4)->name, "Float64");
    assert_contains(judge(policy, "a", (struct dxf_requirement)FEATURE("Doubles")).message,
                    "target 'fl12_2+sm6.6'");
    dxf_policy_close(policy);
    return failures;
}

static size_t load_with_failure(struct counting_allocator *counter, struct file file)
{
    dxf_policy *policy = new_policy();
    add_text(policy, HEADER "fl12_0 + RaytracingTier1_0\nwaive ShaderModel in a");
    dxf_policy_deny(policy, "RaytracingTier1_0", NULL);
    struct dxf_options options = {sizeof options, &counter->allocator, .policy = policy};
    size_t failures = 0;
    dxf_shader *shader;
    while (dxf_shader_create(&options, &shader, NULL) == DXF_E_NO_MEMORY)
        failures++;
    while (dxf_shader_load(shader, file.data, file.size, "a", NULL) == DXF_E_NO_MEMORY)
        failures++;
    assert_int_equal(dxf_shader_report(shader)->error_count, 2);
    dxf_shader_close(shader);
    dxf_policy_close(policy);
    return failures;
}

static void fail_each_allocation(size_t (*run)(struct counting_allocator *, struct file),
                                 const char *path)
{
    struct file file = read_source_file(path);
    struct counting_allocator counter;
    counting_allocator_init(&counter, 0);
    assert_int_equal(run(&counter, file), 0);
    for (size_t request = counter.requests; request > 0; request--) {
        counting_allocator_init(&counter, request);
        assert_int_equal(run(&counter, file), 1);
        assert_int_equal(counter.live, 0);
    }
    free(file.data);
}

static void any_allocation_may_fail(void **state)
{
    (void)state;
    fail_each_allocation(set_up_with_failure, VERSION1);
    fail_each_allocation(load_with_failure,
                         "tests/data/dxil/1.9.2607-val1.7/quirk_subobject_state_additions.1.dxil");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(version1_means_the_same_however_it_is_saved),
        cmocka_unit_test(every_name_of_version1_is_still_known),
        cmocka_unit_test(faults_name_the_line_and_add_nothing),
        cmocka_unit_test(a_waiver_is_for_its_own_target_and_for_denials),
        cmocka_unit_test(a_waiver_covers_what_its_name_would_give_a_target),
        cmocka_unit_test(patterns_match_whole_names),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
