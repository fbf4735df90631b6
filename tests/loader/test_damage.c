/* The public API when a container is cut short or changed, and when memory runs out. */
#include "support.h"

#include "container/container.h"
#include "loader/loader.h"
#include "loader/reply.h"

#include <stdlib.h>

static const struct sample {
    const char *path, *requirement;
} samples[] = {
    {"samples/debug/call_chain.dxil", "WaveOps"},
    {"samples/features/AtomicInt64OnTypedResource.dxil", "AtomicInt64OnTypedResource"},
    {"samples/features/WorkGraphs.dxil", "WorkGraphs"},
    {"samples/validator-1.7/state_additions.dxil", "RaytracingTier1_1"},
    {"tests/data/own/loader/inlined.dxil", "11_1_DoubleExtensions"},
    {"tests/data/wrong/lib_stage_masks.missing-WaveOps.dxil", "WaveOps"},
};

static void every_truncation_is_an_error(void **state)
{
    (void)state;
    for (size_t i = 0; i < DXF_COUNT(samples); i++) {
        struct file file = read_source_file(samples[i].path);
        for (size_t size = 1; size < file.size; size++) {
            uint8_t *cut = malloc(size);
            require(cut);
            dxf_shader *shader;
            if (dxf_shader_open(memcpy(cut, file.data, size), size, NULL, &shader, NULL) == DXF_OK)
                assert_true(dxf_shader_report(shader)->damaged &&
                            dxf_shader_report(shader)->error_count);
            else
                assert_true(size < strlen(DXF_CONTAINER_MAGIC));
            dxf_shader_close(shader);
            free(cut);
        }
        free(file.data);
    }
}

static void *allocate_little(void *user, size_t size)
{
    size_t *left = user;
    assert_in_range(size, 0, *left);
    *left -= size;
    return malloc(size);
}

static void release(void *user, void *memory)
{
    (void)user;
    free(memory);
}

static void any_changed_byte_gets_an_answer_in_little_memory(void **state)
{
    (void)state;
    size_t left;
    struct dxf_allocator allocator = {allocate_little, release, &left};
    struct dxf_options options = {.size = sizeof options, .allocator = &allocator};
    struct file file = read_source_file("samples/validator-1.7/state_additions.dxil");
    for (size_t offset = DXF_CONTAINER_HASHED_OFFSET; offset < file.size; offset++) {
        left = (size_t)4 << 20;
        file.data[offset] ^= 0xFF;
        dxf_container_sign(file.data, file.size, DXF_MD5_RETAIL_DIGEST);
        dxf_shader *shader;
        assert_int_equal(dxf_shader_open(file.data, file.size, &options, &shader, NULL), DXF_OK);
        const struct dxf_report *report = dxf_shader_report(shader);
        assert_true(report->error_count || report->module->needed);
        dxf_shader_close(shader);
        file.data[offset] ^= 0xFF;
    }
    free(file.data);
}

/* Stands in for dxflags-llvm. `user` is an arena. */
static bool reply_from_stream(void *user, struct dxf_bytes bitcode, struct dxf_bytes *reply,
                              struct dxf_error *error)
{
    struct dxf_ir ir;
    require(dxf_stream_read(user, NULL, bitcode, false, &ir, error));
    *reply = dxf_reply_write(user, &ir);
    return true;
}

/* False once `fail_at` is past the last allocation. */
static bool fails_cleanly(struct file file, const char *requirement, size_t fail_at)
{
    struct counting_allocator counter;
    counting_allocator_init(&counter, fail_at);
    struct dxf_arena replies;
    dxf_arena_init(&replies, NULL);
    struct dxf_options options = {.size = sizeof options,
                                  .allocator = &counter.allocator,
                                  .reader = DXF_READER_BOTH,
                                  .read_bitcode = reply_from_stream,
                                  .user = &replies};
    dxf_shader *shader;
    struct dxf_causes causes = {0};
    enum dxf_status status = dxf_shader_open(file.data, file.size, &options, &shader, NULL);
    if (status == DXF_OK)
        status = dxf_shader_why(shader, requirement, &causes, NULL);
    dxf_shader_close(shader);
    dxf_arena_release(&replies);

    bool was_refused = counter.requests >= fail_at;
    assert_int_equal(status, was_refused ? DXF_E_NO_MEMORY : DXF_OK);
    assert_int_equal(causes.count == 0, was_refused);
    assert_int_equal(counter.live, 0);
    return was_refused;
}

static void each_allocation_may_fail(void **state)
{
    (void)state;
    for (size_t i = 0; i < DXF_COUNT(samples); i++) {
        struct file file = read_source_file(samples[i].path);
        size_t fail_at = 1;
        while (fails_cleanly(file, samples[i].requirement, fail_at))
            fail_at++;
        assert_true(fail_at > 100); /* the arena is the one that does not pool */
        free(file.data);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_truncation_is_an_error),
        cmocka_unit_test(any_changed_byte_gets_an_answer_in_little_memory),
        cmocka_unit_test(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
