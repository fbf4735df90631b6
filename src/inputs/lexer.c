#include "inputs/lexer.h"

#include "base/compiler.h"

#include <stdlib.h>
#include <string.h>

static unsigned digit_value(uint8_t character)
{
    /* A lookup, because hex digits would make a branch a coin toss. It holds the value plus one. */
    static const uint8_t values[256] = {
        ['0'] = 1, 2,  3,  4,  5,  6,          7,  8,  9,  10, ['A'] = 11,
        12,        13, 14, 15, 16, ['a'] = 11, 12, 13, 14, 15, 16};
    return values[character] - 1U;
}

static bool is_word_character(uint8_t character)
{
    return (unsigned)(character | 0x20) - 'a' < 26 || (unsigned)character - '0' < 10 ||
           character == '_';
}

static const uint8_t *skip_blanks(const uint8_t *at)
{
    while (*at == ' ' || *at == '\t')
        at++;
    return at;
}

static bool is_word(const uint8_t *at, const char *word)
{
    return strncmp((const char *)at, word, strlen(word)) == 0 &&
           !is_word_character(at[strlen(word)]);
}

void lexer_end_array(struct lexer *lexer)
{
    if (lexer->array_size && !lexer->failed)
        lexer->found(lexer->user, lexer->symbol.text,
                     (struct dxf_bytes){lexer->array.data, lexer->array_size});
    lexer->array_size = 0;
    lexer->has_words = lexer->is_string = lexer->element_has_value = lexer->negate = false;
}

static bool grow_array(struct lexer *lexer, size_t size)
{
    if (size > DXF_MAX_SHADER_SIZE || lexer->failed)
        return false;
    size_t capacity = DXF_MIN(size * 2 + 4096, DXF_MAX_SHADER_SIZE);
    uint8_t *grown = realloc(lexer->array.data, capacity);
    if (grown)
        lexer->array = (struct stream_memory){grown, capacity};
    lexer->failed = !grown;
    return grown != NULL;
}

static void store_word(uint8_t *at, uint32_t value)
{
    for (size_t i = 0; i < 4; i++)
        at[i] = (uint8_t)(value >> 8 * i);
}

static void widen_array(struct lexer *lexer)
{
    size_t count = lexer->array_size;
    if (count * 4 > lexer->array.capacity && !grow_array(lexer, count * 4))
        return;
    for (size_t i = count; i-- > 0;)
        store_word(lexer->array.data + i * 4, lexer->array.data[i]);
    lexer->array_size = count * 4;
    lexer->has_words = true;
}

DXF_ALWAYS_INLINE void append(struct lexer *lexer, uint32_t value)
{
    size_t size = lexer->array_size + (lexer->has_words ? 4 : 1);
    if (size > lexer->array.capacity && !grow_array(lexer, size))
        return;
    if (lexer->has_words)
        store_word(lexer->array.data + lexer->array_size, value);
    else
        lexer->array.data[lexer->array_size] = (uint8_t)value;
    lexer->array_size = size;
}

DXF_ALWAYS_INLINE void add_element(struct lexer *lexer, uint32_t value)
{
    if (lexer->element_has_value || lexer->is_string)
        lexer_end_array(lexer);
    if (value > UINT8_MAX && !lexer->has_words)
        widen_array(lexer);
    append(lexer, lexer->negate ? 0 - value : value);
    lexer->element_has_value = true;
    lexer->negate = lexer->after_identifier = false;
}

DXF_ALWAYS_INLINE const uint8_t *read_digits(const uint8_t *at, unsigned base, uint32_t *value)
{
    for (;; at++) {
        unsigned digit = digit_value(*at);
        if (digit < base)
            *value = *value * base + digit;
        else if (*at != '_' && !(*at == '\'' && digit_value(at[1]) < base))
            return at;
    }
}

/* Nearly all the time goes here, so it also takes the plain elements that follow. */
static const uint8_t *read_numbers(struct lexer *lexer, const uint8_t *at, const uint8_t *limit)
{
    do {
        uint32_t value = 0;
        if (at[0] != '0')
            at = read_digits(at, 10, &value);
        else if ((at[1] | 0x20) == 'x')
            at = read_digits(at + 2, 16, &value);
        else if ((at[1] | 0x20) == 'b')
            at = read_digits(at + 2, 2, &value);
        else
            at = read_digits(at + 1 + (at[1] == 'o'), 8, &value);
        add_element(lexer, value);
        if (*at != ',') {
            while (is_word_character(*at)) /* a suffix: u, UL, u8 */
                at++;
            return at;
        }
        lexer->element_has_value = false;
        at = skip_blanks(at + 1);
    } while (at < limit && digit_value(*at) < 10);
    return at;
}

