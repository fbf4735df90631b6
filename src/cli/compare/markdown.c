/* A sheet as a pull request comment. */
#include "cli/compare/sheet.h"
#include "cli/display.h"

#include <string.h>

/* GitHub refuses a comment of more than 65,536 characters. */
#define MOST_BYTES 60000
#define MOST_CHART_BYTES 15000
#define MOST_BARS 25
#define MOST_ROWS 100
#define MOST_DETAILS 6
#define LONGEST_TEXT 300

static bool is_alphanumeric(char character)
{
    return (character >= '0' && character <= '9') ||
           ((character | 0x20) >= 'a' && (character | 0x20) <= 'z');
}

/* Besides markup, it defuses what would become a link or an emoji. */
static bool is_special(const char *start, const char *at)
{
    switch (*at) {
    case '_':
        return at == start || !is_alphanumeric(at[-1]) || !is_alphanumeric(at[1]);
    case ':':
        return at[1] != ' ';
    case '.':
        return at > start && (at[-1] | 0x20) == 'w';
    default:
        return strchr("\\`*[]<>&|~$\"", *at) != NULL;
    }
}

/* Outside code, a zero-width space keeps "@name" from notifying anyone and "#1" from linking. */
static void add_escaped(struct text *out, const char *string, bool is_code)
{
    const char *at = string;
    for (; *at && (at - string < LONGEST_TEXT || (*at & 0xC0) == 0x80); at++) {
        if (is_special(string, at))
            text_printf(out, "&#%d;", *at);
        else
            text_add(out, at, 1);
        if (!is_code && (*at == '@' || *at == '#'))
            text_add_string(out, "&#8203;");
    }
    text_add_string(out, *at ? "&hellip;" : "");
}

static void add_cell(struct text *out, const char *string)
{
    text_add_string(out, " ");
    add_escaped(out, string, false);
    text_add_string(out, " |");
}

static bool comes_before(const struct mark *a, const struct mark *b)
{
    if (a->tone != b->tone)
        return a->tone < b->tone;
    return a->row_count != b->row_count ? a->row_count > b->row_count : a < b;
}

/* The bar after `previous`, which is NULL for the first. Few are listed, so no sort is needed. */
static const struct mark *next_bar(const struct sheet *sheet, enum mark_type type,
                                   const struct mark *previous)
{
    const struct mark *next = NULL;
    for (size_t i = 0; i < sheet->mark_count; i++) {
        const struct mark *mark = &sheet->marks[i];
        if (mark->type == type && (!previous || comes_before(previous, mark)) &&
            (!next || comes_before(mark, next)))
            next = mark;
    }
    return next;
}

static void add_chart(struct text *out, const struct sheet *sheet, const struct sheet_chart *chart)
{
    size_t left = 0;
    for (size_t i = 0; i < sheet->mark_count; i++)
        left += sheet->marks[i].type == chart->type;
    if (!left)
        return;
    size_t start = out->size;
    if (chart->note_title)
        text_printf(out, "\n| Shaders | %s | %s |\n|--:|---|---|\n", chart->title,
                    chart->note_title);
    else
        text_printf(out, "\n| Shaders | %s |\n|--:|---|\n", chart->title);
    const struct mark *bar = NULL;
    for (size_t i = 0; left && i < MOST_BARS && out->size - start < MOST_CHART_BYTES; i++, left--) {
        bar = next_bar(sheet, chart->type, bar);
        text_printf(out, "| %zu |", bar->row_count);
        add_cell(out, bar->label);
        if (chart->note_title)
            add_cell(out, bar->text);
        text_add_string(out, "\n");
    }
    if (left)
        text_printf(out, "| | and %zu more |\n", left);
}

static const char *label_of(const struct sheet *sheet, const json_t *marks, enum mark_type type)
{
    for (size_t i = 0; i < json_array_size(marks); i++) {
        if (sheet_mark_at(sheet, marks, i)->type == type)
            return sheet_mark_at(sheet, marks, i)->label;
    }
    return "";
}

