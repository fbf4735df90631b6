/* The IR of compiled shaders: what the stream reader puts in it, its reply form, and comparing. */
#include "support.h"

#include "container/container.h"
#include "ir/validate.h"
#include "loader/loader.h"
#include "loader/memo.h"
#include "loader/reply.h"

#include <stdlib.h>

#define CALL_CHAIN "samples/debug/call_chain.dxil"
#define INLINED "tests/data/own/loader/inlined.dxil"

static struct dxf_arena arena;
static struct dxf_memo memo;

static struct dxf_bytes bitcode_of(const char *path, const char *code)
{
    struct file file = read_source_file(path);
    uint8_t *copy = DXF_NEW(&arena, uint8_t, file.size);
    require(copy);
    memcpy(copy, file.data, file.size);
    free(file.data);
    struct dxf_container container;
    struct dxf_program program;
    require(dxf_container_read(&arena, (struct dxf_bytes){copy, file.size}, &container, NULL));
    require(dxf_program_read(dxf_container_part(&container, code), &program, NULL));
    return program.bitcode;
}

static struct dxf_ir read_ir(const char *path, const char *code, bool with_locations)
{
    struct dxf_ir ir;
    require(dxf_stream_read(&arena, &memo, bitcode_of(path, code), with_locations, &ir, NULL));
    assert_null(dxf_ir_fault(&arena, &ir));
    return ir;
}

static void debug_calls_are_left_out(void **state)
{
    (void)state;
    static const uint8_t level6[] = {DXF_IR_CALL, DXF_IR_COMPUTE, DXF_IR_COMPUTE, DXF_IR_COMPUTE,
                                     DXF_IR_RETURN};
    static const uint32_t columns[] = {66, 66, 76, 57, 43};
    struct dxf_ir ir = read_ir(CALL_CHAIN, "ILDB", true);
    const struct dxf_ir_function *function = &ir.functions.at[2];
    assert_string_equal(dxf_ir_string(&ir, function->name), "\1?level6@@YAMM@Z");
    assert_int_equal(function->instructions.count, DXF_COUNT(level6));
    for (uint32_t i = 0; i < DXF_COUNT(level6); i++) {
        uint32_t index = function->instructions.first + i;
        assert_int_equal(ir.instructions.at[index].opcode, level6[i]);
        assert_int_equal(ir.locations.at[ir.instruction_locations.at[index]].column, columns[i]);
    }
    ir = read_ir(CALL_CHAIN, "ILDB", false);
    assert_int_equal(ir.locations.count + ir.instruction_locations.count, 0);
}

static void a_location_leads_out_through_inlined_calls(void **state)
{
    (void)state;
    static const struct {
        const char *file, *function;
        uint32_t line;
    } expected[] = {
        {"./inner.hlsli", "inner", 3}, {"inlined.hlsl", "outer", 9}, {"inlined.hlsl", "main", 17}};
    struct dxf_ir ir = read_ir(INLINED, "ILDB", true);
    uint32_t division = 0;
    while (division < ir.instructions.count && ir.instructions.at[division].opcode != DXF_IR_FDIV)
        division++;
    require(division < ir.instructions.count);
    uint32_t index = ir.instruction_locations.at[division];
    for (size_t i = 0; i < DXF_COUNT(expected); i++) {
        require(index != DXF_NONE);
        const struct dxf_ir_location *location = &ir.locations.at[index];
        assert_string_equal(dxf_ir_string(&ir, location->file), expected[i].file);
        assert_string_equal(dxf_ir_string(&ir, location->function), expected[i].function);
        assert_int_equal(location->line, expected[i].line);
        index = location->inlined_at;
    }
    assert_int_equal(index, DXF_NONE);
}

static void assert_cuts_are_damage(struct dxf_bytes whole, bool is_reply)
{
    for (size_t size = 0; size < whole.size; size++) {
        struct dxf_arena scratch;
        dxf_arena_init(&scratch, NULL);
        uint8_t *cut = DXF_NEW(&scratch, uint8_t, size);
        require(cut);
        struct dxf_bytes bytes = {memcpy(cut, whole.data, size), size};
        struct dxf_ir ir;
        struct dxf_error error = {DXF_OK};
        assert_false(is_reply ? dxf_reply_read(&scratch, bytes, &ir, &error)
                              : dxf_stream_read(&scratch, &memo, bytes, false, &ir, &error));
        assert_int_equal(error.status, DXF_E_DAMAGED);
        dxf_arena_release(&scratch);
    }
}

static void bitcode_cut_short_is_an_error(void **state)
{
    (void)state;
    assert_cuts_are_damage(bitcode_of(CALL_CHAIN, "DXIL"), false);
}

/* The memo holds what the flips before left in it. */
static void assert_flips_read_alike(struct dxf_bytes bitcode, size_t first_byte)
{
    uint8_t *copy = DXF_NEW(&arena, uint8_t, bitcode.size);
    require(copy);
    struct dxf_bytes flipped = {memcpy(copy, bitcode.data, bitcode.size), bitcode.size};
    struct dxf_arena scratch;
    dxf_arena_init(&scratch, NULL);
    for (size_t bit = first_byte * 8; bit < bitcode.size * 8; bit++) {
        copy[bit / 8] ^= (uint8_t)(1 << bit % 8);
        struct dxf_ir quick, slow;
        struct dxf_error quick_error = {DXF_OK}, slow_error = {DXF_OK};
        bool was_read = dxf_stream_read(&scratch, &memo, flipped, false, &quick, &quick_error);
        dxf_stream_read(&scratch, NULL, flipped, false, &slow, &slow_error);
        assert_string_equal(quick_error.message, slow_error.message);
        assert_null(was_read ? dxf_ir_difference(&scratch, &quick, &slow) : NULL);
        assert_int_equal(quick.instructions.count, slow.instructions.count);
        copy[bit / 8] = bitcode.data[bit / 8];
        dxf_arena_reset(&scratch);
    }
    dxf_arena_release(&scratch);
}

