/* A lock file: whatever is read must be written, read again, and then compare as equal. */
#include "fuzz.h"

static dxf_baseline *new_baseline(void)
{
    dxf_baseline *baseline;
    FUZZ_REQUIRE(dxf_baseline_create(NULL, &baseline, NULL) == DXF_OK);
    return baseline;
}

/* A lock file is its own seed, and a shader gives the lock of a small pack. */
struct dxf_bytes fuzz_seed(struct dxf_arena *arena, struct dxf_bytes file)
{
    if (dxf_is_lock(file.data, file.size))
        return file;
    struct dxf_writer seed = {.arena = arena};
    dxf_baseline *baseline = new_baseline();
    dxf_shader *shader;
    struct dxf_bytes lock;
    if (dxf_shader_open(file.data, file.size, NULL, &shader, NULL) == DXF_OK &&
        dxf_baseline_add_shader(baseline, "a.pak@1", shader, NULL) == DXF_OK &&
        dxf_baseline_add_shader(baseline, "a.pak@2", shader, NULL) == DXF_OK &&
        dxf_baseline_write_lock(baseline, &lock, NULL) == DXF_OK)
        dxf_writer_bytes(&seed, lock.data, lock.size);
    dxf_shader_close(shader);
    dxf_baseline_close(baseline);
    return dxf_writer_result(&seed);
}

/* How many shaders differ. */
static size_t compare(const dxf_baseline *before, const dxf_baseline *after)
{
    dxf_diff *diff;
    FUZZ_REQUIRE(dxf_diff_open(before, after, DXF_PAIR_SINGLE_FILES, &diff, NULL) == DXF_OK);
    const struct dxf_differences *report = dxf_diff_report(diff);
    size_t count = report->shader_count;
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < report->shaders[i].change_count; j++) {
            const struct dxf_change *change = &report->shaders[i].changes[j];
            FUZZ_REQUIRE(report->groups[change->group->index] == change->group);
            fuzz_touch(change->requirement);
            fuzz_touch(change->rule);
            fuzz_touch(change->scope_display_name);
        }
    }
    dxf_diff_close(diff);
    return count;
}

static void compare_with_another(const dxf_baseline *baseline)
{
    static const char text[] = "dxflags-lock 1\nvalidator 1.8\n"
                               "shader a.pak@1 dxil library\nfeature WaveOps\nfunction f library\n"
                               "shader a.pak@2 dxil pixel\nshader-model 6.3\nend\n";
    dxf_baseline *other = new_baseline();
    FUZZ_REQUIRE(dxf_baseline_read_lock(other, text, sizeof text - 1, NULL) == DXF_OK);
    compare(baseline, other);
    compare(other, baseline);
    dxf_baseline_close(other);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    dxf_baseline *first = new_baseline();
    dxf_baseline *second = new_baseline();
    if (dxf_baseline_read_lock(first, data, size, NULL) == DXF_OK) {
        struct dxf_bytes written;
        FUZZ_REQUIRE(dxf_baseline_write_lock(first, &written, NULL) == DXF_OK);
        FUZZ_REQUIRE(dxf_baseline_read_lock(second, written.data, written.size, NULL) == DXF_OK);
        FUZZ_REQUIRE(compare(first, second) == 0);
        compare_with_another(first);
    }
    dxf_baseline_close(first);
    dxf_baseline_close(second);
    return 0;
}
