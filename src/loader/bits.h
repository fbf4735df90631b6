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

/* Where a number of over 64 bits leaves the position: past the end of any block. */
#define BITS_OVERLONG ((uint64_t)1 << 62)

#define BITS_PER_PEEK 57

/* The next BITS_PER_PEEK bits or more. */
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

/* Chunks of `width` bits, from 2 to 32, whose top bit says that another follows. */
DXF_ALWAYS_INLINE uint64_t bits_variable(struct bits *bits, unsigned width)
{
    uint64_t more = DXF_BIT(width - 1);
    uint64_t chunk = bits_fixed(bits, width);
    uint64_t value = chunk & (more - 1);
    for (unsigned shift = width - 1; !DXF_LIKELY(!(chunk & more)); shift += width - 1) {
        if (shift >= 64) {
            bits->position = BITS_OVERLONG;
            break;
        }
        chunk = bits_fixed(bits, width);
        value |= (chunk & (more - 1)) << shift;
    }
    return value;
}

/* Most of a module is numbers of one or two 6-bit chunks, so one bits_peek() serves several.
 * `window` holds the next 12 bits or more. */
DXF_ALWAYS_INLINE uint64_t bits_variable6(struct bits *bits, uint64_t *window)
{
    uint64_t chunks = *window;
    if (DXF_LIKELY(!(chunks & 0x20))) {
        *window >>= 6;
        bits->position += 6;
        return chunks & 0x1F;
    }
    if (DXF_LIKELY(!(chunks & 0x800))) {
        *window >>= 12;
        bits->position += 12;
        return (chunks & 0x1F) | (chunks >> 1 & 0x3E0);
    }
    uint64_t value = bits_variable(bits, 6);
    *window = bits_peek(bits);
    return value;
}

/* Runs `step` on each of `count` such numbers, as `field`. `window` holds 36 bits or more. */
#define BITS_FOR_EACH_VARIABLE6(bits, window, count, field, step)                                  \
    for (uint64_t left_ = (count), (field); left_; (window) = bits_peek(bits)) {                   \
        (field) = bits_variable6(bits, &(window));                                                 \
        step;                                                                                      \
        if (!--left_)                                                                              \
            break;                                                                                 \
        (field) = bits_variable6(bits, &(window));                                                 \
        step;                                                                                      \
        if (!--left_)                                                                              \
            break;                                                                                 \
        (field) = bits_variable6(bits, &(window));                                                 \
        step;                                                                                      \
        if (!--left_)                                                                              \
            break;                                                                                 \
    }

static inline uint64_t bits_aligned(uint64_t position)
{
    return (position + 31) & ~(uint64_t)31;
}

#endif
