#include "base/text.h"

#include <stdio.h>

const char *dxf_text_copy(struct dxf_arena *arena, const void *text, size_t length)
{
    char *copy = length ? dxf_arena_uninitialized(arena, length + 1, 1) : NULL;
    if (!copy)
        return "";
    memcpy(copy, text, length);
    copy[length] = '\0';
    return copy;
}

const char *dxf_text_vformat(struct dxf_arena *arena, const char *format, va_list arguments)
{
    char usual[512];
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(usual, sizeof usual, format, arguments);
    char *text = length > 0 ? dxf_arena_uninitialized(arena, (size_t)length + 1, 1) : NULL;
    if (text && (size_t)length < sizeof usual)
        memcpy(text, usual, (size_t)length + 1);
    else if (text)
        vsnprintf(text, (size_t)length + 1, format, again);
    va_end(again);
    return text ? text : "";
}

const char *dxf_text_format(struct dxf_arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = dxf_text_vformat(arena, format, arguments);
    va_end(arguments);
    return text;
}

const char *dxf_text_number(struct dxf_arena *arena, uint32_t number)
{
    static const char digits[][2] = {"0", "1", "2", "3", "4", "5", "6", "7", "8", "9"};
    return number < DXF_COUNT(digits) ? digits[number] : dxf_text_format(arena, "%u", number);
}

const char *dxf_text_join(struct dxf_arena *arena, const char *const pieces[DXF_MOST_PIECES])
{
    size_t lengths[DXF_MOST_PIECES], size = 1, count = 0;
    for (; count < DXF_MOST_PIECES && pieces[count]; size += lengths[count++])
        lengths[count] = *pieces[count] ? strlen(pieces[count]) : 0;
    char *text = dxf_arena_uninitialized(arena, size, 1);
    if (!text)
        return "";
    char *end = text;
    for (size_t i = 0; i < count; end += lengths[i++]) {
        if (lengths[i])
            memcpy(end, pieces[i], lengths[i]);
    }
    *end = '\0';
    return text;
}

/* Not tolower(), which follows the locale of the program that embeds us. */
static int next_letter(const char **name)
{
    while (**name == '_' || **name == '-')
        ++*name;
    int letter = (unsigned char)**name;
    *name += letter != 0;
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

const char *dxf_name_after(const char *name, const char *prefix)
{
    for (int letter = next_letter(&prefix); letter; letter = next_letter(&prefix)) {
        if (next_letter(&name) != letter)
            return NULL;
    }
    return name;
}

bool dxf_name_equal(const char *a, const char *b)
{
    const char *rest = dxf_name_after(a, b);
    return rest && next_letter(&rest) == 0;
}

enum {
    LONGEST_COMPARED = 96,
    SHORTEST_FRAGMENT = 4
};

static size_t normalize(const char *name, char out[LONGEST_COMPARED + 1])
{
    size_t length = 0;
    for (int letter = next_letter(&name); letter && length < LONGEST_COMPARED;
         letter = next_letter(&name))
        out[length++] = (char)letter;
    out[length] = '\0';
    return length;
}

static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    size_t row[LONGEST_COMPARED + 1];
    for (size_t j = 0; j <= b_length; j++)
        row[j] = j;
    for (size_t i = 0; i < a_length; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 0; j < b_length; j++) {
            size_t replace = diagonal + (a[i] != b[j]);
            size_t insert = DXF_MIN(row[j], row[j + 1]) + 1;
            diagonal = row[j + 1];
            row[j + 1] = DXF_MIN(replace, insert);
        }
    }
    return row[b_length];
}

void dxf_suggestion_offer(struct dxf_suggestion *suggestion, const char *name)
{
    char typed[LONGEST_COMPARED + 1];
    char known[LONGEST_COMPARED + 1];
    size_t typed_length = normalize(suggestion->typed, typed);
    size_t known_length = normalize(name, known);
    size_t distance = edit_distance(typed, typed_length, known, known_length);
    bool close = distance <= 1 + typed_length / 4 ||
                 (typed_length >= SHORTEST_FRAGMENT && strstr(known, typed));
    if (close && (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = name;
        suggestion->distance = distance;
    }
}
