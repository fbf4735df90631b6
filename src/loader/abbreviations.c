#include "loader/abbreviations.h"

#include "loader/memo.h"

static bool read_operand(struct dxf_bitstream *stream, struct bits *bits,
                         struct dxf_operand *operand)
{
    if (bits_fixed(bits, 1)) {
        *operand = (struct dxf_operand){bits_variable(bits, 8)};
        return true;
    }
    uint32_t encoding = (uint32_t)bits_fixed(bits, 3);
    if (encoding != FIXED && encoding != VARIABLE) {
        *operand = (struct dxf_operand){(uint8_t)CHARACTERS[0], 63, 0, 6, encoding};
        return (encoding >= FIXED && encoding <= BLOB) ||
               DXF_STREAM_FAIL(stream, "an abbreviation has the unknown encoding %u", encoding);
    }
    uint64_t width = bits_variable(bits, 5);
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

static void find_short_form(struct dxf_abbreviation *abbreviation)
{
    const struct dxf_operand *code = abbreviation->operands;
    struct dxf_short_form *form = &abbreviation->short_form;
    if (code->width || code->literal >= DXF_NESTED_BLOCK ||
        abbreviation->field_count > MAX_SHORT_FIELDS)
        return;
    for (uint32_t i = 0; i < abbreviation->field_count; i++) {
        const struct dxf_operand *field = code + 1 + i;
        if (field->literal || form->width + field->width > MAX_SHORT_WIDTH)
            return;
        form->shifts[i] = form->width;
        form->masks[i] = field->mask;
        form->continuations |= (field->mask ^ field->highest_plain) << form->width;
        form->width = (uint8_t)(form->width + field->width);
    }
    if (abbreviation->tail && form->width + 6 > MAX_SHORT_WIDTH)
        return;
    if (abbreviation->tail)
        form->continuations |= 0x20U << form->width;
    abbreviation->code = (uint32_t)code->literal;
    form->exists = true;
}

static bool read_definition(struct dxf_bitstream *stream, struct dxf_block *block)
{
    struct bits bits = bits_at(stream, block->position + block->id_width);
    stream->record_position = block->position;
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

    struct dxf_abbreviation abbreviation = {operands, tail == end ? NULL : tail,
                                            (uint32_t)(tail - operands) - 1, (uint32_t)count};
    if (tail + 2 == end && tail[1].encoding != VARIABLE)
        abbreviation.packed_width = tail[1].encoding == CHARACTER ? DXF_CHARACTERS : tail[1].width;
    find_short_form(&abbreviation);
    return dxf_block_holds(stream, block, bits.position, 0) &&
           DXF_STREAM_PUSH(stream, block->own, abbreviation);
}

static bool is_at_definition(const struct dxf_bitstream *stream, const struct dxf_block *block)
{
    struct bits bits = bits_at(stream, block->position);
    return (bits_peek(&bits) & block->id_mask) == DEFINE_ABBREVIATION;
}

DXF_NEVER_INLINE bool read_definitions(struct dxf_bitstream *stream, struct dxf_block *block)
{
    uint64_t start = block->position;
    uint32_t first = block->own.count;
    do {
        if (!read_definition(stream, block))
            return false;
    } while (is_at_definition(stream, block));
    dxf_memo_keep(stream, block, start, first);
    return true;
}

bool dxf_define_abbreviations(struct dxf_bitstream *stream, struct dxf_block *block)
{
    uint32_t known = block->own.count;
    bool is_recalled = dxf_memo_recall(stream, block);
    if (stream->failed ||
        ((!is_recalled || is_at_definition(stream, block)) && !read_definitions(stream, block)))
        return false;
    if (block->id != BLOCK_INFO) /* there they are for other blocks */
        block->abbreviation_count += block->own.count - known;
    return true;
}
