/* Fixed and variable-width numbers at any bit position. Reading past the end is safe and gives
 * nonsense, so the caller checks the position once per record. */
#ifndef DXF_LOADER_BITS_H
#define DXF_LOADER_BITS_H

#include "base/bytes.h"

/* Held in a local variable, so that it stays in registers. */
struct bits {
    const uint8_t *data;
    uint64_t last_word; /* the highest offset at which 8 bytes can be loaded */
    uint64_t position;
};

/* There must be 8 bytes or more. */
static inline struct bits bits_at(struct dxf_bytes bytes, uint64_t position)
{
    return (struct bits){bytes.data, bytes.size - 8, position};
}

/* Where a number of over 64 bits leaves the position: past the end of any block. */
#define BITS_OVERLONG ((uint64_t)1 << 62)

#define PEEKED_BITS 57

/* The next PEEKED_BITS or more. */
DXF_ALWAYS_INLINE uint64_t bits_peek(const struct bits *bits)
{
    uint64_t offset = bits->position >> 3;
    if (DXF_LIKELY(offset <= bits->last_word))
        return dxf_load64(bits->data + offset) >> (bits->position & 7);
    return dxf_load64(bits->data + bits->last_word) >>
           ((bits->position - bits->last_word * 8) & 63);
}

/* `width` is at most 32. */
DXF_ALWAYS_INLINE uint64_t bits_fixed(struct bits *bits, unsigned width)
{
    uint64_t value = bits_peek(bits) & (DXF_BIT(width) - 1);
    bits->position += width;
    return value;
}

/* Chunks of `width` bits, from 1 to 32, whose top bit says that another follows. */
DXF_ALWAYS_INLINE uint64_t bits_variable(struct bits *bits, unsigned width)
{
    uint64_t more = DXF_BIT(width - 1);
    uint64_t chunk = bits_fixed(bits, width);
    uint64_t value = chunk & (more - 1);
    for (unsigned shift = width - 1; chunk & more; shift += width - 1) {
        if (shift >= 64) {
            bits->position = BITS_OVERLONG;
            break;
        }
        chunk = bits_fixed(bits, width);
        value |= (chunk & (more - 1)) << shift;
    }
    return value;
}

/* Most of a module is numbers of one or two 6-bit chunks, so one load serves several. */
struct window {
    uint64_t bits;
    uint64_t last_position; /* at which it still holds two chunks */
};

DXF_ALWAYS_INLINE struct window bits_window(const struct bits *bits)
{
    return (struct window){bits_peek(bits), bits->position + PEEKED_BITS - 12};
}

DXF_ALWAYS_INLINE uint64_t window_take(struct bits *bits, struct window *window, unsigned width)
{
    uint64_t value = window->bits & (DXF_BIT(width) - 1);
    window->bits >>= width;
    bits->position += width;
    return value;
}

DXF_ALWAYS_INLINE uint64_t window_variable6(struct bits *bits, struct window *window)
{
    if (bits->position > window->last_position)
        *window = bits_window(bits);
    if (!(window->bits & 0x20))
        return window_take(bits, window, 6);
    if (!(window->bits & 0x800)) {
        uint64_t chunks = window_take(bits, window, 12);
        return (chunks & 0x1F) | (chunks >> 1 & 0x3E0);
    }
    window->last_position = 0;
    return bits_variable(bits, 6);
}

/* `width` is from 1 to 32. */
DXF_ALWAYS_INLINE void bits_fixed_run(struct bits *bits, unsigned width, uint64_t *values,
                                      size_t count)
{
    uint64_t mask = DXF_BIT(width) - 1;
    size_t i = 0;
    /* Most runs are the letters of a name, and one load holds four of those. */
    for (; width <= PEEKED_BITS / 4 && count - i >= 4; i += 4) {
        uint64_t four = bits_peek(bits);
        values[i] = four & mask;
        values[i + 1] = (four >>= width) & mask;
        values[i + 2] = (four >>= width) & mask;
        values[i + 3] = four >> width & mask;
        bits->position += (uint64_t)width * 4;
    }
    for (; i < count; i++)
        values[i] = bits_fixed(bits, width);
}

static inline void bits_align(struct bits *bits)
{
    bits->position = (bits->position + 31) & ~(uint64_t)31;
}

#endif
