/* Names and other text. Each width of letter that compilers use is unpacked a word at a time. */
#include "loader/abbreviations.h"
#include "loader/reader.h"

/* How far the unpacking may write past the end. */
#define SLACK 8

DXF_ALWAYS_INLINE void unpack_text(struct bits bits, uint32_t width, char *text, const char *end)
{
    if (width == 8) {
        for (; text < end; text += 7, bits.position += (uint64_t)7 * 8)
            dxf_store64((uint8_t *)text, bits_peek(&bits));
    } else if (width == DXF_CHARACTERS) {
        for (; text < end; text += 8, bits.position += (uint64_t)8 * DXF_PACKED_BITS(width)) {
            uint64_t eight = bits_peek(&bits);
#define LETTER(i) text[i] = CHARACTERS[eight >> (i)*6 & 63]
            LETTER(0), LETTER(1), LETTER(2), LETTER(3), LETTER(4), LETTER(5), LETTER(6), LETTER(7);
        }
    } else if (width == DXF_TWO_CHUNKS) {
        for (; text < end; text += 4, bits.position += (uint64_t)4 * DXF_PACKED_BITS(width)) {
            uint64_t four = bits_peek(&bits);
            four = (four & 0x01F01F01F01F) | (four >> 1 & 0x0E00E00E00E0);
            four = (four & 0x0000FF0000FF) | (four >> 4 & 0x00FF0000FF00);
            dxf_store32((uint8_t *)text, (uint32_t)((four & 0xFFFF) | (four >> 8 & 0xFFFF0000)));
        }
    } else {
        while (text < end)
            *text++ = (char)bits_fixed(&bits, width);
    }
}

uint32_t dxf_take_string(struct reader *reader)
{
    struct dxf_bitstream *stream = &reader->stream;
    uint32_t length = dxf_all_fields_left(stream), offset = reader->ir.strings.count;
    if (!DXF_STREAM_RESERVE(stream, reader->ir.strings, (size_t)length + SLACK))
        return 0;
    reader->ir.strings.count += length + 1;
    char *text = reader->ir.strings.at + offset, *end = text + length;
    const uint64_t *field = stream->next_field, *end_of_fields = stream->end_of_fields;
    struct bits bits = bits_at(stream, stream->packed.position);
    uint32_t width = stream->packed.width;
    while (field != end_of_fields)
        *text++ = (char)*field++;
    unpack_text(bits, width, text, end);
    *end = '\0';
    return offset;
}
