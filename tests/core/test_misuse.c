/* The public API in careless hands. */
#include "support.h"

#include <stdlib.h>
#include <string.h>

#define SAMPLE "samples/features/WaveOps.dxil"
#define DIGEST_OFFSET 4
#define DIGEST_SIZE 16

#define assert_refused(call) assert_int_equal(call, DXF_E_ARGUMENT)

static dxf_shader *new_handle(void)
{
    dxf_shader *shader;
    require(dxf_shader_create(NULL, &shader, NULL) == DXF_OK);
    return shader;
}

static enum dxf_digest digest_of(dxf_shader *shader, struct file file)
{
    require(dxf_shader_load(shader, file.data, file.size, NULL, NULL) == DXF_OK);
    return dxf_shader_report(shader)->digest;
}

static void assert_holds_no_shader(dxf_shader *shader)
{
    assert_null(dxf_shader_report(shader));
    assert_null(dxf_shader_pdb_name(shader));
    assert_false(dxf_demands_next(&(struct dxf_demands){dxf_shader_report(shader)}));
    assert_refused(dxf_shader_why(shader, "WaveOps", &(struct dxf_causes){0}, NULL));
    assert_refused(dxf_shader_attach_pdb(shader, "", 0, NULL));
    assert_refused(dxf_shader_dump_rdat(shader, &(struct dxf_rdat_dump){0}, NULL));
    assert_refused(dxf_shader_emit_rdat(shader, &(struct dxf_bytes){0}, NULL));
    assert_refused(dxf_shader_fix(shader, 0, &(struct dxf_fix){0}, NULL));
    assert_refused(dxf_shader_trim(shader, 0, &(struct dxf_trim){0}, NULL));
    assert_refused(dxf_shader_profile(shader, DXF_BASIS_DECLARED, &(struct dxf_profile){0}, NULL));
    assert_refused(dxf_diff_open_shaders(shader, shader, &(dxf_diff *){NULL}, NULL));
}

static void a_handle_with_no_shader_answers_nothing(void **state)
{
    (void)state;
    struct file file = read_source_file(SAMPLE);
    dxf_shader *shader = new_handle();
    assert_holds_no_shader(NULL);
    assert_holds_no_shader(shader);
    const struct dxf_bytes no_shaders[] = {{NULL, 0}, {NULL, 100}, {file.data, 0}, {file.data, 3}};
    for (size_t i = 0; i < sizeof no_shaders / sizeof *no_shaders; i++) {
        assert_int_equal(digest_of(shader, file), DXF_DIGEST_VALID);
        assert_int_equal(
            dxf_shader_load(shader, no_shaders[i].data, no_shaders[i].size, NULL, NULL),
            DXF_E_NOT_SHADER);
        assert_holds_no_shader(shader);
        assert_int_equal(dxf_container_size(no_shaders[i].data, no_shaders[i].size, NULL), 0);
        assert_false(dxf_is_lock(no_shaders[i].data, no_shaders[i].size));
    }
    dxf_shader_close(shader);
    free(file.data);
}

static void a_result_needs_a_place(void **state)
{
    (void)state;
    struct file file = read_source_file(SAMPLE);
    dxf_shader *shader = new_handle();
    digest_of(shader, file);
    assert_refused(dxf_shader_open(file.data, file.size, NULL, NULL, NULL));
    assert_refused(dxf_shader_why(shader, "WaveOps", NULL, NULL));
    assert_refused(dxf_shader_dump_rdat(shader, NULL, NULL));
    assert_refused(dxf_shader_emit_rdat(shader, NULL, NULL));
    assert_refused(dxf_shader_fix(shader, 0, NULL, NULL));
    assert_refused(dxf_shader_trim(shader, 0, NULL, NULL));
    assert_refused(dxf_shader_profile(shader, DXF_BASIS_DECLARED, NULL, NULL));
    assert_refused(dxf_diff_open_shaders(shader, shader, NULL, NULL));
    assert_refused(dxf_policy_create(NULL, NULL, NULL));
    assert_refused(dxf_baseline_create(NULL, NULL, NULL));
    dxf_shader_close(shader);
    free(file.data);
}

