#include "cli/compare/diff_output.h"
#include "cli/names.h"
#include "cli/output.h"

#define LINES_PER_SHADER 200

static const struct sheet_layout layout = {
    .title = "Changes in shader requirements",
    .charts = {{MARK_GAIN, "Gained", "Cause"}, {MARK_LOSS, "Lost", "Cause"}},
    .legend =
        "+ gained, \xE2\x88\x92 lost. A pale mark is a change in a function or subobject only.",
};

static void add_detail(void *row, enum tone tone, const struct text *line)
{
    sheet_mark(row, MARK_DETAIL, tone, "", text_string(line));
    ((struct text *)row)->failed |= line->failed;
}

static void add_group_marks(struct text *row, const struct dxf_change_group *group)
{
    const struct dxf_change *change = &group->example;
    bool is_module = change->scope == DXF_SCOPE_MODULE;
    enum tone tone = change_tone(change);
    struct text subject = {0};
    struct text cause = {0};
    word_group_subject(&subject, group);
    word_group_cause(&cause, group);
    sheet_mark(row, change->gained ? MARK_GAIN : MARK_LOSS, tone, text_string(&subject),
               text_string(&cause));
    sheet_mark(row, is_module ? MARK_CELL : MARK_PALE_CELL, tone,
               change->kind == DXF_KIND_VARIABLE ? "Variables" : change->requirement,
               change->gained ? "+" : "\xE2\x88\x92");
    row->failed |= subject.failed || cause.failed;
    text_free(&subject);
    text_free(&cause);
}

static void add_state(struct text *row, const struct dxf_shader_change *shader)
{
    enum tone tone = shader->new_path ? TONE_INFO : TONE_PLAIN;
    if (shader->old_problem || shader->new_problem)
        tone = TONE_BAD;
    sheet_mark(row, MARK_STATE, tone, shader_state(shader), "");
}

static void make_row(struct text *row, struct shader_lines *lines,
                     const struct dxf_shader_change *shader)
{
    text_truncate(row, 0);
    sheet_start_row(row, shader_path(shader), shader->stage);
    add_state(row, shader);
    for (size_t i = 0; i < shader->change_count; i++)
        add_group_marks(row, shader->changes[i].group);
    word_shader(lines, shader);
}

void diff_output_document(const struct invocation *invocation, const struct dxf_differences *report)
{
    struct text row = {0};
    struct text out = {0};
    struct shader_lines lines = {
        .most = LINES_PER_SHADER, .hint = "", .line = add_detail, .user = &row};
    struct sheet sheet;
    sheet_open(&sheet, &layout);
    for (size_t i = 0; i < report->shader_count && !sheet.failed; i++) {
        make_row(&row, &lines, &report->shaders[i]);
        sheet.failed |= row.failed;
        sheet_add_row(&sheet, row.data, row.size);
    }
    word_totals(&lines.text, report);
    sheet.failed |= lines.text.failed;
    sheet_write(&sheet, invocation->format, diff_fails(report), text_string(&lines.text), &out);
    output_and_free(&out);
    sheet_close(&sheet);
    text_free(&lines.text);
    text_free(&row);
}
