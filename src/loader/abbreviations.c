#include "loader/abbreviations.h"

/* The number that starts `skipped` bits into `window`, which is at the position of `bits`. */
DXF_ALWAYS_INLINE uint64_t number_after(struct bits *bits, uint32_t window, unsigned skipped,
                                        unsigned width)
{
    uint32_t chunk = window >> skipped & ((1U << width) - 1);
    bits->position += skipped;
    if (!DXF_LIKELY(chunk >> (width - 1) == 0))
        return bits_variable(bits, width);
    bits->position += width;
    return chunk;
}

DXF_ALWAYS_INLINE bool read_operand(struct dxf_bitstream *stream, struct bits *bits,
                                    struct dxf_operand *operand)
{
    uint32_t window = (uint32_t)bits_peek(bits);
    if (window & 1) {
        *operand = (struct dxf_operand){number_after(bits, window, 1, 8)};
        return true;
    }
    uint32_t encoding = window >> 1 & 7;
    if (encoding != FIXED && encoding != VARIABLE) {
        bits->position += 1 + 3;
        *operand = (struct dxf_operand){(uint8_t)CHARACTERS[0], 63, 0, 6, encoding};
        return (encoding >= FIXED && encoding <= BLOB) ||
               DXF_STREAM_FAIL(stream, "an abbreviation has the unknown encoding %u", encoding);
    }
    uint64_t width = number_after(bits, window, 1 + 3, 5);
    if (width > MAX_FIELD_WIDTH)
        return DXF_STREAM_FAIL(stream, "an abbreviation has a field of over %d bits",
                               MAX_FIELD_WIDTH);
    if (width == 1 && encoding == VARIABLE)
        return DXF_STREAM_FAIL(stream, "an abbreviation has chunks of 1 bit, which hold no number");
    uint32_t mask = (uint32_t)(DXF_BIT(width) - 1);
    *operand = (struct dxf_operand){0, mask, encoding == VARIABLE ? mask >> 1 : mask,
                                    (uint32_t)width, encoding};
    return true;
}

static bool is_scalar(const struct dxf_operand *operand)
{
    return operand->encoding != ARRAY && operand->encoding != BLOB;
}

bool dxf_define_abbreviation(struct dxf_bitstream *stream, struct dxf_block *block)
{
    struct bits bits = bits_at(stream, block->position);
    uint64_t count = bits_variable(&bits, 5);
    /* A record of this form then finds room for its fields. */
    if (!dxf_block_admits(stream, block, bits.position, count) ||
        !DXF_STREAM_RESERVE(stream, stream->room, (size_t)count))
        return false;
    struct dxf_operand *operands =
        dxf_arena_uninitialized(stream->arena, (size_t)count, sizeof *operands);
    if (!operands) {
        dxf_bitstream_out_of_memory(stream);
        return false;
    }
    const struct dxf_operand *end = operands + count, *tail = end;
    for (struct dxf_operand *operand = operands; operand != end; operand++) {
        if (!read_operand(stream, &bits, operand))
            return false;
        if (!is_scalar(operand) && tail == end)
            tail = operand;
    }
    bool ends_well = tail == end || (tail + 1 == end && tail->encoding == BLOB) ||
                     (tail + 2 == end && tail->encoding == ARRAY && is_scalar(tail + 1));
    if (tail == operands || !ends_well)
        return DXF_STREAM_FAIL(stream, "an abbreviation has no code, or a misplaced array or blob");
    block->position = bits.position;

    block->abbreviation_count += block->id != BLOCK_INFO; /* there they are for other blocks */
    uint8_t code =
        operands->width == 0 && operands->literal <= UINT8_MAX ? (uint8_t)operands->literal : 0;
    struct dxf_abbreviation abbreviation = {operands + (code != 0), tail,
                                            (uint32_t)(tail - operands) - 1, code, tail != end};
    return dxf_block_holds(stream, block, bits.position, 0) &&
           DXF_STREAM_PUSH(stream, block->own, abbreviation);
}
