/* The layout table, the reader's limits, and the API under damage and failing allocations. */
#include "support.h"

#include "container/container.h"
#include "rdat/writer.h"

#include <stdlib.h>

static void slots_fit_their_record_and_do_not_overlap(void **state)
{
    (void)state;
    bool used[DXF_RDAT_FIELD_COUNT] = {false};
    for (enum dxf_rdat_part part = 0; part < DXF_PART_COUNT; part++) {
        const struct dxf_rdat_layout *layout = dxf_rdat_layout(part);
        assert_in_range(layout->stride, 0, DXF_RDAT_LONGEST_STRIDE);
        uint16_t kinds_by_bit[DXF_RDAT_LONGEST_STRIDE * 8] = {0};
        for (uint32_t i = 0; i < layout->slot_count; i++) {
            const struct dxf_rdat_slot *slot = &layout->slots[i];
            uint16_t kinds = slot->kinds ? slot->kinds : UINT16_MAX;
            require(slot->offset + dxf_rdat_slot_size(slot) <= layout->stride);
            assert_ptr_equal(dxf_rdat_slot(part, slot->field), slot);
            used[slot->field] = true;
            for (unsigned bit = slot->shift; bit < slot->shift + slot->bits; bit++) {
                assert_int_equal(kinds_by_bit[slot->offset * 8 + bit] & kinds, 0);
                kinds_by_bit[slot->offset * 8 + bit] |= kinds;
            }
        }
    }
    assert_null(memchr(used, false, sizeof used));
}

static enum dxf_status read_functions_of_one_long_name(uint32_t count)
{
    static char name[1 << 16];
    memset(name, 'a', sizeof name - 1);
    struct dxf_arena arena;
    dxf_arena_init(&arena, NULL);
    struct dxf_rdat_writer writer;
    dxf_rdat_writer_init(&writer, &arena, (struct dxf_rdat_dialect){0});
    struct dxf_rdat_draft draft = {.part = DXF_PART_FUNCTIONS};
    dxf_rdat_set(&draft, DXF_RDAT_NAME, dxf_rdat_add_string(&writer, name));
    for (uint32_t i = 0; i < count; i++)
        dxf_rdat_add_record(&writer, &draft);
    struct dxf_rdat rdat;
    struct dxf_error error = {DXF_OK};
    dxf_rdat_read(&arena, dxf_rdat_finish(&writer), &rdat, &error);
    dxf_arena_release(&arena);
    return error.status;
}

static void a_part_that_stands_for_too_much_is_refused(void **state)
{
    (void)state;
    assert_int_equal(read_functions_of_one_long_name(100), DXF_OK);
    assert_int_equal(read_functions_of_one_long_name(10000), DXF_E_DAMAGED);
}

/* Opens, dumps, emits and fixes. Stops when memory runs out, and otherwise returns fix's status. */
static enum dxf_status run_all(struct file file, const struct dxf_allocator *allocator,
                               struct dxf_bytes repaired)
{
    struct dxf_options options = {.size = sizeof options, .allocator = allocator};
    dxf_shader *shader;
    struct dxf_rdat_dump dump;
    struct dxf_bytes rdat;
    struct dxf_fix fix;
    enum dxf_status status = dxf_shader_open(file.data, file.size, &options, &shader, NULL);
    if (status == DXF_OK)
        status = dxf_shader_dump_rdat(shader, &dump, NULL);
    if (status != DXF_E_NO_MEMORY)
        status = dxf_shader_emit_rdat(shader, &rdat, NULL);
    if (status != DXF_E_NO_MEMORY)
        status = dxf_shader_fix(shader, DXF_FIX_SIGN, &fix, NULL);
    if (status == DXF_OK && repaired.data)
        assert_true(dxf_bytes_equal(fix.container, repaired));
    dxf_shader_close(shader);
    return status;
}

