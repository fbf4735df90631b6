/* Eight threads share a policy, a baseline and the shaders' bytes, and get what one thread gets.
 * .ci/run also runs this under ThreadSanitizer. */
#include "shader_files.h"

#include <pthread.h>
#include <string.h>

#define THREAD_COUNT 8

struct shared {
    const struct shader_files *files;
    const dxf_policy *policy;
    const dxf_baseline *baseline;
    const dxf_shader *shader;
};

/* cmocka's assertions are for the main thread, so a worker sums up all that it is told. */
struct worker {
    const struct shared *shared;
    uint64_t hash;
    size_t answered;
};

static void mix(struct worker *worker, const void *data, size_t size)
{
    for (size_t i = 0; i < size; i++)
        worker->hash = (worker->hash ^ ((const uint8_t *)data)[i]) * 0x100000001B3;
}

static void mix_text(struct worker *worker, const char *text)
{
    mix(worker, text, text ? strlen(text) : 0);
}

static void mix_report(struct worker *worker, const struct dxf_report *report)
{
    for (size_t i = 0; i < report->diagnostic_count; i++)
        mix_text(worker, report->diagnostics[i].message);
    for (struct dxf_demands demands = {report}; dxf_demands_next(&demands);)
        mix_text(worker, demands.requirement->name);
}

static void mix_causes(struct worker *worker, dxf_shader *shader)
{
    for (struct dxf_demands demands = {dxf_shader_report(shader)}; dxf_demands_next(&demands);) {
        struct dxf_causes causes;
        if (dxf_shader_why(shader, demands.requirement->name, &causes, NULL) == DXF_OK)
            for (size_t i = 0; i < causes.count; i++)
                mix_text(worker, causes.causes[i].what);
    }
}

static void mix_rewrites(struct worker *worker, dxf_shader *shader)
{
    struct dxf_bytes rdat;
    if (dxf_shader_emit_rdat(shader, &rdat, NULL) == DXF_OK)
        mix(worker, rdat.data, rdat.size);
    struct dxf_fix fix;
    if (dxf_shader_fix(shader, 0, &fix, NULL) == DXF_OK)
        mix(worker, &fix.change_count, sizeof fix.change_count);
    struct dxf_trim trim;
    if (dxf_shader_trim(shader, DXF_TRIM_DEAD_CODE, &trim, NULL) == DXF_OK)
        mix(worker, trim.module.data, trim.module.size);
}

static void mix_diff(struct worker *worker, const dxf_baseline *own)
{
    dxf_diff *diff;
    if (dxf_diff_open(worker->shared->baseline, own, DXF_PAIR_BY_NAME, &diff, NULL) != DXF_OK)
        return;
    for (size_t i = 0; i < dxf_diff_report(diff)->group_count; i++)
        mix_text(worker, dxf_diff_report(diff)->groups[i]->example.requirement);
    dxf_diff_close(diff);
}

static void ask_everything(struct worker *worker, struct file file)
{
    struct dxf_options options = {sizeof options, .policy = worker->shared->policy};
    dxf_shader *shader;
    dxf_baseline *own = NULL;
    if (dxf_shader_open(file.data, file.size, &options, &shader, NULL) == DXF_OK &&
        dxf_baseline_create(NULL, &own, NULL) == DXF_OK &&
        dxf_baseline_add_shader(own, "shader", shader, NULL) == DXF_OK) {
        mix_report(worker, dxf_shader_report(shader));
        mix_report(worker, dxf_shader_report(worker->shared->shader));
        mix_causes(worker, shader);
        mix_rewrites(worker, shader);
        mix_diff(worker, own);
        worker->answered++;
    }
    dxf_baseline_close(own);
    dxf_shader_close(shader);
}

static void *work(void *user)
{
    struct worker *worker = user;
    for (size_t i = 0; i < worker->shared->files->count; i++)
        ask_everything(worker, worker->shared->files->at[i]);
    return NULL;
}

static void compare_many_with_one(const struct shared *shared)
{
    struct worker workers[THREAD_COUNT], alone = {shared};
    pthread_t threads[THREAD_COUNT];
    for (size_t i = 0; i < THREAD_COUNT; i++) {
        workers[i] = (struct worker){shared};
        require(pthread_create(&threads[i], NULL, work, &workers[i]) == 0);
    }
    for (size_t i = 0; i < THREAD_COUNT; i++)
        require(pthread_join(threads[i], NULL) == 0);

    /* Last, so that it cannot set anything up for the others. */
    work(&alone);
    assert_int_equal(alone.answered, shared->files->count);
    for (size_t i = 0; i < THREAD_COUNT; i++) {
        assert_int_equal(workers[i].answered, alone.answered);
        assert_int_equal(workers[i].hash, alone.hash);
    }
}

static void threads_agree(void **state)
{
    const struct shader_files *files = *state;
    dxf_policy *policy;
    require(dxf_policy_create(NULL, &policy, NULL) == DXF_OK);
    require(dxf_policy_add_target(policy, "fl12_0+sm6.6", NULL) == DXF_OK);
    require(dxf_policy_add_target(policy, "vulkan1.2", NULL) == DXF_OK);
    dxf_shader *shader;
    require(dxf_shader_open(files->at[0].data, files->at[0].size, NULL, &shader, NULL) == DXF_OK);
    dxf_baseline *baseline;
    require(dxf_baseline_create(NULL, &baseline, NULL) == DXF_OK);
    require(dxf_baseline_add_shader(baseline, "shader", shader, NULL) == DXF_OK);

    compare_many_with_one(&(struct shared){files, policy, baseline, shader});

    dxf_baseline_close(baseline);
    dxf_shader_close(shader);
    dxf_policy_close(policy);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(threads_agree)};
    return cmocka_run_group_tests(tests, read_shader_files, free_shader_files);
}
