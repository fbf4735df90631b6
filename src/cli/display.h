/* Text for a terminal. */
#ifndef DXF_CLI_DISPLAY_H
#define DXF_CLI_DISPLAY_H

#include "cli/cli.h"

#include <stdarg.h>

/* The length of the valid UTF-8 sequence that starts a non-empty string, or 0. */
size_t utf8_decode(const char *string, uint32_t *code_point);

/* Add a name, path or message so that it stays text on one line: control characters, those that
 * reorder or break a line, and invalid UTF-8 become \x1b or \u202e. */
void display_string(struct text *out, const char *string);
/* A "\n" that ends `format` is kept; all else is escaped. */
DXF_PRINTF(2, 3) void display_printf(struct text *out, const char *format, ...);
DXF_PRINTF(2, 0) void display_vprintf(struct text *out, const char *format, va_list arguments);

/* In columns, taking each character as one. */
size_t display_width(const char *string);

enum style {
    STYLE_PLAIN,
    STYLE_BOLD,
    STYLE_DIM,
    STYLE_RED,
    STYLE_YELLOW,
    STYLE_GREEN,
    STYLE_CYAN
};

/* display_string(), in a style if `color` is set. */
void display_styled(struct text *out, bool color, enum style style, const char *string);

enum style severity_style(enum dxf_severity severity);

/* "PATH: error: MESSAGE [ID]\n". `path` may be NULL. */
void display_diagnostic(struct text *out, bool color, const char *path,
                        const struct dxf_diagnostic *diagnostic);

/* Fills lines with the words of `paragraphs`, each from column `indent`, and ends the last one. It
 * carries on after a label that `out` ends with. Nothing is escaped. */
void display_wrapped(struct text *out, size_t indent, const char *paragraphs);

/* For "%zu shader%s". */
static inline const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

#endif
