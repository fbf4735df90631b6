#include "diff/words.h"

#include "base/error.h"
#include "base/text.h"

static const char digits[] = "0123456789abcdef";

void dxf_write_number(struct dxf_writer *out, uint32_t number, unsigned base)
{
    uint32_t length = 1;
    for (uint32_t rest = number; rest >= base; rest /= base)
        length++;
    if (!DXF_RESERVE(out->arena, out->bytes, length))
        return;
    out->bytes.count += length;
    for (uint8_t *at = out->bytes.at + out->bytes.count; length--; number /= base)
        *--at = (uint8_t)digits[number % base];
}

void dxf_write_word(struct dxf_writer *out, const char *prefix, const char *word)
{
    bool quoted = !*word || strchr(word, ' ');
    dxf_write_text(out, prefix);
    if (quoted)
        dxf_write_text(out, "\"");
    for (const uint8_t *at = (const uint8_t *)word; *at;) {
        const uint8_t *run = at;
        /* Most bytes come after both characters that have a meaning. */
        while ((*at > '%' && *at <= '~') || (*at >= ' ' && *at < '%' && *at != '"'))
            at++;
        dxf_writer_bytes(out, run, (size_t)(at - run));
        if (*at) {
            const char escape[DXF_ESCAPE_SIZE] = {'%', digits[*at >> 4], digits[*at & 15]};
            dxf_writer_bytes(out, escape, sizeof escape);
            at++;
        }
    }
    if (quoted)
        dxf_write_text(out, "\"");
}

static int lower_case(char character)
{
    return character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character;
}

/* 16 for what is no digit. */
static unsigned digit_value(char character)
{
    int letter = lower_case(character);
    if (letter >= 'a' && letter <= 'f')
        return (unsigned)(letter - 'a' + 10);
    return letter >= '0' && letter <= '9' ? (unsigned)(letter - '0') : 16;
}

bool dxf_read_number(const char **text, unsigned base, uint32_t *number)
{
    const char *start = *text;
    uint64_t value = 0;
    for (; digit_value(**text) < base && value <= UINT32_MAX; ++*text)
        value = value * base + digit_value(**text);
    *number = (uint32_t)value;
    return *text > start && value <= UINT32_MAX;
}

static bool ends_line(const struct dxf_words *words, const char *at)
{
    return at == words->end || *at == '\n' || *at == '\r';
}

static bool ends_word(const struct dxf_words *words, const char *at)
{
    return ends_line(words, at) || *at == ' ' || *at == '\t';
}

static void skip_blanks(struct dxf_words *words)
{
    while (!ends_line(words, words->at) && ends_word(words, words->at))
        words->at++;
}

static void skip_empty_lines(struct dxf_words *words)
{
    for (skip_blanks(words); words->at < words->end; skip_blanks(words)) {
        if (*words->at != '#' && !ends_line(words, words->at))
            return;
        while (!ends_line(words, words->at))
            words->at++;
        if (words->end - words->at >= 2 && memcmp(words->at, "\r\n", 2) == 0)
            words->at++;
        words->at += words->at < words->end;
        words->line++;
    }
}

struct dxf_words dxf_words_start(struct dxf_arena *arena, const void *text, size_t size,
                                 struct dxf_error *error)
{
    const char *start = size ? text : "";
    struct dxf_words words = {arena, error, start, start + size, 1};
    if (size >= 3 && memcmp(start, "\xEF\xBB\xBF", 3) == 0)
        words.at += 3;
    skip_empty_lines(&words);
    return words;
}

bool dxf_words_accept(struct dxf_words *words, const char *keyword)
{
    const char *at = words->at;
    for (; *keyword; keyword++, at++) {
        if (at == words->end || lower_case(*at) != *keyword)
            return false;
    }
    if (!ends_word(words, at))
        return false;
    words->at = at;
    skip_blanks(words);
    return true;
}

/* False for a bad escape, and for a NUL, which no name can hold. */
static bool unescape(const char *at, const char *end, char *out)
{
    while (at < end) {
        unsigned byte = (uint8_t)*at++;
        if (byte == '"')
            continue;
        if (byte == '%') {
            if (end - at < 2 || (digit_value(at[0]) | digit_value(at[1])) > 15)
                return false;
            byte = digit_value(at[0]) << 4 | digit_value(at[1]);
            at += 2;
        }
        if (!byte)
            return false;
        *out++ = (char)byte;
    }
    *out = '\0';
    return true;
}

const char *dxf_words_optional(struct dxf_words *words)
{
    if (words->error->status != DXF_OK || ends_line(words, words->at))
        return NULL;
    const char *start = words->at;
    bool quoted = false;
    while (!(quoted ? ends_line(words, words->at) : ends_word(words, words->at)))
        quoted ^= *words->at++ == '"';
    char *word = dxf_arena_uninitialized(words->arena, (size_t)(words->at - start) + 1, 1);
    if (!word)
        (void)DXF_NO_MEMORY(words->error);
    else if (quoted)
        dxf_words_fail(words, "a quote is not closed");
    else if (!unescape(start, words->at, word))
        dxf_words_fail(words, "a word holds a NUL, or a %% without two hex digits after it");
    skip_blanks(words);
    return words->error->status == DXF_OK ? word : NULL;
}

const char *dxf_words_required(struct dxf_words *words, const char *what)
{
    const char *word = dxf_words_optional(words);
    if (!word)
        dxf_words_fail(words, "expected %s", what);
    return word;
}

bool dxf_words_end_line(struct dxf_words *words)
{
    const char *left_over = dxf_words_optional(words);
    if (left_over)
        return dxf_words_fail(words, "unexpected '%s'", left_over);
    skip_empty_lines(words);
    return words->error->status == DXF_OK;
}

bool dxf_words_fail(struct dxf_words *words, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = dxf_text_vformat(words->arena, format, arguments);
    va_end(arguments);
    if (words->arena->failed)
        return DXF_NO_MEMORY(words->error);
    return DXF_DAMAGED(words->error, "line %zu: %s", words->line, message);
}
