/* Bare bitcode. What the stream reader accepts must keep the IR's invariants, and be the same
 * with and without locations. The memo and the shortcuts must change nothing, not even an error. */
#include "fuzz.h"

#include "ir/validate.h"
#include "loader/loader.h"
#include "loader/memo.h"

struct dxf_bytes fuzz_seed(struct dxf_arena *arena, struct dxf_bytes file)
{
    struct dxf_bytes with_debug_information = fuzz_bitcode(arena, file, "ILDB");
    return with_debug_information.size ? with_debug_information : fuzz_bitcode(arena, file, "DXIL");
}

static bool is_same(const struct dxf_ir *a, const struct dxf_ir *b)
{
    return a->values.count == b->values.count && a->nodes.count == b->nodes.count &&
           a->references.count == b->references.count &&
           (!a->references.count || memcmp(a->references.at, b->references.at,
                                           a->references.count * sizeof *a->references.at) == 0);
}

static bool read_checked(struct dxf_arena *arena, struct dxf_memo *memo, struct dxf_bytes bitcode,
                         bool with_locations, struct dxf_ir *ir)
{

    struct dxf_error error = {DXF_OK}, slow_error = {DXF_OK};
    struct dxf_ir slow;
    bool was_read = dxf_stream_read(arena, memo, bitcode, with_locations, ir, &error);
    FUZZ_REQUIRE(error.status == (was_read ? DXF_OK : DXF_E_DAMAGED));
    FUZZ_REQUIRE(dxf_stream_read(arena, NULL, bitcode, with_locations, &slow, &slow_error) ==
                 was_read);
    FUZZ_REQUIRE(strcmp(error.message, slow_error.message) == 0);
    FUZZ_REQUIRE(!was_read || (!dxf_ir_fault(arena, ir) && is_same(ir, &slow) &&
                               !dxf_ir_difference(arena, ir, &slow)));
    return was_read;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct dxf_arena arena;
    dxf_arena_init(&arena, NULL);
    /* The second reading finds the memo filled by the first. */
    static struct dxf_memo memo;
    dxf_memo_clear(&memo);
    struct dxf_ir plain, located;
    bool was_read = read_checked(&arena, &memo, (struct dxf_bytes){data, size}, false, &plain);
    if (read_checked(&arena, &memo, (struct dxf_bytes){data, size}, true, &located) && was_read)
        FUZZ_REQUIRE(!dxf_ir_difference(&arena, &plain, &located));
    dxf_arena_release(&arena);
    return 0;
}
