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
    table_end_row(table);
}

static const char *next_cell(const char *cell)
{
    return cell + strlen(cell) + 1;
}

/* Finds the row's last cell with text in it, and returns the next row. */
static const char *scan_row(const char *row, const char **last)
{
    *last = NULL;
    for (; *row && *row != END_OF_ROW; row = next_cell(row))
        if (row[1])
            *last = row;
    return row + (*row == END_OF_ROW);
}

static void measure(const char *cells, size_t widths[ALIGNED_COLUMNS])
{
    while (*cells) {
        const char *cell = cells, *last;
        cells = scan_row(cells, &last);
        for (size_t i = 0; last && cell < last && i < ALIGNED_COLUMNS; i++) {
            size_t width = display_width(cell + 1);
            if (width <= WIDEST_COLUMN)
                widths[i] = DXF_MAX(widths[i], width);
            cell = next_cell(cell);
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
    const char *cells = table->cells.failed ? "" : text_string(&table->cells);
    size_t widths[ALIGNED_COLUMNS] = {0};
    measure(cells, widths);

    while (*cells) {
        const char *cell = cells, *last;
        cells = scan_row(cells, &last);
        size_t padding = table->indent;
        for (size_t i = 0; last && cell <= last; i++, cell = next_cell(cell)) {
            add_spaces(out, padding);
            display_styled(out, table->color, (enum style)(cell[0] - '0'), cell + 1);
            size_t width = display_width(cell + 1);
            padding = GAP + (i < ALIGNED_COLUMNS && widths[i] > width ? widths[i] - width : 0);
        }
        text_add(out, "\n", 1);
    }
    text_free(&table->cells);
}