/* One character of a literal, which may be an escape sequence. */
static const uint8_t *read_character(const uint8_t *at, uint32_t *value)
{
    static const char letters[] = "abfnrtv", meanings[] = "\a\b\f\n\r\t\v";
    *value = *at++;
    if (*value != '\\' || !*at)
        return at;
    const char *letter = strchr(letters, *at);
    unsigned base = *at == 'x' ? 16 : 8;
    if (base == 8 && digit_value(*at) >= 8) {
        *value = letter ? (uint8_t)meanings[letter - letters] : *at;
        return at + 1;
    }
    const uint8_t *start = at;
    *value = 0;
    for (at += base == 16; at - start < 3 && digit_value(*at) < base; at++)
        *value = *value * base + digit_value(*at);
    return at;
}

static const uint8_t *read_apostrophe(struct lexer *lexer, const uint8_t *at)
{
    uint32_t value;
    const uint8_t *end = at[1] ? read_character(at + 1, &value) : NULL;
    if (!end || *end != '\'') /* a Rust lifetime, or prose */
        return at + 1;
    add_element(lexer, value);
    return end + 1;
}

static const uint8_t *read_string(struct lexer *lexer, const uint8_t *at, const uint8_t *limit)
{
    while (at < limit && *at != '"' && *at != '\n') {
        uint32_t value;
        if (at[0] == '\\' && (at[1] == '\n' || (at[1] == '\r' && at[2] == '\n'))) {
            at += at[1] == '\n' ? 2 : 3;
        } else {
            at = read_character(at, &value);
            append(lexer, value);
        }
    }
    if (at >= limit)
        return at;
    lexer->mode = *at == '"' ? IN_CODE : AT_LINE_START;
    return at + 1;
}

/* With dots and "::" in it, as dxc names a library's array: g_lib.no::entry. */
static const uint8_t *read_identifier(struct lexer *lexer, const uint8_t *start)
{
    const uint8_t *at = start;
    while (is_word_character(*at) || *at == '.' || (at[0] == ':' && at[1] == ':'))
        at += *at == ':' ? 2 : 1;
    size_t size = DXF_MIN((size_t)(at - start), sizeof lexer->last_identifier.text - 1);
    memcpy(lexer->last_identifier.text, start, size);
    lexer->last_identifier.text[size] = '\0';
    lexer->may_be_rust_symbol = lexer->after_identifier && lexer->after_keyword;
    lexer->after_keyword = (size == 5 && is_word(start, "const")) ||
                           (size == 6 && is_word(start, "static")) ||
                           (size == 3 && (is_word(start, "let") || is_word(start, "mut")));
    lexer->after_identifier = true;
    return at;
}

static void settle_symbol(struct lexer *lexer)
{
    if (!lexer->symbol_is_settled)
        memcpy(lexer->symbol.text, lexer->last_identifier.text,
               strlen(lexer->last_identifier.text) + 1);
    lexer->symbol_is_settled = true;
}

/* The symbol is the identifier before the first of `[`, `=`, `{` and Rust's `:`. */
static void follow_declaration(struct lexer *lexer, uint8_t mark)
{
    if (mark == '=' || (lexer->after_identifier && (mark == '[' || mark == '{')) ||
        (mark == ':' && lexer->after_identifier && lexer->may_be_rust_symbol))
        settle_symbol(lexer);
    if (mark == '[')
        lexer->bracket_depth++;
    else if (mark == ']' && lexer->bracket_depth)
        lexer->bracket_depth--;
    if (mark == '{' || mark == '}' || (mark == ';' && !lexer->bracket_depth)) {
        lexer->symbol_is_settled = false;
        lexer->bracket_depth = 0;
    }
}

/* Whether this brace belongs to a cast, std::byte{0x44}, and not to the array. */
static bool is_cast_brace(struct lexer *lexer, uint8_t mark)
{
    bool closes = mark == '}' && lexer->in_byte_braces;
    lexer->in_byte_braces = mark == '{' && lexer->after_identifier &&
                            strcmp(lexer->last_identifier.text, "std::byte") == 0;
    return closes || lexer->in_byte_braces;
}

