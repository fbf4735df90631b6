/* A growing string on the heap, for the command. All zero is empty. */
#ifndef DXF_HOST_TEXT_H
#define DXF_HOST_TEXT_H

#include "base/compiler.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

struct text {
    char *data; /* ends in a NUL once anything was added */
    size_t size, capacity;
    bool failed; /* memory ran out, and something is missing; it sticks */
};

void text_add(struct text *text, const void *data, size_t size);
void text_add_string(struct text *text, const char *string);
DXF_PRINTF(2, 3) void text_printf(struct text *text, const char *format, ...);
DXF_PRINTF(2, 0) void text_vprintf(struct text *text, const char *format, va_list arguments);

/* Never NULL. */
const char *text_string(const struct text *text);
/* Shortens the text and keeps its memory. */
void text_truncate(struct text *text, size_t size);
void text_free(struct text *text);

static inline void text_swap(struct text *a, struct text *b)
{
    struct text held = *a;
    *a = *b;
    *b = held;
}

#endif
