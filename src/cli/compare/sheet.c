#include "cli/compare/sheet.h"

#include "cli/display.h"

#include <stdlib.h>
#include <string.h>

/* A row is its path on one line, and then a line for each mark: a digit each for the type and the
 * tone, the label, a tab and the text. Escaping leaves no other tab or line feed in it. */
void sheet_mark(struct text *row, enum mark_type type, enum tone tone, const char *label,
                const char *text)
{
    const char digits[] = {(char)('0' + type), (char)('0' + tone)};
    text_add(row, digits, sizeof digits);
    display_string(row, label);
    text_add_string(row, "\t");
    display_string(row, text);
    text_add_string(row, "\n");
}

void sheet_start_row(struct text *row, const char *path, const char *stage)
{
    display_string(row, path);
    text_add_string(row, "\n");
    if (stage)
        sheet_mark(row, MARK_STAGE, TONE_PLAIN, stage, "");
}

void sheet_open(struct sheet *sheet, const struct sheet_layout *layout)
{
    *sheet = (struct sheet){.layout = layout,
                            .paths = json_array(),
                            .row_patterns = json_array(),
                            .patterns = json_array(),
                            .pattern_by_text = json_object(),
                            .mark_by_text = json_object()};
    sheet->failed = !(sheet->paths && sheet->row_patterns && sheet->patterns &&
                      sheet->pattern_by_text && sheet->mark_by_text);
}

void sheet_close(struct sheet *sheet)
{
    for (size_t i = 0; i < sheet->mark_count; i++)
        free((void *)sheet->marks[i].label);
    free(sheet->marks);
    json_decref(sheet->paths);
    json_decref(sheet->row_patterns);
    json_decref(sheet->patterns);
    json_decref(sheet->pattern_by_text);
    json_decref(sheet->mark_by_text);
}

/* Enters `key` with the given index, and returns that as the map holds it. */
static json_t *enter(json_t *map, const char *key, size_t index)
{
    json_t *value = json_integer((json_int_t)index);
    return json_object_set_new_nocheck(map, key, value) == 0 ? value : NULL;
}

/* The index of the mark on `line`; NULL when memory ran out. */
static json_t *intern_mark(struct sheet *sheet, const char *line)
{
    json_t *index = json_object_get(sheet->mark_by_text, line);
    if (index)
        return index;
    if (sheet->mark_count == sheet->mark_capacity) {
        size_t capacity = sheet->mark_capacity * 2 + 64;
        struct mark *marks = realloc(sheet->marks, capacity * sizeof *marks);
        if (!marks)
            return NULL;
        sheet->marks = marks;
        sheet->mark_capacity = capacity;
    }
    struct text copy = {0};
    text_add_string(&copy, line + 2);
    if (!copy.data)
        return NULL;
    char *tab = copy.data + strcspn(copy.data, "\t");
    *tab = '\0';
    sheet->marks[sheet->mark_count] = (struct mark){(enum mark_type)(line[0] - '0'),
                                                    (enum tone)(line[1] - '0'), copy.data, tab + 1};
    return enter(sheet->mark_by_text, line, sheet->mark_count++);
}

/* The same for a set of marks, whose `lines` it cuts up. */
static json_t *intern_pattern(struct sheet *sheet, char *lines)
{
    json_t *index = json_object_get(sheet->pattern_by_text, lines);
    if (index)
        return index;
    size_t number = json_array_size(sheet->patterns) + 1;
    index = enter(sheet->pattern_by_text, lines, number - 1);
    json_t *marks = json_array();
    for (char *line = lines, *end; marks && (end = strchr(line, '\n')) != NULL; line = end + 1) {
        *end = '\0';
        json_t *found = intern_mark(sheet, line);
        struct mark *mark = found ? &sheet->marks[json_integer_value(found)] : NULL;
        if (!mark || mark->last_pattern != number)
            marks = json_appended(marks, json_incref(found));
        if (mark)
            mark->last_pattern = number;
    }
    return json_array_append_new(sheet->patterns, marks) == 0 ? index : NULL;
}

const json_t *sheet_row_marks(const struct sheet *sheet, size_t row)
{
    json_int_t pattern = json_integer_value(json_array_get(sheet->row_patterns, row));
    return json_array_get(sheet->patterns, (size_t)pattern);
}

struct mark *sheet_mark_at(const struct sheet *sheet, const json_t *indices, size_t position)
{
    return &sheet->marks[json_integer_value(json_array_get(indices, position))];
}

void sheet_add_row(struct sheet *sheet, const char *row, size_t size)
{
    struct text copy = {0};
    text_add(&copy, row, size);
    sheet->failed |= !copy.data;
    if (!sheet->failed) {
        size_t path_size = strcspn(copy.data, "\n");
        json_t *pattern = intern_pattern(sheet, copy.data + path_size + 1);
        sheet->failed = json_array_append(sheet->row_patterns, pattern) ||
                        json_array_append_new(sheet->paths, json_stringn_nocheck(row, path_size));
    }
    text_free(&copy);
    if (sheet->failed)
        return;
    const json_t *marks = sheet_row_marks(sheet, json_array_size(sheet->paths) - 1);
    for (size_t i = 0; i < json_array_size(marks); i++)
        sheet_mark_at(sheet, marks, i)->row_count++;
}

void sheet_write(const struct sheet *sheet, enum output_format format, bool fails,
                 const char *verdict, struct text *out)
{
    if (sheet->failed)
        out->failed = true;
    else if (format == FORMAT_MARKDOWN)
        sheet_markdown(sheet, fails, verdict, out);
    else
        sheet_html(sheet, fails, verdict, out);
}
