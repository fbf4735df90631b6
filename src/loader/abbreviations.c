#include "loader/abbreviations.h"

enum {
    OPERANDS_AT_ONCE = 256
};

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

/* Also for a record of as many fields. Earlier abbreviations keep their operands where they are. */
DXF_NEVER_INLINE bool make_room(struct dxf_bitstream *stream, const struct dxf_block *block,
                                uint64_t position, uint64_t count)
{
    stream->operands.count = 0;
    stream->operands.capacity = 0;
    return dxf_block_holds(stream, block, position, count) && dxf_bitstream_charge(stream, count) &&
           DXF_STREAM_RESERVE(stream, stream->operands, DXF_MAX((size_t)count, OPERANDS_AT_ONCE)) &&
           DXF_STREAM_RESERVE(stream, stream->room, stream->operands.capacity);
}

bool dxf_define_abbreviation(struct dxf_bitstream *stream, struct dxf_block *block)
{
    struct bits bits = bits_at(stream, block->position);
    uint64_t count = bits_variable(&bits, 5);
    if (count >= stream->operands.capacity - stream->operands.count &&
        !make_room(stream, block, bits.position, count))
        return false;
    struct dxf_operand *operands = stream->operands.at + stream->operands.count;
    stream->operands.count += (uint32_t)count;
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

    /* Growing copies the list, and so the shared ones too. */
    dxf_abbreviations *list = &block->abbreviations;
    uint8_t code =
        operands->width == 0 && operands->literal <= UINT8_MAX ? (uint8_t)operands->literal : 0;
    struct dxf_abbreviation abbreviation = {operands + (code != 0), tail,
                                            (uint32_t)(tail - operands) - 1, code, tail != end};
    return dxf_block_holds(stream, block, bits.position, 0) &&
           (list->count < list->capacity || dxf_bitstream_charge(stream, list->count)) &&
           DXF_STREAM_PUSH(stream, *list, abbreviation);
}
