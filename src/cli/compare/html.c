/* A sheet as one web page. Names reach it only as JSON, which page.js shows as text. */
#include "cli/compare/sheet.h"

#include <string.h>

/* From page/, by embed.py: the page up to its data, and the rest. */
#include "page.h"

static json_t *marks_json(const struct sheet *sheet)
{
    json_t *marks = json_array();
    for (size_t i = 0; i < sheet->mark_count; i++) {
        const struct mark *mark = &sheet->marks[i];
        marks =
            json_appended(marks, json_pack("[iissI]", (int)mark->type, (int)mark->tone, mark->label,
                                           mark->text, (json_int_t)mark->row_count));
    }
    return marks;
}

static json_t *charts_json(const struct sheet_layout *layout)
{
    json_t *charts = json_array();
    for (size_t i = 0; i < DXF_COUNT(layout->charts); i++)
        charts = json_appended(charts, json_pack("{s:i, s:s}", "type", (int)layout->charts[i].type,
                                                 "title", layout->charts[i].title));
    return charts;
}

/* Only a '<' could end the script element, and in JSON one can only be in a string. */
static int add_json(const char *json, size_t size, void *out)
{
    for (const char *bracket; (bracket = memchr(json, '<', size)) != NULL; json = bracket + 1) {
        text_add(out, json, (size_t)(bracket - json));
        text_add_string(out, "\\u003c");
        size -= (size_t)(bracket - json) + 1;
    }
    text_add(out, json, size);
    return 0;
}

void sheet_html(const struct sheet *sheet, bool fails, const char *verdict, struct text *out)
{
    json_t *data = json_pack(
        "{s:s, s:s, s:s, s:s, s:b, s:O, s:O, s:O}", "title", sheet->layout->title, "legend",
        sheet->layout->legend, "version", dxf_version(), "verdict", verdict, "fails", (int)fails,
        "paths", sheet->paths, "rowPatterns", sheet->row_patterns, "patterns", sheet->patterns);
    data = json_with(data, "marks", marks_json(sheet));
    data = json_with(data, "charts", charts_json(sheet->layout));
    text_add(out, page_start, sizeof page_start);
    out->failed |= !data || json_dump_callback(data, add_json, out, JSON_COMPACT) != 0;
    text_add(out, page_end, sizeof page_end);
    json_decref(data);
}
