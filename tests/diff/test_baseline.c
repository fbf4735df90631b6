/* Lock files in memory, and the API around them. */
#include "base/compiler.h"
#include "baselines.h"

#include <stdlib.h>

#define FROZEN_LOCK "tests/data/locks/version-1.lock"
#define CLAMP_AT(validator) "tests/data/dxil/1.9.2607-val" validator "/quirk_lod_clamp.1.dxil"
#define LIBRARY "tests/data/dxil/1.9.2607-val1.7/quirk_subobject_state_additions.1.dxil"

static void bad_lines_are_named(void **state)
{
    (void)state;
    static const char *const rows[][2] = {
        {"shader", "line 2: expected the shader's name"},
        {"shader a", "line 2: expected a format such as dxil or spirv"},
        {"shader a%2 dxil", "line 2: a word holds a NUL, or a % without two hex digits after it"},
        {"shader a%00 dxil", "line 2: a word holds a NUL, or a % without two hex digits after it"},
        {"shader \"a dxil", "line 2: a quote is not closed"},
        {"shader a dxil pixel more", "line 2: unexpected 'more'"},
        {"\r\n# note\rfeature WaveOps", "line 4: unexpected 'feature'"},
        {"validator 8", "line 2: expected a validator version such as 1.8"},
        {"shader a dxil\nfeature", "line 3: expected a name"},
        {"shader a dxil\nfeature X 2", "line 3: '2' is no value for X"},
        {"shader a dxil\nfeature X 1/1", "line 3: '1/1' is no value for X"},
        {"shader a dxil\nfeature X 1 rule", "line 3: unexpected 'rule'"},
        {"shader a dxil\nshader-model 6.16", "line 3: '6.16' is no value for ShaderModel"},
        {"shader a dxil\nbarred-stages 0x100000000",
         "line 3: '0x100000000' is no value for Stages"},
        {"shader a dxil\nfunction f", "line 3: expected a stage or a kind of subobject"},
        {"shader a dxil\ncolour red", "line 3: unexpected 'colour'"},
        {"end\nshader a dxil", "line 3: unexpected 'shader'"},
        {"shader a dxil\n<<<<<<< HEAD",
         "line 3: a merge conflict is not resolved; run `dxflags lock` again"},
    };
    for (size_t i = 0; i < DXF_COUNT(rows); i++) {
        dxf_baseline *baseline;
        struct dxf_error error;
        assert_int_equal(read_lock_body(rows[i][0], &baseline, &error), DXF_E_DAMAGED);
        assert_string_equal(error.message, rows[i][1]);
        /* Half a baseline must not pass for a whole one. */
        dxf_diff *diff;
        assert_int_equal(dxf_diff_open(baseline, baseline, DXF_PAIR_BY_NAME, &diff, NULL),
                         DXF_E_DAMAGED);
        dxf_baseline_close(baseline);
    }
}

static enum dxf_status status_of_reading(const void *text, size_t size, struct dxf_error *error)
{
    dxf_baseline *baseline;
    require(dxf_baseline_create(NULL, &baseline, NULL) == DXF_OK);
    enum dxf_status status = dxf_baseline_read_lock(baseline, text, size, error);
    dxf_baseline_close(baseline);
    return status;
}

static void a_newer_version_is_refused(void **state)
{
    (void)state;
    static const char text[] = "\xEF\xBB\xBF\r\ndxflags-lock 2 with more words\r\n";
    struct dxf_error error;
    assert_true(dxf_is_lock(text, sizeof text - 1));
    assert_false(dxf_is_lock("dxflags-locker", 14));
    assert_int_equal(status_of_reading(text, sizeof text - 1, &error), DXF_E_REFUSED);
    assert_non_null(strstr(error.message, "version 2 is newer than version 1"));
}

static void every_truncation_is_refused(void **state)
{
    (void)state;
    struct file lock = read_source_file(FROZEN_LOCK);
    assert_int_equal(status_of_reading(lock.data, lock.size, NULL), DXF_OK);
    for (size_t size = 0; size < lock.size - strlen("\n"); size++)
        assert_int_equal(status_of_reading(lock.data, size, NULL), DXF_E_DAMAGED);
    free(lock.data);
}

/* If this fails, the format has changed: give it a new version, and keep reading this file. */
static void version_1_is_written_as_it_was(void **state)
{
    (void)state;
    struct file lock = read_source_file(FROZEN_LOCK);
    dxf_baseline *baseline;
    struct dxf_bytes written;
    require(dxf_baseline_create(NULL, &baseline, NULL) == DXF_OK);
    assert_int_equal(dxf_baseline_read_lock(baseline, lock.data, lock.size, NULL), DXF_OK);
    require(dxf_baseline_write_lock(baseline, &written, NULL) == DXF_OK);
    assert_int_equal(written.size, lock.size);
    assert_memory_equal(written.data, lock.data, lock.size);
    dxf_baseline_close(baseline);
    free(lock.data);
}

