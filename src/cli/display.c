#include "cli/display.h"

#include <stdarg.h>
#include <string.h>

#define LINE_WIDTH 80

size_t utf8_decode(const char *string, uint32_t *code_point)
{
    static const uint32_t shortest_form[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)string;
    *code_point = bytes[0];
    if (bytes[0] < 0x80)
        return 1;
    if (bytes[0] < 0xC0 || bytes[0] >= 0xF8)
        return 0;

    size_t length = bytes[0] < 0xE0 ? 2 : bytes[0] < 0xF0 ? 3 : 4;
    uint32_t value = bytes[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return 0;
        value = value << 6 | (bytes[i] & 0x3FU);
    }
    bool is_surrogate = value >= 0xD800 && value <= 0xDFFF;
    *code_point = value;
    return value < shortest_form[length] || value > 0x10FFFF || is_surrogate ? 0 : length;
}

static bool steers_terminal(uint32_t code_point)
{
    static const struct {
        uint32_t first, last;
    } ranges[] = {
        {0x00, 0x1F},     /* C0 */
        {0x7F, 0x9F},     /* delete and C1 */
        {0x061C, 0x061C}, /* Arabic letter mark */
        {0x200E, 0x200F}, /* direction marks */
        {0x2028, 0x202E}, /* line and paragraph separators, embeddings and overrides */
        {0x2066, 0x2069}, /* isolates */
    };
    for (size_t i = 0; i < DXF_COUNT(ranges); i++)
        if (code_point >= ranges[i].first && code_point <= ranges[i].last)
            return true;
    return false;
}

/* With no early end, so that the compiler tests many bytes at once. */
static bool is_printable_ascii(const char *string, size_t length)
{
    uint8_t highest = 0;
    for (size_t i = 0; i < length; i++)
        highest = DXF_MAX(highest, (uint8_t)(string[i] - ' '));
    return highest <= '~' - ' ';
}

void display_string(struct text *out, const char *string)
{
    size_t size = strlen(string);
    if (is_printable_ascii(string, size)) {
        text_add(out, string, size);
        return;
    }
    while (*string) {
        uint32_t code_point;
        size_t length = utf8_decode(string, &code_point);
        if (length == 0 || (length == 1 && steers_terminal(code_point)))
            text_printf(out, "\\x%02x", (unsigned char)*string);
        else if (steers_terminal(code_point))
            text_printf(out, "\\u%04x", (unsigned)code_point);
        else
            text_add(out, string, length);
        string += DXF_MAX(length, 1);
    }
}

void display_vprintf(struct text *out, const char *format, va_list arguments)
{
    struct text raw = {0};
    text_vprintf(&raw, format, arguments);
    bool ends_line = raw.size && format[strlen(format) - 1] == '\n';
    text_truncate(&raw, raw.size - ends_line);
    display_string(out, text_string(&raw));
    text_add(out, "\n", ends_line);
    out->failed |= raw.failed;
    text_free(&raw);
}

void display_printf(struct text *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    display_vprintf(out, format, arguments);
    va_end(arguments);
}

size_t display_width(const char *string)
{
    size_t width = 0;
    for (; *string; string++)
        width += (*string & 0xC0) != 0x80;
    return width;
}

void display_styled(struct text *out, bool color, enum style style, const char *string)
{
    static const char *const sequences[] = {
        [STYLE_BOLD] = "\033[1m",      [STYLE_DIM] = "\033[2m",      [STYLE_RED] = "\033[1;31m",
        [STYLE_YELLOW] = "\033[1;33m", [STYLE_GREEN] = "\033[1;32m", [STYLE_CYAN] = "\033[36m",
    };
    bool styled = color && style != STYLE_PLAIN && *string;
    if (styled)
        text_add_string(out, sequences[style]);
    display_string(out, string);
    if (styled)
        text_add_string(out, "\033[0m");
}

enum style severity_style(enum dxf_severity severity)
{
    return severity == DXF_ERROR ? STYLE_RED : severity == DXF_WARNING ? STYLE_YELLOW : STYLE_CYAN;
}

void display_diagnostic(struct text *out, bool color, const char *path,
                        const struct dxf_diagnostic *diagnostic)
{
    if (path) {
        display_styled(out, color, STYLE_BOLD, path);
        text_add_string(out, ": ");
    }
    display_styled(out, color, severity_style(diagnostic->severity),
                   dxf_severity_name(diagnostic->severity));
    text_add_string(out, ": ");
    display_string(out, diagnostic->message);
    text_add_string(out, " [");
    text_add_string(out, diagnostic->id);
    if (diagnostic->rule && !strstr(diagnostic->message, diagnostic->rule)) {
        text_add_string(out, ", rule ");
        text_add_string(out, diagnostic->rule);
    }
    text_add_string(out, "]\n");
}

void display_wrapped(struct text *out, size_t indent, const char *paragraphs)
{
    size_t line_start = out->size;
    while (line_start > 0 && out->data[line_start - 1] != '\n')
        line_start--;
    size_t column = out->size - line_start;

    for (const char *word = paragraphs; *word;) {
        size_t length = strcspn(word, " \n");
        if (column > indent && column + 1 + length > LINE_WIDTH) {
            text_add_string(out, "\n");
            column = 0;
        }
        size_t gap = length == 0 ? 0 : column <= indent ? indent - column : 1;
        text_printf(out, "%*s%.*s", (int)gap, "", (int)length, word);
        column += gap + length;
        word += length;
        if (*word == '\n') {
            text_add_string(out, "\n");
            column = 0;
        }
        word += *word != '\0';
    }
    if (column > 0)
        text_add_string(out, "\n");
}