static void add_requirements(struct text *out, const struct sheet *sheet, const json_t *marks)
{
    const char *separator = " ";
    for (size_t i = 0; i < json_array_size(marks); i++) {
        const struct mark *mark = sheet_mark_at(sheet, marks, i);
        if (mark->type == MARK_REQUIREMENT) {
            text_add_string(out, separator);
            add_escaped(out, mark->label, false);
            separator = ", ";
        }
    }
    text_add_string(out, " |");
}

static void add_details(struct text *out, const struct sheet *sheet, const json_t *marks)
{
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(marks); i++) {
        const struct mark *mark = sheet_mark_at(sheet, marks, i);
        if (mark->type == MARK_DETAIL && count++ < MOST_DETAILS) {
            text_add_string(out, count > 1 ? "<br>" : " ");
            add_escaped(out, mark->text, false);
        }
    }
    text_add_string(out, count > MOST_DETAILS ? "<br>and more |" : " |");
}

/* False, with nothing added, if there is no room for it. */
static bool add_row(struct text *out, const struct sheet *sheet, size_t row)
{
    size_t start = out->size;
    const json_t *marks = sheet_row_marks(sheet, row);
    text_add_string(out, "| <code>");
    add_escaped(out, json_string_value(json_array_get(sheet->paths, row)), true);
    text_add_string(out, "</code> |");
    add_cell(out, label_of(sheet, marks, MARK_STAGE));
    add_cell(out, label_of(sheet, marks, MARK_STATE));
    if (sheet->layout->lists_all)
        add_requirements(out, sheet, marks);
    add_details(out, sheet, marks);
    text_add_string(out, "\n");
    if (out->size <= MOST_BYTES)
        return true;
    text_truncate(out, start);
    return false;
}

enum rank {
    RANK_BAD,
    RANK_WARNING,
    RANK_OTHER,
    RANK_UNLISTED
};

static enum rank rank_of(const struct sheet *sheet, size_t row)
{
    const json_t *marks = sheet_row_marks(sheet, row);
    enum rank rank = RANK_OTHER;
    for (size_t i = 0; i < json_array_size(marks); i++) {
        const struct mark *mark = sheet_mark_at(sheet, marks, i);
        if (mark->type == MARK_STATE && mark->tone == TONE_GOOD && !sheet->layout->lists_all)
            return RANK_UNLISTED;
        if (mark->tone <= TONE_WARNING)
            rank = DXF_MIN(rank, mark->tone == TONE_BAD ? RANK_BAD : RANK_WARNING);
    }
    return rank;
}

static void add_rows(struct text *out, const struct sheet *sheet)
{
    size_t row_count = json_array_size(sheet->paths);
    size_t worth_listing = 0;
    for (size_t row = 0; row < row_count; row++)
        worth_listing += rank_of(sheet, row) != RANK_UNLISTED;
    if (!worth_listing)
        return;
    bool lists_all = sheet->layout->lists_all;
    text_printf(out, "\n<details><summary>%zu shader%s</summary>\n\n", worth_listing,
                plural(worth_listing));
    text_printf(out, "| Shader | Stage | State |%s Details |\n|---|---|---|%s---|\n",
                lists_all ? " Requires |" : "", lists_all ? "---|" : "");
    size_t listed = 0;
    bool has_room = true;
    for (enum rank rank = 0; rank < RANK_UNLISTED; rank++) {
        for (size_t row = 0; has_room && row < row_count; row++) {
            if (rank_of(sheet, row) == rank)
                has_room = add_row(out, sheet, row) && ++listed < MOST_ROWS;
        }
    }
    if (listed < worth_listing)
        text_printf(out, "\n%zu more are left out. `--format html` lists them all.\n",
                    worth_listing - listed);
    text_add_string(out, "\n</details>\n");
}

void sheet_markdown(const struct sheet *sheet, bool fails, const char *verdict, struct text *out)
{
    text_printf(out, "### %s\n\n**%s** %s\n", sheet->layout->title, fails ? "Failed." : "Passed.",
                verdict);
    for (size_t i = 0; i < DXF_COUNT(sheet->layout->charts); i++)
        add_chart(out, sheet, &sheet->layout->charts[i]);
    add_rows(out, sheet);
}