static void any_name_comes_back(void **state)
{
    (void)state;
    char every_byte[256] = {0};
    for (size_t i = 0; i < 255; i++)
        every_byte[i] = (char)(i + 1);
    const char *const names[] = {"", every_byte, " ", "\"", "#", "%", "%41", "end"};
    dxf_baseline *sides[3];
    for (size_t i = 0; i < DXF_COUNT(sides); i++)
        require(dxf_baseline_create(NULL, &sides[i], NULL) == DXF_OK);
    for (size_t i = 0; i < DXF_COUNT(names); i++)
        dxf_baseline_add(sides[0], names[i], NULL, &(struct dxf_profile){"dxbc\n"}, NULL);
    struct dxf_bytes lock;
    require(dxf_baseline_write_lock(sides[0], &lock, NULL) == DXF_OK);
    for (size_t i = 0; i < lock.size; i++)
        assert_true(lock.data[i] == '\n' || (lock.data[i] >= ' ' && lock.data[i] <= '~'));
    assert_int_equal(dxf_baseline_read_lock(sides[1], lock.data, lock.size, NULL), DXF_OK);

    dxf_diff *diff;
    require(dxf_diff_open(sides[1], sides[2], DXF_PAIR_BY_NAME, &diff, NULL) == DXF_OK);
    require(dxf_diff_report(diff)->removed_count == DXF_COUNT(names));
    for (size_t i = 0; i < DXF_COUNT(names); i++)
        assert_string_equal(dxf_diff_report(diff)->shaders[i].old_path, names[i]);
    dxf_diff_close(diff);
    for (size_t i = 0; i < DXF_COUNT(sides); i++)
        dxf_baseline_close(sides[i]);
}

static void a_damaged_shader_is_never_locked(void **state)
{
    (void)state;
    struct file file = read_source_file(CLAMP_AT("1.7"));
    dxf_shader *shader;
    dxf_baseline *baseline;
    struct dxf_bytes lock;
    struct dxf_error error;
    require(dxf_shader_open(file.data, file.size / 2, NULL, &shader, NULL) == DXF_OK);
    require(dxf_baseline_create(NULL, &baseline, NULL) == DXF_OK);
    assert_int_equal(dxf_baseline_add_shader(baseline, "half.dxil", shader, NULL), DXF_OK);
    assert_int_equal(dxf_baseline_write_lock(baseline, &lock, &error), DXF_E_REFUSED);
    assert_non_null(strstr(error.message, "half.dxil: "));
    dxf_baseline_close(baseline);
    dxf_shader_close(shader);
    free(file.data);
}

static void skipping_advice_leaves_the_profile_alone(void **state)
{
    (void)state;
    struct file file = read_source_file(LIBRARY);
    dxf_shader *shaders[2];
    struct dxf_profile profiles[2];
    for (size_t skip = 0; skip < 2; skip++) {
        struct dxf_options options = {sizeof options, .skip_advice = skip};
        require(dxf_shader_open(file.data, file.size, &options, &shaders[skip], NULL) == DXF_OK);
        assert_int_equal(dxf_shader_report(shaders[skip])->warning_count == 0, skip);
        require(dxf_shader_profile(shaders[skip], DXF_BASIS_DECLARED, &profiles[skip], NULL) ==
                DXF_OK);
    }
    assert_string_equal(profiles[0].text, profiles[1].text);
    dxf_shader_close(shaders[0]);
    dxf_shader_close(shaders[1]);
    free(file.data);
}

static void bad_calls_are_errors(void **state)
{
    (void)state;
    dxf_baseline *baseline;
    dxf_diff *diff;
    struct dxf_profile profile = {0};
    assert_int_equal(dxf_baseline_create(NULL, NULL, NULL), DXF_E_ARGUMENT);
    require(dxf_baseline_create(NULL, &baseline, NULL) == DXF_OK);
    assert_int_equal(dxf_baseline_write_lock(baseline, NULL, NULL), DXF_E_ARGUMENT);
    assert_int_equal(dxf_baseline_read_lock(NULL, "", 0, NULL), DXF_E_ARGUMENT);
    assert_int_equal(dxf_diff_open(baseline, NULL, DXF_PAIR_BY_NAME, &diff, NULL), DXF_E_ARGUMENT);
    assert_int_equal(dxf_diff_open_shaders(NULL, NULL, &diff, NULL), DXF_E_ARGUMENT);
    assert_int_equal(dxf_shader_profile(NULL, DXF_BASIS_DECLARED, &profile, NULL), DXF_E_ARGUMENT);
    assert_int_equal(dxf_baseline_add(baseline, "a", NULL, &profile, NULL), DXF_E_ARGUMENT);
    dxf_baseline_close(baseline);
}

