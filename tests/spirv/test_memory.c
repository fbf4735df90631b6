/* The SPIR-V front end through the API, with each allocation failed in turn. */
#include "support.h"

#include <stdlib.h>

struct job {
    const char *path, *requirement;
    bool is_swapped;
};

static enum dxf_status run(struct file file, const char *requirement,
                           struct counting_allocator *counter)
{
    struct dxf_options options = {.size = sizeof options, .allocator = &counter->allocator};
    dxf_shader *shader;
    struct dxf_causes causes = {0};
    struct dxf_trim trim = {0};
    enum dxf_status status = dxf_shader_open(file.data, file.size, &options, &shader, NULL);
    if (status == DXF_OK)
        status = dxf_shader_why(shader, requirement, &causes, NULL);
    if (status == DXF_OK)
        status = dxf_shader_trim(shader, DXF_TRIM_DEAD_CODE | DXF_TRIM_ADD_MISSING, &trim, NULL);
    if (status == DXF_OK) {
        assert_true(causes.count > 0);
        assert_int_equal(dxf_identify(trim.module.data, trim.module.size), DXF_CONTENT_SPIRV);
    }
    dxf_shader_close(shader);
    assert_int_equal(counter->live, 0);
    return status;
}

static void swap_words(struct file file)
{
    for (size_t at = 0; at < file.size; at++) {
        if (at % 4 >= 2)
            continue;
        uint8_t byte = file.data[at];
        file.data[at] = file.data[at ^ 3];
        file.data[at ^ 3] = byte;
    }
}

static void survives_each_failed_allocation(void **state)
{
    (void)state;
    static const struct job jobs[] = {
        {"samples/spirv/ray_query_held.spv", "SPV_KHR_ray_query", true},
        {"samples/spirv/dead_inputs.spv", "FragmentShadingRateKHR"},
        {"samples/spirv/debug_info.spv", "Float64"},
        {"tests/data/spirv/opaque_store_acceleration_structure.4.spv", "RayTracingKHR"},
        {"tests/data/spirv/opaque_store_runtime_choice.2.spv", "MinLod"},
    };
    for (const struct job *job = jobs; job < jobs + sizeof jobs / sizeof *jobs; job++) {
        struct file file = read_source_file(job->path);
        if (job->is_swapped)
            swap_words(file);
        struct counting_allocator counter;
        counting_allocator_init(&counter, 0);
        assert_int_equal(run(file, job->requirement, &counter), DXF_OK);
        for (size_t fail_at = counter.requests; fail_at > 0; fail_at--) {
            counting_allocator_init(&counter, fail_at);
            assert_int_equal(run(file, job->requirement, &counter), DXF_E_NO_MEMORY);
        }
        free(file.data);
    }
}

static void refuses_bad_calls(void **state)
{
    (void)state;
    struct file file = read_source_file("samples/spirv/ray_query_left.spv");
    dxf_shader *shader;
    struct dxf_trim trim;
    require(dxf_shader_open(file.data, file.size, NULL, &shader, NULL) == DXF_OK);
    assert_int_equal(dxf_shader_trim(NULL, 0, &trim, NULL), DXF_E_ARGUMENT);
    assert_int_equal(dxf_shader_trim(shader, 0, NULL, NULL), DXF_E_ARGUMENT);
    assert_int_equal(dxf_shader_trim(shader, 4, &trim, NULL), DXF_E_ARGUMENT);
    assert_int_equal(dxf_shader_trim(shader, 0, &trim, NULL), DXF_OK);
    assert_int_equal(trim.change_count, 2);
    dxf_shader_close(shader);
    free(file.data);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(survives_each_failed_allocation),
        cmocka_unit_test(refuses_bad_calls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