static void a_null_policy_or_baseline_is_refused(void **state)
{
    (void)state;
    assert_refused(dxf_policy_allow(NULL, "digest-missing", NULL));
    assert_refused(dxf_policy_deny(NULL, "WaveOps", NULL));
    assert_refused(dxf_policy_add_target(NULL, "fl12_0", NULL));
    assert_refused(dxf_policy_add_target_file(NULL, "name", "", 0, NULL));
    assert_refused(dxf_policy_add_device(NULL, "name", NULL, 0, NULL));
    assert_refused(dxf_baseline_add_shader(NULL, "name", NULL, NULL));
    assert_refused(dxf_baseline_add(NULL, "name", NULL, &(struct dxf_profile){0}, NULL));
    assert_refused(dxf_baseline_read_lock(NULL, "", 0, NULL));
    assert_refused(dxf_baseline_write_lock(NULL, &(struct dxf_bytes){0}, NULL));
    assert_refused(dxf_diff_open(NULL, NULL, DXF_PAIR_BY_NAME, &(dxf_diff *){NULL}, NULL));
    assert_null(dxf_diff_report(NULL));
}

static void a_null_name_finds_nothing(void **state)
{
    (void)state;
    assert_null(dxf_feature_find(NULL));
    assert_null(dxf_rule_find(NULL));
    assert_null(dxf_release_find(NULL));
    assert_null(dxf_diagnostic_find(NULL));
    assert_null(dxf_requirement_name(NULL));
    assert_null(dxf_suggest(NULL, DXF_NAMES_RULES));
}

static void an_allocator_needs_both_functions(void **state)
{
    (void)state;
    struct counting_allocator counter;
    counting_allocator_init(&counter, 0);
    struct dxf_allocator halves[] = {counter.allocator, counter.allocator};
    halves[0].allocate = NULL;
    halves[1].release = NULL;
    for (size_t i = 0; i < 2; i++) {
        struct dxf_options options = {sizeof options, &halves[i]};
        assert_refused(dxf_shader_create(&options, &(dxf_shader *){NULL}, NULL));
        assert_refused(dxf_policy_create(&halves[i], &(dxf_policy *){NULL}, NULL));
        assert_refused(dxf_baseline_create(&halves[i], &(dxf_baseline *){NULL}, NULL));
    }
}

static void another_shader_in_a_foreseen_buffer_is_hashed_anew(void **state)
{
    (void)state;
    struct file file = read_source_file(SAMPLE);
    dxf_shader *shader = new_handle();
    assert_int_equal(dxf_shader_foresee(shader, &(struct dxf_bytes){file.data, file.size}, 1), 1);
    memset(file.data + DIGEST_OFFSET, 0, DIGEST_SIZE);
    assert_int_equal(digest_of(shader, file), DXF_DIGEST_ZERO);
    dxf_shader_close(shader);
    free(file.data);
}

static void an_empty_list_ends_what_was_foreseen(void **state)
{
    (void)state;
    struct file file = read_source_file(SAMPLE);
    dxf_shader *shader = new_handle();
    assert_int_equal(dxf_shader_foresee(shader, &(struct dxf_bytes){file.data, file.size}, 1), 1);
    assert_int_equal(dxf_shader_foresee(shader, NULL, 0), 0);
    file.data[file.size - 1] ^= 1;
    assert_int_equal(digest_of(shader, file), DXF_DIGEST_STALE);
    dxf_shader_close(shader);
    free(file.data);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_handle_with_no_shader_answers_nothing),
        cmocka_unit_test(a_result_needs_a_place),
        cmocka_unit_test(a_null_policy_or_baseline_is_refused),
        cmocka_unit_test(a_null_name_finds_nothing),
        cmocka_unit_test(an_allocator_needs_both_functions),
        cmocka_unit_test(another_shader_in_a_foreseen_buffer_is_hashed_anew),
        cmocka_unit_test(an_empty_list_ends_what_was_foreseen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
