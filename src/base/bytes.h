/* Reading and writing little-endian data, with a first error that sticks. */
#ifndef DXF_BASE_BYTES_H
#define DXF_BASE_BYTES_H

#include "base/arena.h"

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
#define DXF_LITTLE(width, value) __builtin_bswap##width(value)
#else
#define DXF_LITTLE(width, value) (value)
#endif

/* dxf_load16() to dxf_store64(), each a single move. */
#define DXF_ACCESSORS(width)                                                                       \
    DXF_ALWAYS_INLINE uint##width##_t dxf_load##width(const uint8_t *at)                           \
    {                                                                                              \
        uint##width##_t value;                                                                     \
        memcpy(&value, at, sizeof value);                                                          \
        return DXF_LITTLE(width, value);                                                           \
    }                                                                                              \
    DXF_ALWAYS_INLINE void dxf_store##width(uint8_t *at, uint##width##_t value)                    \
    {                                                                                              \
        value = DXF_LITTLE(width, value);                                                          \
        memcpy(at, &value, sizeof value);                                                          \
    }
DXF_ACCESSORS(16)
DXF_ACCESSORS(32)
DXF_ACCESSORS(64)

static inline bool dxf_bytes_equal(struct dxf_bytes a, struct dxf_bytes b)
{
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

/* After an overrun every read gives zero, and `offset` still marks the fault. */
struct dxf_cursor {
    struct dxf_bytes bytes;
    size_t offset;
    bool overrun;
};

static inline size_t dxf_cursor_left(const struct dxf_cursor *cursor)
{
    return cursor->overrun ? 0 : cursor->bytes.size - cursor->offset;
}

static inline struct dxf_bytes dxf_cursor_take(struct dxf_cursor *cursor, uint64_t size)
{
    cursor->overrun |= size > dxf_cursor_left(cursor);
    if (cursor->overrun || !cursor->bytes.data)
        return (struct dxf_bytes){NULL, 0};
    cursor->offset += (size_t)size;
    return (struct dxf_bytes){cursor->bytes.data + cursor->offset - size, (size_t)size};
}

static inline uint16_t dxf_cursor_u16(struct dxf_cursor *cursor)
{
    const uint8_t *at = dxf_cursor_take(cursor, 2).data;
    return at ? dxf_load16(at) : 0;
}

static inline uint32_t dxf_cursor_u32(struct dxf_cursor *cursor)
{
    const uint8_t *at = dxf_cursor_take(cursor, 4).data;
    return at ? dxf_load32(at) : 0;
}

/* Start one as {.arena = arena}. The arena's `failed` tells whether all was written. */
struct dxf_writer {
    struct dxf_arena *arena;
    DXF_VECTOR(uint8_t) bytes;
};

/* Each returns the offset at which it wrote. NULL `data` writes zeros. */
uint32_t dxf_writer_bytes(struct dxf_writer *writer, const void *data, size_t size);
uint32_t dxf_writer_u32(struct dxf_writer *writer, uint32_t value);
void dxf_writer_patch_u32(struct dxf_writer *writer, uint32_t offset, uint32_t value);

static inline struct dxf_bytes dxf_writer_result(const struct dxf_writer *writer)
{
    return (struct dxf_bytes){writer->bytes.at, writer->bytes.count};
}

#endif
