#include "cli/report_text.h"

#include "cli/names.h"
#include "cli/table.h"

#include <inttypes.h>
#include <string.h>

struct sheet {
    const struct dxf_report *report;
    bool verbose;
    bool has_expected, has_needed; /* whether there are such columns */
    struct table table;
    struct text remarks; /* for the row being made */
};

static void add_dxil_identity(struct text *out, const struct dxf_report *report)
{
    if (!report->validator)
        return;
    text_printf(out, ", validator %s", version_text(report->validator).text);
    if (report->stamp != report->validator)
        text_printf(out, " (stamped %s)", version_text(report->stamp).text);
}

static void add_identity(struct text *out, const struct dxf_report *report)
{
    static const char *const formats[] = {[DXF_FORMAT_DXIL] = "DXIL",
                                          [DXF_FORMAT_DXBC] = "legacy DXBC",
                                          [DXF_FORMAT_ROOT_SIGNATURE] = "root signature, no code",
                                          [DXF_FORMAT_SPIRV] = "SPIR-V"};
    bool is_spirv = report->format == DXF_FORMAT_SPIRV;
    text_printf(out, "%s%s", report->damaged ? "damaged " : "", formats[report->format]);
    if (is_spirv && report->shader_model)
        text_printf(out, " %s", version_text(report->shader_model).text);
    if (report->module->type)
        display_printf(out, " %s", report->module->type);
    if (!is_spirv && report->shader_model)
        text_printf(out, ", shader model %s", version_text(report->shader_model).text);
    add_dxil_identity(out, report);
    if (report->digest != DXF_DIGEST_NONE)
        text_printf(out, ", digest %s", dxf_digest_name(report->digest));
    text_add_string(out, "\n");
}

static void add_origin(struct text *out, const struct dxf_report *report, bool verbose)
{
    if (verbose && report->producer)
        display_printf(out, "  made by %s\n", report->producer);
    if (report->releases) {
        text_add_string(out, "  matches DXC ");
        add_releases(out, report->releases);
        text_add_string(out, "\n");
    }
}

DXF_PRINTF(2, 3) static void remark(struct sheet *sheet, const char *format, ...)
{
    text_add_string(&sheet->remarks, sheet->remarks.size ? "; " : "");
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&sheet->remarks, format, arguments);
    va_end(arguments);
}

static void end_row(struct sheet *sheet, enum style style)
{
    table_cell(&sheet->table, style, text_string(&sheet->remarks));
    table_end_row(&sheet->table);
    text_truncate(&sheet->remarks, 0);
}

static void remark_stages(struct sheet *sheet, const char *answer, uint32_t barred)
{
    char text[DXF_VALUE_TEXT_SIZE];
    remark(sheet, "%s%s", answer, barred ? dxf_value_text(DXF_KIND_STAGES, barred, text) : "any");
}

/* Lists of stages are too long for the columns, so they run across them. */
static void add_stages(struct sheet *sheet, const struct dxf_scope *scope,
                       const struct dxf_requirement *stages)
{
    bool all_agree = stages->declared == stages->expected && stages->declared == stages->needed;
    if (all_agree && !sheet->verbose && (scope->is_entry || !stages->needed))
        return;
    remark_stages(sheet, all_agree ? "" : "declared: ", stages->declared);
    if (stages->expected != stages->declared)
        remark_stages(sheet, "expected: ", stages->expected);
    if (!all_agree)
        remark_stages(sheet, "needed: ", stages->needed);
    if (stages->rule)
        remark(sheet, "rule %s", stages->rule);
    table_printf(&sheet->table, STYLE_PLAIN, "  %s", stages->name);
    end_row(sheet, stages->expected != stages->declared ? STYLE_RED : STYLE_PLAIN);
}

static void add_value(struct sheet *sheet, enum style style, enum dxf_kind kind, uint32_t value)
{
    char text[DXF_VALUE_TEXT_SIZE];
    table_cell(&sheet->table, style,
               value == 0                ? "-"
               : kind_is_yes_or_no(kind) ? "yes"
                                         : dxf_value_text(kind, value, text));
}

static void add_requirement(struct sheet *sheet, const struct dxf_scope *scope,
                            const struct dxf_requirement *requirement)
{
    struct table *table = &sheet->table;
    enum dxf_kind kind = requirement->kind;
    bool has_place = can_be_declared(requirement) &&
                     (scope->declared || sheet->report->format == DXF_FORMAT_SPIRV);
    bool is_wrong = scope->expected && requirement->declared != requirement->expected;
    const char *rule = has_place || requirement->possible ? requirement->rule : NULL;

    table_printf(table, STYLE_PLAIN, "  %s", requirement->name);
    if (has_place)
        add_value(sheet, is_wrong ? STYLE_RED : STYLE_PLAIN, kind, requirement->declared);
    else
        table_cell(table, STYLE_PLAIN, "");
    if (has_place && scope->expected)
        add_value(sheet, STYLE_PLAIN, kind, requirement->expected);
    else if (sheet->has_expected)
        table_cell(table, STYLE_PLAIN, "");
    if (requirement->possible && !requirement->needed)
        table_cell(table, STYLE_PLAIN, "possibly");
    else if (sheet->has_needed)
        add_value(sheet, rule ? STYLE_YELLOW : STYLE_PLAIN, kind, requirement->needed);

    if (requirement->verdict && strcmp(requirement->verdict, "needed") != 0)
        remark(sheet, "%s", requirement->verdict);
    if (requirement->detail)
        remark(sheet, "%s", requirement->detail);
    if (rule)
        remark(sheet, "rule %s", rule);
    end_row(sheet, STYLE_DIM);
}

