#include "loader/reply.h"

#include "base/bytes.h"
#include "base/error.h"
#include "ir/validate.h"
#include "loader/loader.h"

struct dxf_bytes dxf_reply_write(struct dxf_arena *arena, const struct dxf_ir *ir)
{
#define COUNT(array) .array = ir->array.count,
    struct dxf_reply_header header = {
        .signature = DXF_REPLY_SIGNATURE, .data_layout = ir->data_layout, DXF_REPLY_ARRAYS(COUNT)};
#undef COUNT
    struct dxf_writer writer = {.arena = arena};
    dxf_writer_bytes(&writer, &header, sizeof header);
#define WRITE(array)                                                                               \
    dxf_writer_bytes(&writer, ir->array.at, ir->array.count * sizeof *ir->array.at);
    DXF_REPLY_ARRAYS(WRITE)
#undef WRITE
    return dxf_writer_result(&writer);
}

/* A copy, because the reply may be misaligned and does not last. */
static void *take_array(struct dxf_arena *arena, struct dxf_cursor *cursor, uint32_t count,
                        size_t size)
{
    struct dxf_bytes bytes = dxf_cursor_take(cursor, (uint64_t)count * size);
    void *items = bytes.data ? dxf_arena_uninitialized(arena, count, size) : NULL;
    return items ? memcpy(items, bytes.data, bytes.size) : NULL;
}

bool dxf_reply_read(struct dxf_arena *arena, struct dxf_bytes reply, struct dxf_ir *ir,
                    struct dxf_error *error)
{
    *ir = (struct dxf_ir){0};
    struct dxf_reply_header header;
    if (reply.size < sizeof header ||
        memcmp(reply.data, DXF_REPLY_SIGNATURE, sizeof DXF_REPLY_SIGNATURE) != 0)
        return DXF_DAMAGED(error, "the llvm reader's reply is not that of " DXF_REPLY_SIGNATURE);
    memcpy(&header, reply.data, sizeof header);

    struct dxf_cursor cursor = {.bytes = reply, .offset = sizeof header};
    struct dxf_ir taken = {.data_layout = header.data_layout};
#define TAKE(array)                                                                                \
    taken.array.at = take_array(arena, &cursor, header.array, sizeof *taken.array.at);             \
    taken.array.count = taken.array.capacity = header.array;
    DXF_REPLY_ARRAYS(TAKE)
#undef TAKE
    if (cursor.overrun || dxf_cursor_left(&cursor))
        return DXF_DAMAGED(error, "the llvm reader's reply does not have the size that it states");
    const char *fault = arena->failed ? NULL : dxf_ir_fault(arena, &taken);
    if (arena->failed)
        return DXF_NO_MEMORY(error);
    if (fault)
        return DXF_DAMAGED(error, "the llvm reader's reply has invalid %s", fault);
    *ir = taken;
    return true;
}