static void read_delimiter(struct lexer *lexer, uint8_t mark)
{
    if (!is_cast_brace(lexer, mark)) {
        lexer_end_array(lexer);
        follow_declaration(lexer, mark);
    }
    lexer->after_identifier = false;
}

/* Parentheses and identifiers leave an array open, which lets casts through. */
static const uint8_t *read_token(struct lexer *lexer, const uint8_t *at, const uint8_t *limit)
{
    switch (*at) {
    case '\n':
    case '\r':
        lexer->mode = AT_LINE_START;
        return at + 1;
    case ',':
        if (!lexer->element_has_value)
            lexer_end_array(lexer);
        lexer->element_has_value = lexer->after_identifier = false;
        return at + 1;
    case '-':
        lexer->negate = true;
        return at + 1;
    case '/':
        if (at[1] != '/' && at[1] != '*')
            return at + 1;
        lexer->mode = at[1] == '/' ? IN_LINE_COMMENT : IN_BLOCK_COMMENT;
        return at + 2;
    case '"':
        if (!lexer->is_string)
            lexer_end_array(lexer);
        lexer->is_string = true;
        lexer->mode = IN_STRING;
        return at + 1;
    case '\'':
        return read_apostrophe(lexer, at);
    case '{':
    case '}':
    case '[':
    case ']':
    case '=':
    case ':':
    case ';':
        read_delimiter(lexer, *at);
        return at + 1;
    default:
        if (digit_value(*at) < 10)
            return read_numbers(lexer, at, limit);
        return is_word_character(*at) ? read_identifier(lexer, at) : skip_blanks(at + 1);
    }
}

/* Only `#if 0` is obeyed: the arrays under any other condition may ship. */
static void follow_conditional(struct lexer *lexer, const uint8_t *word)
{
    if (!lexer->disabled_depth) {
        const uint8_t *condition = is_word(word, "if") ? skip_blanks(word + 2) : NULL;
        lexer->disabled_depth =
            condition && is_word(condition, "0") && *skip_blanks(condition + 1) != '|';
    } else if (strncmp((const char *)word, "if", 2) == 0) {
        lexer->disabled_depth++;
    } else if (is_word(word, "endif") ||
               (lexer->disabled_depth == 1 && strncmp((const char *)word, "el", 2) == 0)) {
        lexer->disabled_depth--;
    }
}

static const uint8_t *read_line_start(struct lexer *lexer, const uint8_t *at)
{
    if (*at == ' ' || *at == '\t' || *at == '\n' || *at == '\r')
        return skip_blanks(at + 1);
    lexer->mode = lexer->disabled_depth ? IN_LINE_COMMENT : IN_CODE;
    if (*at != '#' || at[1] == '[') /* the latter is a Rust attribute */
        return at;
    const uint8_t *word = skip_blanks(at + 1);
    if (!lexer->disabled_depth && is_word(word, "define")) {
        read_delimiter(lexer, ';');
        return word + strlen("define");
    }
    follow_conditional(lexer, word);
    lexer->mode = IN_LINE_COMMENT;
    return word;
}

static const uint8_t *skip_comment(struct lexer *lexer, const uint8_t *at, const uint8_t *limit)
{
    if (lexer->mode == IN_LINE_COMMENT) {
        at += strcspn((const char *)at, "\r\n");
        if (*at)
            lexer->mode = AT_LINE_START;
        return at < limit || *at ? at + 1 : at;
    }
    const uint8_t *star = memchr(at, '*', (size_t)(limit - at));
    if (!star || star[1] != '/')
        return star ? star + 1 : limit;
    lexer->mode = IN_CODE;
    return star + 2;
}

size_t lexer_feed(struct lexer *lexer, const uint8_t *text, size_t size)
{
    const uint8_t *at = text, *limit = text + size;
    while (at < limit) {
        if (lexer->mode == IN_CODE)
            at = read_token(lexer, at, limit);
        else if (lexer->mode == AT_LINE_START)
            at = read_line_start(lexer, at);
        else if (lexer->mode == IN_STRING)
            at = read_string(lexer, at, limit);
        else
            at = skip_comment(lexer, at, limit);
    }
    return (size_t)(at - text);
}