static struct dxf_part part_of(struct file file, const char *code)
{
    struct dxf_arena arena;
    struct dxf_container container;
    dxf_arena_init(&arena, NULL);
    require(dxf_container_read(&arena, (struct dxf_bytes){file.data, file.size}, &container, NULL));
    const struct dxf_part *found = dxf_container_part(&container, code);
    require(found);
    struct dxf_part part = *found;
    dxf_arena_release(&arena);
    return part;
}

static const struct sample {
    const char *path, *code;
    bool repairable; /* whatever happens to that part, unless it is refused */
} samples[] = {
    {"tests/data/dxil/1.9.2607/node_output_kinds.dxil", "RDAT", true},
    {"tests/data/dxil/1.9.2607/subobjects_only_all_kinds.dxil", "RDAT", false},
    {"tests/data/rdat/stage_tables.dxil", "RDAT", false},
    {"tests/data/dxil/1.9.2607/view_id_tessellation_and_geometry.1.dxil", "PSV0", false},
    {"tests/data/dxil/1.9.2607/view_id_tessellation_and_geometry.1.dxil", "PSG1", false},
};

static void any_damage_to_a_part_is_repaired_or_refused(void **state)
{
    (void)state;
    for (size_t i = 0; i < DXF_COUNT(samples); i++) {
        struct file good = read_source_file(samples[i].path);
        struct file file = read_source_file(samples[i].path);
        struct dxf_part part = part_of(file, samples[i].code);
        struct dxf_bytes repaired = {samples[i].repairable ? good.data : NULL, good.size};
        for (size_t at = part.offset; at < part.offset + part.data.size; at += 3) {
            file.data[at] ^= at % 2 ? 0xFF : 0x01;
            enum dxf_status status = run_all(file, NULL, repaired);
            assert_true(status == DXF_OK || status == DXF_E_DAMAGED || status == DXF_E_REFUSED);
            file.data[at] = good.data[at];
        }
        free(file.data);
        free(good.data);
    }
}

static void every_failed_allocation_is_reported(void **state)
{
    (void)state;
    for (size_t i = 0; i < DXF_COUNT(samples); i++) {
        struct file file = read_source_file(samples[i].path);
        struct dxf_part part = part_of(file, samples[i].code);
        file.data[part.offset + part.data.size - 4] ^= 1;
        struct counting_allocator counter;
        counting_allocator_init(&counter, 0);
        assert_int_not_equal(run_all(file, &counter.allocator, (struct dxf_bytes){0}),
                             DXF_E_NO_MEMORY);
        for (size_t fail_at = counter.requests; fail_at > 0; fail_at--) {
            counting_allocator_init(&counter, fail_at);
            assert_int_equal(run_all(file, &counter.allocator, (struct dxf_bytes){0}),
                             DXF_E_NO_MEMORY);
            assert_int_equal(counter.live, 0);
        }
        free(file.data);
    }
}

static void bad_calls_are_refused(void **state)
{
    (void)state;
    struct file file = read_source_file(samples[0].path);
    dxf_shader *shader;
    struct dxf_fix fix;
    require(dxf_shader_open(file.data, file.size, NULL, &shader, NULL) == DXF_OK);
    assert_int_equal(dxf_shader_fix(NULL, 0, &fix, NULL), DXF_E_ARGUMENT);
    assert_int_equal(dxf_shader_fix(shader, 2, &fix, NULL), DXF_E_ARGUMENT);
    assert_int_equal(dxf_shader_emit_rdat(shader, NULL, NULL), DXF_E_ARGUMENT);
    assert_int_equal(dxf_shader_dump_rdat(shader, NULL, NULL), DXF_E_ARGUMENT);
    dxf_shader_close(shader);
    free(file.data);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(slots_fit_their_record_and_do_not_overlap),
        cmocka_unit_test(a_part_that_stands_for_too_much_is_refused),
        cmocka_unit_test(any_damage_to_a_part_is_repaired_or_refused),
        cmocka_unit_test(every_failed_allocation_is_reported),
        cmocka_unit_test(bad_calls_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