static void the_memo_and_the_shortcuts_change_nothing_whichever_bit_flips(void **state)
{
    (void)state;
    const size_t last_bodies = 200;
    struct dxf_bytes with_debug_calls = bitcode_of(CALL_CHAIN, "ILDB");
    assert_flips_read_alike(bitcode_of("samples/features/Doubles.dxil", "DXIL"), 0);
    assert_flips_read_alike(with_debug_calls, with_debug_calls.size - last_bodies);
}

static void a_reply_gives_back_the_module(void **state)
{
    (void)state;
    struct dxf_ir sent = read_ir(INLINED, "DXIL", false), received;
    struct dxf_bytes reply = dxf_reply_write(&arena, &sent);
    require(dxf_reply_read(&arena, reply, &received, NULL));
    assert_null(dxf_ir_difference(&arena, &sent, &received));
    assert_cuts_are_damage(reply, true);
}

/* Asserts that `judgement` has words for the IR while `place` is changed, and puts it back. */
#define ASSERT_NOTICED(judgement, place, changed)                                                  \
    do {                                                                                           \
        uint8_t before[sizeof(place)];                                                             \
        memcpy(before, &(place), sizeof before);                                                   \
        (place) = (changed);                                                                       \
        assert_non_null(judgement);                                                                \
        memcpy(&(place), before, sizeof before);                                                   \
        assert_null(judgement);                                                                    \
    } while (0)

static void each_broken_invariant_is_found(void **state)
{
    (void)state;
    struct dxf_ir ir = read_ir(CALL_CHAIN, "ILDB", true);
#define BREAK(place, changed) ASSERT_NOTICED(dxf_ir_fault(&arena, &ir), place, changed)
    BREAK(ir.strings.at[ir.strings.count - 1], 'x');
    BREAK(ir.values.at[0].type, ir.types.count);
    BREAK(ir.values.at[0].index, ir.functions.count);
    BREAK(ir.functions.at[0].name, ir.strings.count);
    BREAK(ir.functions.at[1].blocks.first, 0);
    BREAK(ir.blocks.at[0].instructions.count, 0);
    BREAK(ir.instructions.at[0].operands.count, 0);
    BREAK(ir.instructions.at[0].opcode, DXF_IR_RETURN + 1);
    BREAK(ir.named_nodes.at[0].nodes.first, ir.references.count);
    BREAK(ir.locations.at[0].inlined_at, 0);
    BREAK(ir.instruction_locations.at[0], ir.locations.count);
    /* The first function's result and argument, used by the second. */
    uint32_t *in_second = &ir.references.at[ir.instructions.at[2].operands.first];
    BREAK(*in_second, dxf_ir_part(&ir, ir.instructions.at[1].operands, 0));
    BREAK(*in_second, dxf_ir_part(&ir, ir.instructions.at[0].operands, 1));
    for (uint32_t i = 0; i < ir.types.count; i++) {
        if (ir.types.at[i].kind == DXF_TYPE_FUNCTION)
            BREAK(ir.references.at[ir.types.at[i].parts.first], i);
    }
}

static void each_difference_is_found(void **state)
{
    (void)state;
    struct dxf_ir kept = read_ir(INLINED, "DXIL", false), ir = read_ir(INLINED, "DXIL", false);
#define CHANGE(place, changed) ASSERT_NOTICED(dxf_ir_difference(&arena, &kept, &ir), place, changed)
    uint32_t main_function = ir.globals.count; /* its value follows theirs */
    CHANGE(ir.data_layout, 0);
    CHANGE(ir.functions.at[0].is_external, false);
    CHANGE(ir.functions.at[1].name, 0);
    CHANGE(ir.globals.at[0].address_space, 1);
    CHANGE(ir.references.at[ir.blocks.at[0].successors.first], 0);
    CHANGE(ir.named_nodes.count, ir.named_nodes.count - 1);
    for (uint32_t i = 0; i < ir.instructions.count; i++) {
        struct dxf_ir_instruction *instruction = &ir.instructions.at[i];
        CHANGE(instruction->opcode, DXF_IR_SHUFFLE);
        CHANGE(instruction->type, instruction->type == DXF_NONE ? 0 : DXF_NONE);
        for (uint32_t j = 0; j < instruction->operands.count; j++)
            CHANGE(ir.references.at[instruction->operands.first + j], main_function);
    }
    /* Those after the last named one are only attached to instructions. */
    uint32_t last_named = dxf_ir_part(&ir, ir.named_nodes.at[ir.named_nodes.count - 1].nodes, 0);
    for (uint32_t i = 0; i <= last_named; i++) {
        struct dxf_ir_node *node = &ir.nodes.at[i];
        if (node->kind == DXF_NODE_STRING && node->parts.count)
            CHANGE(ir.strings.at[node->parts.first], '?');
        if (node->kind == DXF_NODE_VALUE)
            CHANGE(node->parts.first, node->parts.first == main_function ? 0 : main_function);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(debug_calls_are_left_out),
        cmocka_unit_test(a_location_leads_out_through_inlined_calls),
        cmocka_unit_test(bitcode_cut_short_is_an_error),
        cmocka_unit_test(the_memo_and_the_shortcuts_change_nothing_whichever_bit_flips),
        cmocka_unit_test(a_reply_gives_back_the_module),
        cmocka_unit_test(each_broken_invariant_is_found),
        cmocka_unit_test(each_difference_is_found),
    };
    dxf_arena_init(&arena, NULL);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    dxf_arena_release(&arena);
    return failures;
}
