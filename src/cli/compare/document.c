#include "cli/compare/document.h"

#include "cli/compare/sheet.h"
#include "cli/display.h"
#include "cli/names.h"

#include <stdlib.h>
#include <string.h>

#define MOST_DETAILS 200

#define FULL_DISC "\xE2\x97\x8F"
#define RING "\xE2\x97\x8B"
#define LEGEND                                                                                     \
    FULL_DISC " required, " RING " declared but not needed, ! needed but not declared. Red is an " \
              "error."
#define FINDINGS_CHART MARK_FINDING, "Findings", "About"
#define REQUIREMENTS_CHART MARK_REQUIREMENT, "Requirements", NULL

static const struct sheet_layout layouts[] = {
    [DOCUMENT_CHECK] = {"Shader check", {{FINDINGS_CHART}, {REQUIREMENTS_CHART}}, LEGEND, false},
    [DOCUMENT_SHOW] = {"Shader requirements",
                       {{REQUIREMENTS_CHART}, {FINDINGS_CHART}},
                       LEGEND,
                       true},
};

static const enum tone severity_tones[] = {
    [DXF_NOTE] = TONE_PLAIN, [DXF_WARNING] = TONE_WARNING, [DXF_ERROR] = TONE_BAD};

struct document {
    struct sheet sheet;
    enum output_format format;
    size_t other_errors;
};

struct document *document_create(enum document_kind kind, enum output_format format)
{
    struct document *document = calloc(1, sizeof *document);
    if (document) {
        sheet_open(&document->sheet, &layouts[kind]);
        document->format = format;
    }
    return document;
}

void document_destroy(struct document *document)
{
    if (document)
        sheet_close(&document->sheet);
    free(document);
}

static bool has_error_about(const struct dxf_report *report, const char *requirement)
{
    for (size_t i = 0; report->error_count && i < report->diagnostic_count; i++) {
        const struct dxf_diagnostic *diagnostic = &report->diagnostics[i];
        if (diagnostic->severity == DXF_ERROR && diagnostic->feature &&
            strcmp(diagnostic->feature, requirement) == 0)
            return true;
    }
    return false;
}

static void add_requirement(struct text *row, struct text *label, const struct dxf_report *report,
                            const struct dxf_requirement *requirement)
{
    if (requirement->kind == DXF_KIND_VARIABLE || !(requirement->declared || requirement->needed))
        return;
    char value[DXF_VALUE_TEXT_SIZE];
    const char *cell = FULL_DISC;
    enum tone tone = TONE_INFO;
    text_truncate(label, 0);
    text_add_string(label, requirement->name);
    if (!kind_is_yes_or_no(requirement->kind)) {
        cell = dxf_value_text(requirement->kind,
                              DXF_MAX(requirement->declared, requirement->needed), value);
        text_printf(label, " %s", cell);
    } else if (!requirement->declared && can_be_declared(requirement)) {
        cell = "!";
        tone = TONE_WARNING;
    } else if (!requirement->needed && !requirement->possible &&
               report->format != DXF_FORMAT_DXBC) {
        cell = RING;
        tone = TONE_WARNING;
    }
    sheet_mark(row, MARK_REQUIREMENT, TONE_INFO, text_string(label), "");
    sheet_mark(row, MARK_CELL, has_error_about(report, requirement->name) ? TONE_BAD : tone,
               requirement->name, cell);
}

static void add_diagnostic(struct text *row, struct text *note,
                           const struct dxf_diagnostic *diagnostic, bool in_detail)
{
    enum tone tone = severity_tones[diagnostic->severity];
    text_truncate(note, 0);
    text_add_string(note, diagnostic->feature ? diagnostic->feature : "");
    if (diagnostic->rule)
        text_printf(note, "%srule %s", note->size ? ", " : "", diagnostic->rule);
    sheet_mark(row, MARK_FINDING, tone, diagnostic->id, text_string(note));
    if (!in_detail)
        return;
    text_truncate(note, 0);
    text_printf(note, "%s: %s [%s]", dxf_severity_name(diagnostic->severity), diagnostic->message,
                diagnostic->id);
    sheet_mark(row, MARK_DETAIL, tone, "", text_string(note));
}

static void add_diagnostics(struct text *row, struct text *note, const struct dxf_report *report)
{
    static const enum dxf_severity worst_first[] = {DXF_ERROR, DXF_WARNING, DXF_NOTE};
    size_t count = 0;
    for (size_t level = 0; level < DXF_COUNT(worst_first); level++) {
        for (size_t i = 0; i < report->diagnostic_count; i++) {
            if (report->diagnostics[i].severity == worst_first[level])
                add_diagnostic(row, note, &report->diagnostics[i], count++ < MOST_DETAILS);
        }
    }
    if (count > MOST_DETAILS) {
        text_truncate(note, 0);
        text_printf(note, "and %zu more", count - MOST_DETAILS);
        sheet_mark(row, MARK_DETAIL, TONE_PLAIN, "", text_string(note));
    }
}

void document_visit(const char *path, const struct dxf_report *report, bool fails,
                    struct text *result)
{
    struct text scratch = {0};
    sheet_start_row(result, path, report->module->type);
    if (fails)
        sheet_mark(result, MARK_STATE, TONE_BAD, "errors", "");
    else if (report->warning_count || report->error_count)
        sheet_mark(result, MARK_STATE, TONE_WARNING, "warnings", "");
    else
        sheet_mark(result, MARK_STATE, TONE_GOOD, "clean", "");
    for (size_t i = 0; i < report->module->requirement_count; i++)
        add_requirement(result, &scratch, report, &report->module->requirements[i]);
    add_diagnostics(result, &scratch, report);
    result->failed |= scratch.failed;
    text_free(&scratch);
}

bool document_commit(struct document *document, const char *result, size_t size)
{
    sheet_add_row(&document->sheet, result, size);
    return !document->sheet.failed;
}

void document_add_errors(struct document *document, size_t count)
{
    document->other_errors += count;
}

static size_t rows_in_state(const struct sheet *sheet, enum tone tone)
{
    for (size_t i = 0; i < sheet->mark_count; i++) {
        if (sheet->marks[i].type == MARK_STATE && sheet->marks[i].tone == tone)
            return sheet->marks[i].row_count;
    }
    return 0;
}

void document_finish(struct document *document, struct text *out)
{
    size_t other_errors = document->other_errors;
    const struct sheet *sheet = &document->sheet;
    size_t total = json_array_size(sheet->paths);
    size_t with_errors = rows_in_state(sheet, TONE_BAD);
    struct text verdict = {0};
    text_printf(&verdict, "Of %zu shader%s, %zu with errors and %zu with warnings only.", total,
                plural(total), with_errors, rows_in_state(sheet, TONE_WARNING));
    if (other_errors)
        text_printf(&verdict, " The log has %zu error%s about paths or waivers.", other_errors,
                    plural(other_errors));
    sheet_write(sheet, document->format, with_errors || other_errors, text_string(&verdict), out);
    out->failed |= verdict.failed;
    text_free(&verdict);
}
