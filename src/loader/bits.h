/* Fixed and variable-width numbers at any bit position. Past the end all bits are zero, so the
 * caller checks the position once per record. */
#ifndef DXF_LOADER_BITS_H
#define DXF_LOADER_BITS_H

#include "base/bytes.h"

/* Held in a local variable, so that it stays in registers. */
struct bits {
    struct dxf_bytes bytes;
    uint64_t position;
};

/* Where a number of over 64 bits leaves the position: past the end of any block. */
#define BITS_OVERLONG ((uint64_t)1 << 62)

static inline uint64_t load_last_bytes(struct dxf_bytes bytes, uint64_t offset)
{
    return offset < bytes.size
               ? dxf_load64(bytes.data + bytes.size - 8) >> (offset + 8 - bytes.size) * 8
               : 0;
}

/* The next 57 bits or more. There must be 8 bytes in all. */
DXF_ALWAYS_INLINE uint64_t bits_peek(const struct bits *bits)
{
    uint64_t offset = bits->position >> 3;
    uint64_t word = offset <= bits->bytes.size - 8 ? dxf_load64(bits->bytes.data + offset)
                                                   : load_last_bytes(bits->bytes, offset);
    return word >> (bits->position & 7);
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

/* Most of a module is runs of numbers in 6-bit chunks. One load holds nine chunks, and their top
 * bits tell where each number ends with no branch on its length. */
DXF_ALWAYS_INLINE void bits_variable6_run(struct bits *bits, uint64_t *values, size_t count)
{
    const uint64_t top_bits = 0x20820820820820;
    const uint64_t *end = values + count;
    while (values != end) {
        uint64_t window = bits_peek(bits);
        uint64_t last_chunks = ~window & top_bits;
        if (!last_chunks) {
            *values++ = bits_variable(bits, 6);
            continue;
        }
        unsigned used = 0;
        do {
            uint64_t chunks = (window & (last_chunks ^ (last_chunks - 1))) >> used;
            uint64_t value = (chunks & 0x1F) | (chunks >> 1 & 0x3E0);
            for (unsigned shift = 10; chunks >>= 6, chunks >> 6; shift += 5)
                value |= (chunks >> 6 & 0x1F) << shift;
            *values++ = value;
            used = dxf_lowest_bit(last_chunks) + 1;
            last_chunks &= last_chunks - 1;
        } while (last_chunks && values != end);
        bits->position += used;
    }
}

static inline void bits_align(struct bits *bits)
{
    bits->position = (bits->position + 31) & ~(uint64_t)31;
}

#endif
