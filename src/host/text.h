/* A growing string on the heap, for the command. All zero is empty. */
#ifndef DXF_HOST_TEXT_H
#define DXF_HOST_TEXT_H

#include "base/compiler.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <string.h>

struct text {
    char *data; /* ends in a NUL once anything was added */
    size_t size, capacity;
    bool failed; /* memory ran out, and something is missing; it sticks */
};

/* Both make room for `extra` bytes and a NUL, and are false when memory ran out. */
bool text_grow(struct text *text, size_t extra);

static inline bool text_reserve(struct text *text, size_t extra)
{
    return DXF_LIKELY(extra < text->capacity - text->size) || text_grow(text, extra);
}

static inline void text_add(struct text *text, const void *data, size_t size)
{
    if (size == 0 || !text_reserve(text, size))
        return;
    char *end = text->data + text->size;
    text->size += size;
    end[size] = '\0';
    memcpy(end, data, size);
}

static inline void text_add_string(struct text *text, const char *string)
{
    text_add(text, string, strlen(string));
}

DXF_PRINTF(2, 3) void text_printf(struct text *text, const char *format, ...);
DXF_PRINTF(2, 0) void text_vprintf(struct text *text, const char *format, va_list arguments);

/* Never NULL. */
static inline const char *text_string(const struct text *text)
{
    return text->size ? text->data : "";
}

/* Shortens the text and keeps its memory. */
static inline void text_truncate(struct text *text, size_t size)
{
    if (size < text->size) {
        text->size = size;
        text->data[size] = '\0';
    }
}

void text_free(struct text *text);

static inline void text_swap(struct text *a, struct text *b)
{
    struct text held = *a;
    *a = *b;
    *b = held;
}

#endif
