/* Rows of text in aligned columns.
 *
 *     struct table table = {.color = invocation->color, .indent = 2};
 *     table_heading(&table, "name\tcount");
 *     table_cell(&table, STYLE_PLAIN, name);
 *     table_printf(&table, STYLE_RED, "%zu", count);
 *     table_end_row(&table);
 *     table_finish(&table, out); */
#ifndef DXF_CLI_TABLE_H
#define DXF_CLI_TABLE_H

#include "cli/display.h"

struct table {
    bool color;
    size_t indent;

    struct text cells; /* each is a style, its text and a NUL; a mark ends each row */
};

/* Cells are escaped as by display_string(). A row may have fewer cells than the others, and its
 * last cell widens no column. */
void table_cell(struct table *table, enum style style, const char *string);
DXF_PRINTF(3, 4) void table_printf(struct table *table, enum style style, const char *format, ...);
void table_end_row(struct table *table);
/* A whole row of titles, with tabs between them. */
void table_heading(struct table *table, const char *titles);

/* Adds the rows to `out` and frees the table's memory. */
void table_finish(struct table *table, struct text *out);

#endif
