/* The forms that a bitstream defines for its own records. */
#ifndef DXF_LOADER_ABBREVIATIONS_H
#define DXF_LOADER_ABBREVIATIONS_H

#include "loader/bits.h"
#include "loader/bitstream.h"

#define MAX_FIELD_WIDTH 32
#define CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._"

enum {
    END_BLOCK,
    ENTER_BLOCK,
    DEFINE_ABBREVIATION,
    UNABBREVIATED_RECORD,
    FIRST_ABBREVIATION
};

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

/* Most records have a few narrow scalars and perhaps a count, of one chunk each, all in the peek
 * that found the id. */
#define MAX_SHORT_FIELDS 4
#define MAX_SHORT_WIDTH (BITS_PER_PEEK - MAX_FIELD_WIDTH)
struct dxf_short_form {
    bool exists;
    uint8_t width, shifts[MAX_SHORT_FIELDS];
    uint32_t masks[MAX_SHORT_FIELDS];
    uint32_t continuations; /* a record with any of these bits is not short */
};

/* The code and the scalar fields, then perhaps an array with its element, or a blob. */
struct dxf_abbreviation {
    const struct dxf_operand *operands; /* all of them, from the code on */
    const struct dxf_operand *tail;     /* after the scalars; NULL if there is none */
    uint32_t field_count;               /* without the code and the tail */
    uint32_t operand_count;
    uint32_t code;         /* of the short form */
    uint32_t packed_width; /* as in struct dxf_packed; 0 for a tail that cannot stay packed */
    struct dxf_short_form short_form;
};

static inline struct bits bits_at(const struct dxf_bitstream *stream, uint64_t position)
{
    return (struct bits){stream->data, stream->last_word, position};
}

/* Adds to the block's list all the definitions that follow each other from its position on. */
bool dxf_define_abbreviations(struct dxf_bitstream *stream, struct dxf_block *block);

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

/* One field of a struct dxf_packed that came from an abbreviation. */
DXF_ALWAYS_INLINE uint64_t unpack(struct bits *bits, uint32_t width)
{
    uint64_t field = bits_fixed(bits, DXF_PACKED_BITS(width));
    return DXF_LIKELY(width != DXF_CHARACTERS) ? field : (uint8_t)CHARACTERS[field];
}

#endif
