/* The forms that a bitstream defines for its own records. */
#ifndef DXF_LOADER_ABBREVIATIONS_H
#define DXF_LOADER_ABBREVIATIONS_H

#include "loader/bits.h"
#include "loader/bitstream.h"

#define MAX_FIELD_WIDTH 32
#define CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._"

enum encoding {
    LITERAL,
    FIXED,
    VARIABLE,
    ARRAY,
    CHARACTER,
    BLOB
};

/* Every kind of scalar is read by the same steps: take `width` bits, and unless they are above
 * `highest_plain`, add `literal`. */
struct dxf_operand {
    uint64_t literal;
    uint32_t mask, highest_plain;
    uint32_t width, encoding;
};

/* The code and the scalar fields, then perhaps an array with its element, or a blob. */
struct dxf_abbreviation {
    const struct dxf_operand *operands; /* without the code, if that is `code` */
    const struct dxf_operand *tail;     /* after the scalars */
    uint32_t field_count;               /* without the code and the tail */
    uint8_t code;                       /* or 0, if the first operand gives it */
    bool has_tail;
};

static inline struct bits bits_at(const struct dxf_bitstream *stream, uint64_t position)
{
    return (struct bits){stream->data, stream->last_word, position};
}

/* Reads the definition at the block's position into its list. */
bool dxf_define_abbreviation(struct dxf_bitstream *stream, struct dxf_block *block);

DXF_ALWAYS_INLINE uint64_t read_scalar(struct bits *bits, const struct dxf_operand *operand)
{
    uint64_t chunk = bits_peek(bits) & operand->mask;
    if (DXF_LIKELY(chunk <= operand->highest_plain)) {
        bits->position += operand->width;
        return chunk + operand->literal;
    }
    if (operand->encoding == VARIABLE)
        return bits_variable(bits, operand->width);
    bits->position += operand->width;
    return (uint8_t)CHARACTERS[chunk];
}

#endif
