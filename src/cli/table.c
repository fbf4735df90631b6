#include "cli/table.h"

#include <string.h>

#define ALIGNED_COLUMNS 12
/* A longer cell pushes the rest of its own row along, and leaves the other rows alone. */
#define WIDEST_COLUMN 60
#define GAP 2
#define END_OF_ROW '\n'

static void start_cell(struct table *table, enum style style)
{
    char mark = (char)('0' + style);
    text_add(&table->cells, &mark, 1);
}

void table_cell(struct table *table, enum style style, const char *string)
{
    start_cell(table, style);
    display_string(&table->cells, string);
    text_add(&table->cells, "", 1);
}

void table_printf(struct table *table, enum style style, const char *format, ...)
{
    start_cell(table, style);
    va_list arguments;
    va_start(arguments, format);
    display_vprintf(&table->cells, format, arguments);
    va_end(arguments);
    text_add(&table->cells, "", 1);
}

void table_end_row(struct table *table)
{
    text_add(&table->cells, &(char){END_OF_ROW}, 1);
}

void table_heading(struct table *table, const char *titles)
{
    while (*titles) {
        size_t length = strcspn(titles, "\t");
        start_cell(table, STYLE_DIM);
        text_add(&table->cells, titles, length);
        text_add(&table->cells, "", 1);
        titles += length + (titles[length] != '\0');
    }
    /* So that the last title has a column of its own. */
    table_cell(table, STYLE_PLAIN, "");
    table_end_row(table);
}

static const char *next_cell(const char *cell)
{
    return cell + strlen(cell) + 1;
}

static bool ends_row(const char *cell)
{
    return *cell == END_OF_ROW || !*cell;
}

static void measure(const char *cell, size_t widths[ALIGNED_COLUMNS])
{
    for (; *cell; cell += *cell == END_OF_ROW) {
        for (size_t i = 0; !ends_row(cell); i++) {
            size_t width = display_width(cell + 1);
            cell = next_cell(cell);
            if (!ends_row(cell) && i < ALIGNED_COLUMNS && width <= WIDEST_COLUMN)
                widths[i] = DXF_MAX(widths[i], width);
        }
    }
}

static void add_spaces(struct text *out, size_t count)
{
    static const char spaces[] = "                                ";
    for (size_t step; count > 0; count -= step) {
        step = DXF_MIN(count, sizeof spaces - 1);
        text_add(out, spaces, step);
    }
}

void table_finish(struct table *table, struct text *out)
{
    out->failed |= table->cells.failed;
    const char *cell = table->cells.failed ? "" : text_string(&table->cells);
    size_t widths[ALIGNED_COLUMNS] = {0};
    measure(cell, widths);

    for (; *cell; cell += *cell == END_OF_ROW) {
        /* Padding waits for more text, so that no line ends in spaces. */
        size_t padding = table->indent;
        for (size_t i = 0; !ends_row(cell); i++, cell = next_cell(cell)) {
            size_t width = display_width(cell + 1);
            if (cell[1]) {
                add_spaces(out, padding);
                display_styled(out, table->color, (enum style)(cell[0] - '0'), cell + 1);
                padding = 0;
            }
            padding += GAP + (i < ALIGNED_COLUMNS && widths[i] > width ? widths[i] - width : 0);
        }
        text_add(out, "\n", 1);
    }
    text_free(&table->cells);
}