struct job {
    struct file old_file, new_file, library, lock;
    struct counting_allocator counter;
};

static enum dxf_status diff_two_shaders(struct job *job)
{
    struct dxf_options options = {sizeof options, &job->counter.allocator};
    dxf_shader *before = NULL;
    dxf_shader *after = NULL;
    dxf_diff *diff = NULL;
    enum dxf_status status =
        dxf_shader_open(job->old_file.data, job->old_file.size, &options, &before, NULL);
    if (status == DXF_OK)
        status = dxf_shader_open(job->new_file.data, job->new_file.size, &options, &after, NULL);
    if (status == DXF_OK)
        status = dxf_diff_open_shaders(before, after, &diff, NULL);
    dxf_shader_close(before);
    dxf_shader_close(after);
    if (status == DXF_OK) {
        const struct dxf_differences *report = dxf_diff_report(diff);
        require(report->shader_count == 1 && report->shaders[0].change_count == 1);
        assert_string_equal(report->shaders[0].changes[0].rule, "lod-clamp-not-tiled");
    }
    dxf_diff_close(diff);
    return status;
}

/* A pack of two libraries against the frozen lock, whose pack holds one like them. */
static enum dxf_status diff_lock_and_pack(struct job *job)
{
    struct dxf_options options = {sizeof options, &job->counter.allocator};
    dxf_shader *shader = NULL;
    dxf_baseline *sides[2] = {NULL};
    dxf_diff *diff = NULL;
    struct dxf_bytes written;
    struct dxf_error error;
    if (dxf_shader_open(job->library.data, job->library.size, &options, &shader, &error) ==
            DXF_OK &&
        dxf_baseline_create(options.allocator, &sides[0], &error) == DXF_OK &&
        dxf_baseline_create(options.allocator, &sides[1], &error) == DXF_OK &&
        dxf_baseline_read_lock(sides[0], job->lock.data, job->lock.size, &error) == DXF_OK &&
        dxf_baseline_add_shader(sides[1], "game.pak@1", shader, &error) == DXF_OK &&
        dxf_baseline_add_shader(sides[1], "game.pak@2", shader, &error) == DXF_OK &&
        dxf_baseline_write_lock(sides[1], &written, &error) == DXF_OK &&
        dxf_diff_open(sides[0], sides[1], DXF_PAIR_BY_NAME, &diff, &error) == DXF_OK) {
        assert_int_equal(dxf_diff_report(diff)->changed_count, 1);
        assert_int_equal(dxf_diff_report(diff)->added_count, 1);
    }
    dxf_diff_close(diff);
    dxf_baseline_close(sides[0]);
    dxf_baseline_close(sides[1]);
    dxf_shader_close(shader);
    return error.status;
}

static void each_allocation_may_fail(void **state)
{
    (void)state;
    enum dxf_status (*const runs[])(struct job *) = {diff_two_shaders, diff_lock_and_pack};
    struct job job = {read_source_file(CLAMP_AT("1.7")), read_source_file(CLAMP_AT("1.8")),
                      read_source_file(LIBRARY), read_source_file(FROZEN_LOCK)};
    for (size_t i = 0; i < DXF_COUNT(runs); i++) {
        counting_allocator_init(&job.counter, 0);
        assert_int_equal(runs[i](&job), DXF_OK);
        assert_int_equal(job.counter.live, 0);
        for (size_t fail_at = job.counter.requests; fail_at > 0; fail_at--) {
            counting_allocator_init(&job.counter, fail_at);
            assert_int_equal(runs[i](&job), DXF_E_NO_MEMORY);
            assert_int_equal(job.counter.live, 0);
        }
    }
    free(job.old_file.data);
    free(job.new_file.data);
    free(job.library.data);
    free(job.lock.data);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_lines_are_named),
        cmocka_unit_test(a_newer_version_is_refused),
        cmocka_unit_test(every_truncation_is_refused),
        cmocka_unit_test(version_1_is_written_as_it_was),
        cmocka_unit_test(any_name_comes_back),
        cmocka_unit_test(a_damaged_shader_is_never_locked),
        cmocka_unit_test(skipping_advice_leaves_the_profile_alone),
        cmocka_unit_test(bad_calls_are_errors),
        cmocka_unit_test(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
