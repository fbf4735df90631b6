#include "container/sources.h"

#include "base/bytes.h"
#include "base/text.h"

enum {
    SECTION_CONTENTS = 0,
    SECTION_NAMES = 1,
    NAMES_HEADER_SIZE = 10,
    NOT_COMPRESSED = 0,
    ZLIB_BEST_RATIO = 1032
};

/* Sections and entries both start with a size that includes itself. */
static struct dxf_cursor take_record(struct dxf_cursor *cursor)
{
    uint64_t size = dxf_cursor_u32(cursor);
    return (struct dxf_cursor){.bytes = dxf_cursor_take(cursor, size - 4)};
}

static struct dxf_bytes read_contents(struct dxf_arena *arena, struct dxf_cursor *section,
                                      const struct dxf_options *options)
{
    dxf_cursor_take(section, 6); /* its size again, and flags */
    uint16_t compression = dxf_cursor_u16(section);
    uint32_t stored_size = dxf_cursor_u32(section);
    uint32_t size = dxf_cursor_u32(section);
    dxf_cursor_u32(section); /* count */
    struct dxf_bytes stored = dxf_cursor_take(section, stored_size);
    if (compression == NOT_COMPRESSED)
        return stored;
    if (!options->inflate || size > DXF_MAX_SHADER_SIZE || size / ZLIB_BEST_RATIO >= stored.size)
        return (struct dxf_bytes){0};
    uint8_t *expanded = dxf_arena_uninitialized(arena, size, 1);
    if (!expanded || !options->inflate(options->user, stored, expanded, size))
        return (struct dxf_bytes){0};
    return (struct dxf_bytes){expanded, size};
}

/* An entry has flags, the size of its string, `skipped` more bytes, and the string. */
static const char *read_string(struct dxf_arena *arena, struct dxf_cursor *entries, size_t skipped)
{
    struct dxf_cursor entry = take_record(entries);
    dxf_cursor_u32(&entry);
    uint32_t size = dxf_cursor_u32(&entry);
    dxf_cursor_take(&entry, skipped);
    struct dxf_bytes text = dxf_cursor_take(&entry, size);
    return entry.overrun ? NULL : dxf_text_copy(arena, text.data, text.size);
}

dxf_source_files dxf_sources_read(struct dxf_arena *arena, struct dxf_bytes part,
                                  const struct dxf_options *options)
{
    struct dxf_cursor cursor = {.bytes = part};
    struct dxf_cursor names = {0};
    struct dxf_cursor contents = {0};
    dxf_cursor_take(&cursor, 6); /* size and flags */
    for (unsigned left = dxf_cursor_u16(&cursor); left && !cursor.overrun; left--) {
        struct dxf_cursor section = take_record(&cursor);
        dxf_cursor_u16(&section); /* flags */
        uint16_t type = dxf_cursor_u16(&section);
        if (type == SECTION_NAMES)
            names = section;
        else if (type == SECTION_CONTENTS && !contents.bytes.data)
            contents.bytes = read_contents(arena, &section, options);
    }

    dxf_source_files files = {0};
    dxf_cursor_take(&names, NAMES_HEADER_SIZE);
    for (;;) {
        struct dxf_source_file file = {read_string(arena, &names, 4), NULL};
        file.text = read_string(arena, &contents, 0);
        if (!file.name || !file.text || !DXF_PUSH(arena, files, file))
            return files;
    }
}
