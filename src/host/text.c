#include "host/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool text_grow(struct text *text, size_t extra)
{
    size_t capacity = DXF_MAX(text->size + extra + 1, text->capacity * 2 + 128);
    char *grown = extra < SIZE_MAX / 2 ? realloc(text->data, capacity) : NULL;
    if (!grown) {
        text->failed = true;
        return false;
    }
    text->data = grown;
    text->capacity = capacity;
    return true;
}

void text_vprintf(struct text *text, const char *format, va_list arguments)
{
    for (size_t wanted = 0; text_reserve(text, wanted);) {
        size_t room = text->capacity - text->size;
        va_list copy;
        va_copy(copy, arguments);
        int length = vsnprintf(text->data + text->size, room, format, copy);
        va_end(copy);
        wanted = length > 0 ? (size_t)length : 0;
        text->size += wanted < room ? wanted : 0;
        text->data[text->size] = '\0';
        if (wanted < room)
            return;
    }
}

void text_printf(struct text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(text, format, arguments);
    va_end(arguments);
}

void text_free(struct text *text)
{
    free(text->data);
    *text = (struct text){0};
}
