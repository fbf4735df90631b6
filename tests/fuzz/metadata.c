/* The metadata and code of a module. A change to bitcode seldom survives decoding, so this takes
 * them as the flat IR, in the form of a reply of dxflags-llvm, with the container after it. */
#include "fuzz.h"

#include "loader/loader.h"
#include "loader/reply.h"

struct dxf_bytes fuzz_seed(struct dxf_arena *arena, struct dxf_bytes file)
{
    struct dxf_ir ir;
    struct dxf_writer writer = {.arena = arena};
    if (dxf_stream_read(arena, NULL, fuzz_bitcode(arena, file, "DXIL"), false, &ir, NULL)) {
        struct dxf_bytes reply = dxf_reply_write(arena, &ir);
        dxf_writer_u32(&writer, (uint32_t)reply.size);
        dxf_writer_bytes(&writer, reply.data, reply.size);
        dxf_writer_bytes(&writer, file.data, file.size);
    }
    return dxf_writer_result(&writer);
}

static bool give_reply(void *user, struct dxf_bytes bitcode, struct dxf_bytes *ir,
                       struct dxf_error *error)
{
    (void)bitcode;
    (void)error;
    *ir = *(const struct dxf_bytes *)user;
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct dxf_cursor cursor = {.bytes = {data, size}};
    struct dxf_bytes reply = dxf_cursor_take(&cursor, dxf_cursor_u32(&cursor));
    struct dxf_options options = {.size = sizeof options,
                                  .reader = DXF_READER_EXTERNAL,
                                  .read_bitcode = give_reply,
                                  .user = &reply};
    fuzz_shader(dxf_cursor_take(&cursor, dxf_cursor_left(&cursor)), &options);
    return 0;
}
