#include "container/container.h"

#include "base/error.h"

static bool read_part(struct dxf_cursor *cursor, uint32_t index, uint32_t offset,
                      struct dxf_part *part, struct dxf_error *error)
{
    if (offset != cursor->offset)
        return DXF_DAMAGED(error, "part %u is listed at offset 0x%x, but must start at 0x%zx",
                           index, offset, cursor->offset);
    const uint8_t *header = dxf_cursor_take(cursor, DXF_PART_HEADER_SIZE).data;
    if (!header)
        return DXF_DAMAGED(error, "part %u at offset 0x%x: the container ends inside its header",
                           index, offset);
    memcpy(part->code, header, 4);
    /* Bit 6 or 5 without the other, and without bit 7, makes a capital, a digit or a sign. */
    uint32_t code = dxf_load32(header);
    bool is_plain = (((code ^ code << 1) & 0x40404040) | (code & 0x80808080)) == 0x40404040;
    for (size_t i = 0; !is_plain && i < 4; i++)
        part->code[i] = (char)(header[i] >= ' ' && header[i] <= '~' ? header[i] : '?');
    part->code[4] = '\0';
    part->offset = (uint32_t)cursor->offset;
    size_t left = dxf_cursor_left(cursor);
    part->data = dxf_cursor_take(cursor, dxf_load32(header + 4));
    if (cursor->overrun)
        return DXF_DAMAGED(error, "part %s at offset 0x%x is cut short: %zu of %u bytes remain",
                           part->code, offset, left, dxf_load32(header + 4));
    return true;
}

bool dxf_container_read(struct dxf_arena *arena, struct dxf_bytes input,
                        struct dxf_container *container, struct dxf_error *error)
{
    *container = (struct dxf_container){0};
    if (input.size < DXF_CONTAINER_HEADER_SIZE)
        return DXF_DAMAGED(error, "the container header at offset 0x0 is cut short at %zu bytes",
                           input.size);
    if (memcmp(input.data, DXF_CONTAINER_MAGIC, 4) != 0)
        return DXF_DAMAGED(error, "the container header at offset 0x0 does not start with DXBC");

    struct dxf_cursor cursor = {.bytes = input, .offset = DXF_CONTAINER_HASHED_OFFSET};
    unsigned major = dxf_cursor_u16(&cursor);
    unsigned minor = dxf_cursor_u16(&cursor);
    uint32_t total = dxf_cursor_u32(&cursor);
    uint32_t count = dxf_cursor_u32(&cursor);
    if (major != 1)
        return DXF_DAMAGED(error, "the container header at offset 0x14 has version %u.%u, not 1.0",
                           major, minor);
    if (total < DXF_CONTAINER_HEADER_SIZE || total > DXF_MAX_SHADER_SIZE)
        return DXF_DAMAGED(
            error,
            "the container header at offset 0x18 gives a size of %u bytes; the limit is %zu MB",
            total, DXF_MAX_SHADER_SIZE >> 20);
    if (count > DXF_MAX_PARTS)
        return DXF_DAMAGED(error,
                           "the container header at offset 0x1c lists %u parts; the limit is %d",
                           count, DXF_MAX_PARTS);

    /* Going by the smaller size lets the error name the part in which a short file ends. */
    cursor.bytes.size = DXF_MIN(input.size, total);
    const uint8_t *offsets = dxf_cursor_take(&cursor, (uint64_t)count * 4).data;
    if (!offsets)
        return DXF_DAMAGED(error, "the table of %u parts at offset 0x20 is cut short", count);
    struct dxf_part *parts = arena ? DXF_NEW(arena, struct dxf_part, count) : NULL;
    if (arena && !parts)
        return DXF_NO_MEMORY(error);
    for (uint32_t i = 0; i < count; i++) {
        struct dxf_part unkept;
        if (!read_part(&cursor, i, dxf_load32(offsets + (size_t)i * 4), parts ? &parts[i] : &unkept,
                       error))
            return false;
    }
    if (cursor.offset != total)
        return DXF_DAMAGED(error, "the last part ends at offset 0x%zx, but the header says 0x%x",
                           cursor.offset, total);
    *container = (struct dxf_container){{input.data, total}, parts, count};
    return true;
}

const struct dxf_part *dxf_container_part(const struct dxf_container *container, const char *code)
{
    for (uint32_t i = 0; i < container->part_count; i++) {
        if (memcmp(container->parts[i].code, code, 4) == 0)
            return &container->parts[i];
    }
    return NULL;
}

bool dxf_program_read(const struct dxf_part *part, struct dxf_program *program,
                      struct dxf_error *error)
{
    enum {
        BITCODE_HEADER_SIZE = 16
    };
    struct dxf_cursor cursor = {.bytes = part->data};
    program->version = dxf_cursor_u32(&cursor);
    program->size_in_words = dxf_cursor_u32(&cursor);
    const uint8_t *magic = dxf_cursor_take(&cursor, 4).data;
    program->dxil_version = dxf_cursor_u32(&cursor);
    uint32_t bitcode_offset = dxf_cursor_u32(&cursor);
    uint32_t bitcode_size = dxf_cursor_u32(&cursor);
    if (cursor.overrun || !magic || memcmp(magic, "DXIL", 4) != 0)
        return DXF_DAMAGED(error, "part %s at offset 0x%x has no valid program header", part->code,
                           part->offset);
    dxf_cursor_take(&cursor, (uint64_t)bitcode_offset - BITCODE_HEADER_SIZE);
    program->bitcode = dxf_cursor_take(&cursor, bitcode_size);
    if (cursor.overrun || (uint64_t)program->size_in_words * 4 > part->data.size)
        return DXF_DAMAGED(error,
                           "part %s at offset 0x%x: the sizes in its program header do not fit "
                           "its %zu bytes",
                           part->code, part->offset, part->data.size);
    return true;
}
