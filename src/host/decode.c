/* Text as editors and shells save it. */
#include "host/error.h"
#include "host/file.h"

#include <string.h>

enum {
    HIGH_SURROGATE = 0xD800,
    LOW_SURROGATE = 0xDC00,
    SURROGATE_MASK = 0xFC00
};

enum host_encoding host_text_encoding(struct dxf_bytes start, size_t *mark_size)
{
    static const char *const marks[] = {[HOST_UTF8] = "\xEF\xBB\xBF",
                                        [HOST_UTF16_LITTLE] = "\xFF\xFE",
                                        [HOST_UTF16_BIG] = "\xFE\xFF"};
    for (size_t i = 0; i < DXF_COUNT(marks); i++) {
        *mark_size = strlen(marks[i]);
        if (start.size >= *mark_size && memcmp(start.data, marks[i], *mark_size) == 0)
            return (enum host_encoding)i;
    }
    *mark_size = 0;
    /* With no mark, UTF-16 shows by the zero halves of its first two characters. */
    const uint8_t *at = start.data;
    if (start.size >= 4 && at[0] && !at[1] && at[2] && !at[3])
        return HOST_UTF16_LITTLE;
    if (start.size >= 4 && !at[0] && at[1] && !at[2] && at[3])
        return HOST_UTF16_BIG;
    return HOST_UTF8;
}

static void add_utf8(struct text *text, uint32_t code)
{
    static const uint8_t leads[] = {0x00, 0xC0, 0xE0, 0xF0};
    unsigned extra = (unsigned)(code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    uint8_t bytes[4] = {(uint8_t)(leads[extra] | code >> 6 * extra)};
    for (unsigned i = 1; i <= extra; i++)
        bytes[i] = (uint8_t)(0x80 | (code >> 6 * (extra - i) & 0x3F));
    text_add(text, bytes, extra + 1);
}

static bool add_utf16(struct text *text, const uint8_t *at, const uint8_t *end,
                      enum host_encoding encoding)
{
    for (; end - at >= 2; at += 2) {
        uint32_t code = host_text_unit(at, encoding);
        uint32_t next = end - at >= 4 ? host_text_unit(at + 2, encoding) : 0;
        if ((code & SURROGATE_MASK) == HIGH_SURROGATE && (next & SURROGATE_MASK) == LOW_SURROGATE) {
            code = 0x10000 + ((code - HIGH_SURROGATE) << 10) + (next - LOW_SURROGATE);
            at += 2;
        } else if (code >> 11 == HIGH_SURROGATE >> 11) {
            return false;
        }
        add_utf8(text, code);
    }
    return at == end;
}

static void unify_line_ends(struct text *text, size_t start)
{
    size_t kept = 0;
    for (size_t i = start; i < text->size; i++) {
        if (text->data[i] != '\r')
            text->data[kept++] = text->data[i];
        else if (text->data[i + 1] != '\n')
            text->data[kept++] = '\n';
    }
    text_truncate(text, kept);
}

bool host_decode_text(struct text *content, struct dxf_error *error)
{
    struct dxf_bytes bytes = {(const uint8_t *)text_string(content), content->size};
    size_t start;
    enum host_encoding encoding = host_text_encoding(bytes, &start);
    if (encoding != HOST_UTF8) {
        struct text decoded = {0};
        bool valid = add_utf16(&decoded, bytes.data + start, bytes.data + bytes.size, encoding);
        text_free(content);
        *content = decoded;
        start = 0;
        if (!valid)
            return host_fail(error, DXF_E_ARGUMENT, "starts as UTF-16 text, but is not valid");
    }
    if (content->failed)
        return host_fail_memory(error);
    if (strlen(text_string(content)) != content->size)
        return host_fail(error, DXF_E_ARGUMENT, "not text in UTF-8 or UTF-16: it has a zero byte");
    unify_line_ends(content, start);
    return true;
}
