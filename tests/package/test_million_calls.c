/* All memory comes from the caller's allocator, as test_symbols.py shows, so counting there is
 * enough to find a leak. */
#include "shader_files.h"

#define CALL_COUNT 1000000

/* One call in eight gets a file that is cut short, to take the paths of failure too. */
static struct file input_of(const struct shader_files *files, size_t call)
{
    struct file file = files->at[call % files->count];
    if (call / files->count % 8 == 7)
        file.size = call % file.size;
    return file;
}

static void closing_returns_everything(void **state)
{
    struct counting_allocator counter;
    counting_allocator_init(&counter, 0);
    struct dxf_options options = {sizeof options, &counter.allocator};
    for (size_t call = 0; call < CALL_COUNT; call++) {
        struct file file = input_of(*state, call);
        dxf_shader *shader;
        enum dxf_status status = dxf_shader_open(file.data, file.size, &options, &shader, NULL);
        require(status == DXF_OK || status == DXF_E_NOT_SHADER);
        dxf_shader_close(shader);
        require(counter.live == 0);
    }
    assert_true(counter.requests >= CALL_COUNT);
}

static void a_reused_handle_does_not_grow(void **state)
{
    const struct shader_files *files = *state;
    struct counting_allocator counter;
    counting_allocator_init(&counter, 0);
    dxf_shader *shader;
    struct dxf_options options = {sizeof options, &counter.allocator};
    require(dxf_shader_create(&options, &shader, NULL) == DXF_OK);
    require(dxf_shader_load(shader, files->at[0].data, files->at[0].size, NULL, NULL) == DXF_OK);
    size_t at_first = counter.live;
    for (size_t call = 0; call < 8 * files->count; call++) {
        struct file file = input_of(files, call);
        dxf_shader_load(shader, file.data, file.size, NULL, NULL);
    }
    require(dxf_shader_load(shader, files->at[0].data, files->at[0].size, NULL, NULL) == DXF_OK);
    assert_int_equal(counter.live, at_first);
    dxf_shader_close(shader);
    assert_int_equal(counter.live, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(closing_returns_everything),
                                       cmocka_unit_test(a_reused_handle_does_not_grow)};
    return cmocka_run_group_tests(tests, read_shader_files, free_shader_files);
}
