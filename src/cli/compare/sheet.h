/* What Markdown and HTML are made from: a row for each shader, described by marks. Shaders share
 * marks, and whole sets of them, so a row costs little more than its path. */
#ifndef DXF_CLI_COMPARE_SHEET_H
#define DXF_CLI_COMPARE_SHEET_H

#include "cli/json.h"

/* The worst first. page.js has these two enums too. */
enum tone {
    TONE_BAD,
    TONE_WARNING,
    TONE_GOOD,
    TONE_INFO,
    TONE_PLAIN
};

enum mark_type {
    MARK_STAGE,
    MARK_STATE, /* one in each row: "changed", "errors" */
    MARK_CELL,  /* `text` in the column `label` */
    MARK_PALE_CELL,
    MARK_DETAIL, /* a line of `text` about the shader */

    /* A bar in the chart of that type, with `text` as its note. */
    MARK_FINDING,
    MARK_REQUIREMENT,
    MARK_GAIN,
    MARK_LOSS
};

/* A row is built as text, on any thread. These escape what they are given as for a terminal.
 * `stage` may be NULL. */
void sheet_start_row(struct text *row, const char *path, const char *stage);
void sheet_mark(struct text *row, enum mark_type type, enum tone tone, const char *label,
                const char *text);

struct sheet_layout {
    const char *title;
    struct sheet_chart {
        enum mark_type type;
        const char *title;
        const char *note_title; /* NULL if its bars have no notes */
    } charts[2];
    const char *legend;
    bool lists_all; /* Markdown lists every shader, with its requirements */
};

struct mark {
    enum mark_type type;
    enum tone tone;
    const char *label, *text;
    size_t row_count;
    size_t last_pattern; /* that it was found in, from 1 */
};

struct sheet {
    const struct sheet_layout *layout;
    bool failed; /* memory ran out */

    json_t *paths;        /* by row */
    json_t *row_patterns; /* by row: an index in `patterns` */
    json_t *patterns;     /* each an array of indices in `marks` */
    struct mark *marks;
    size_t mark_count, mark_capacity;
    json_t *pattern_by_text, *mark_by_text;
};

void sheet_open(struct sheet *sheet, const struct sheet_layout *layout);
void sheet_close(struct sheet *sheet);
void sheet_add_row(struct sheet *sheet, const char *row, size_t size);

/* The indices of a row's marks, and the mark for one of them. */
const json_t *sheet_row_marks(const struct sheet *sheet, size_t row);
struct mark *sheet_mark_at(const struct sheet *sheet, const json_t *indices, size_t position);

/* `verdict` is a sentence. The `failed` of `out` tells whether memory ran out. */
void sheet_write(const struct sheet *sheet, enum output_format format, bool fails,
                 const char *verdict, struct text *out);
void sheet_markdown(const struct sheet *sheet, bool fails, const char *verdict, struct text *out);
void sheet_html(const struct sheet *sheet, bool fails, const char *verdict, struct text *out);

#endif
