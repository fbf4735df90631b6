/* Strings in an arena, and matching the names that people type. */
#ifndef DXF_BASE_TEXT_H
#define DXF_BASE_TEXT_H

#include "base/arena.h"

#include <stdarg.h>

/* These give "" when memory ran out. */
const char *dxf_text_copy(struct dxf_arena *arena, const void *text, size_t length);
DXF_PRINTF(2, 3) const char *dxf_text_format(struct dxf_arena *arena, const char *format, ...);
DXF_PRINTF(2, 0)
const char *dxf_text_vformat(struct dxf_arena *arena, const char *format, va_list arguments);
const char *dxf_text_number(struct dxf_arena *arena, uint32_t number);
/* Joins the pieces up to the first NULL, several times as fast as a format. */
#define DXF_MOST_PIECES 10
const char *dxf_text_join(struct dxf_arena *arena, const char *const pieces[DXF_MOST_PIECES]);
#define DXF_JOIN(arena, ...) dxf_text_join(arena, (const char *const[DXF_MOST_PIECES]){__VA_ARGS__})

/* In line, since most texts differ at once. */
static inline bool dxf_text_starts_with(const char *text, const char *prefix)
{
    while (*prefix && *text == *prefix) {
        text++;
        prefix++;
    }
    return !*prefix;
}

/* Names match without regard to letter case, `_` and `-`. */
bool dxf_name_equal(const char *a, const char *b);
/* The rest of `name` after `prefix`, or NULL. */
const char *dxf_name_after(const char *name, const char *prefix);

/* Finds the closest of several names. Start one as {.typed = name}. */
struct dxf_suggestion {
    const char *typed;
    const char *best; /* NULL while none is close */
    size_t distance;
};
void dxf_suggestion_offer(struct dxf_suggestion *suggestion, const char *name);

#endif