/* The numbers that DXC's messages and other tools show. */
static void add_numbers(struct sheet *sheet, const struct dxf_scope *scope, bool module_flags)
{
    const struct dxf_answer *answers[] = {scope->declared, scope->expected, scope->needed};
    table_cell(&sheet->table, STYLE_DIM, module_flags ? "  module flags" : "  feature bits");
    for (size_t i = 0; i < DXF_COUNT(answers); i++) {
        if (answers[i])
            table_printf(&sheet->table, STYLE_DIM, "0x%" PRIx64,
                         module_flags ? answers[i]->module_flags : answers[i]->bits);
        else
            table_cell(&sheet->table, STYLE_PLAIN, "");
    }
    table_end_row(&sheet->table);
}

static void add_title(struct sheet *sheet, const struct dxf_scope *scope)
{
    struct table *table = &sheet->table;
    if (scope->kind == DXF_SCOPE_MODULE) {
        table_cell(table, STYLE_CYAN, "module");
        table_heading(table, sheet->has_expected ? "declared\texpected\tneeded"
                             : sheet->has_needed ? "declared\tneeded"
                                                 : "declared");
        return;
    }
    if (scope->type && (scope->is_entry || scope->kind == DXF_SCOPE_SUBOBJECT))
        table_printf(table, STYLE_CYAN, "%s %s (%s)", scope_noun(scope), scope->display_name,
                     scope->type);
    else
        table_printf(table, STYLE_CYAN, "%s %s", scope_noun(scope), scope->display_name);
    table_end_row(table);
}

/* Whether a row would only say again what the module's do. */
static bool repeats_module(const struct dxf_scope *module,
                           const struct dxf_requirement *requirement)
{
    if (requirement->kind == DXF_KIND_VARIABLE)
        return false;
    const struct dxf_requirement *same = requirement_find(module, requirement->name);
    const struct dxf_feature_info *feature = same ? NULL : dxf_feature_find(requirement->name);
    return same || (feature && !feature->is_requirement);
}

static void add_scope(struct sheet *sheet, const struct dxf_scope *scope)
{
    const struct dxf_report *report = sheet->report;
    bool is_whole_shader = !sheet->verbose && scope->kind == DXF_SCOPE_FUNCTION &&
                           !scope->declared && report->function_count == 1;
    bool has_title = !is_whole_shader;
    if (has_title)
        add_title(sheet, scope);
    for (size_t i = 0; i < scope->requirement_count; i++) {
        const struct dxf_requirement *requirement = &scope->requirements[i];
        /* A live variable is listed under the entry points that use it. */
        bool comes_later = !sheet->verbose && scope->kind == DXF_SCOPE_MODULE &&
                           requirement->kind == DXF_KIND_VARIABLE && requirement->needed &&
                           report->function_count > 0;
        if (comes_later || (is_whole_shader && repeats_module(report->module, requirement)))
            continue;
        if (!has_title)
            add_title(sheet, scope);
        has_title = true;
        if (requirement->kind == DXF_KIND_STAGES)
            add_stages(sheet, scope, requirement);
        else
            add_requirement(sheet, scope, requirement);
    }
    if (sheet->verbose && (scope->declared || scope->expected))
        add_numbers(sheet, scope, false);
    if (sheet->verbose && scope->expected && scope->kind == DXF_SCOPE_MODULE)
        add_numbers(sheet, scope, true);
}

static void add_sheet(struct text *out, const struct invocation *invocation,
                      const struct dxf_report *report)
{
    struct sheet sheet = {.report = report,
                          .verbose = invocation->verbose,
                          .has_expected = report->module->expected != NULL,
                          .has_needed =
                              report->module->needed || report->format == DXF_FORMAT_SPIRV,
                          .table = {.color = invocation->color, .indent = 2}};
    add_scope(&sheet, report->module);
    for (size_t i = 0; i < report->function_count; i++)
        add_scope(&sheet, &report->functions[i]);
    for (size_t i = 0; i < report->subobject_count; i++)
        if (invocation->verbose || report->subobjects[i].requirement_count > 0)
            add_scope(&sheet, &report->subobjects[i]);
    table_finish(&sheet.table, out);
    out->failed |= sheet.remarks.failed;
    text_free(&sheet.remarks);
}

void report_text(struct text *out, const struct invocation *invocation, const struct visit *visit)
{
    const struct dxf_report *report = visit->report;
    display_styled(out, invocation->color, STYLE_BOLD, visit->input->path);
    if (visit->shader) {
        text_add_string(out, ": ");
        add_identity(out, report);
    } else {
        text_add_string(out, ":\n");
    }
    add_origin(out, report, invocation->verbose);
    if (report->module->requirement_count > 0 || report->function_count > 0)
        add_sheet(out, invocation, report);
    for (size_t i = 0; i < report->diagnostic_count; i++) {
        text_add_string(out, "  ");
        display_diagnostic(out, invocation->color, NULL, &report->diagnostics[i]);
    }
}
