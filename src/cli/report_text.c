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

static void end_row(struct sheet *sheet)
{
    table_cell(&sheet->table, STYLE_DIM, text_string(&sheet->remarks));
    table_end_row(&sheet->table);
    text_truncate(&sheet->remarks, 0);
}

/* A list of stages is too long for a column, so it goes among the remarks. */
static void remark_stages(struct sheet *sheet, const struct dxf_requirement *stages)
{
    char text[DXF_VALUE_TEXT_SIZE];
    if (stages->declared && stages->declared != stages->needed)
        remark(sheet, "declared %s", dxf_value_text(stages->kind, stages->declared, text));
    if (stages->expected && stages->expected != stages->declared)
        remark(sheet, "expected %s", dxf_value_text(stages->kind, stages->expected, text));
    if (stages->needed)
        remark(sheet, "%s%s", sheet->remarks.size ? "needed " : "",
               dxf_value_text(stages->kind, stages->needed, text));
}

static const char *value_word(const struct dxf_requirement *requirement, uint32_t value,
                              char text[DXF_VALUE_TEXT_SIZE])
{
    if (value == 0)
        return "-";
    if (requirement->kind == DXF_KIND_STAGES)
        return "some";
    return kind_is_yes_or_no(requirement->kind) ? "yes"
                                                : dxf_value_text(requirement->kind, value, text);
}

static void add_requirement(struct sheet *sheet, const struct dxf_scope *scope,
                            const struct dxf_requirement *requirement)
{
    struct table *table = &sheet->table;
    char text[DXF_VALUE_TEXT_SIZE];
    bool has_place = can_be_declared(requirement);
    bool can_declare = has_place && (scope->declared || sheet->report->format == DXF_FORMAT_SPIRV);
    bool is_wrong =
        scope->declared && scope->expected && requirement->declared != requirement->expected;
    table_printf(table, STYLE_PLAIN, "  %s", requirement->name);
    table_cell(table, is_wrong ? STYLE_RED : STYLE_PLAIN,
               can_declare ? value_word(requirement, requirement->declared, text) : "");
    if (sheet->has_expected)
        table_cell(table, STYLE_PLAIN,
                   has_place && scope->expected
                       ? value_word(requirement, requirement->expected, text)
                       : "");
    if (sheet->has_needed)
        table_cell(table, requirement->rule ? STYLE_YELLOW : STYLE_PLAIN,
                   requirement->possible && !requirement->needed
                       ? "possibly"
                       : value_word(requirement, requirement->needed, text));

    if (requirement->kind == DXF_KIND_STAGES)
        remark_stages(sheet, requirement);
    if (requirement->verdict && strcmp(requirement->verdict, "needed") != 0)
        remark(sheet, "%s", requirement->verdict);
    if (requirement->detail)
        remark(sheet, "%s", requirement->detail);
    if (requirement->rule)
        remark(sheet, "rule %s", requirement->rule);
    end_row(sheet);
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
    const char *noun = scope->kind == DXF_SCOPE_SUBOBJECT ? "subobject"
                       : scope->is_entry                  ? "entry"
                                                          : "function";
    if (scope->kind == DXF_SCOPE_MODULE)
        table_cell(&sheet->table, STYLE_CYAN, "module");
    else if (scope->type && (scope->is_entry || scope->kind == DXF_SCOPE_SUBOBJECT))
        table_printf(&sheet->table, STYLE_CYAN, "%s %s (%s)", noun, scope->display_name,
                     scope->type);
    else
        table_printf(&sheet->table, STYLE_CYAN, "%s %s", noun, scope->display_name);
    table_end_row(&sheet->table);
}

static bool same_as_module(const struct dxf_scope *module,
                           const struct dxf_requirement *requirement)
{
    for (size_t i = 0; requirement->kind != DXF_KIND_VARIABLE && i < module->requirement_count; i++)
        if (module->requirements[i].kind == requirement->kind &&
            strcmp(module->requirements[i].name, requirement->name) == 0)
            return module->requirements[i].needed == requirement->needed;
    return false;
}

static void add_scope(struct sheet *sheet, const struct dxf_scope *scope)
{
    /* The only function of a shader would say again what its module does. */
    bool is_whole_shader = !sheet->verbose && scope->kind == DXF_SCOPE_FUNCTION &&
                           !scope->declared && sheet->report->function_count == 1;
    bool has_title = !is_whole_shader;
    if (has_title)
        add_title(sheet, scope);
    for (size_t i = 0; i < scope->requirement_count; i++) {
        if (is_whole_shader && same_as_module(sheet->report->module, &scope->requirements[i]))
            continue;
        if (!has_title)
            add_title(sheet, scope);
        has_title = true;
        add_requirement(sheet, scope, &scope->requirements[i]);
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
    table_heading(&sheet.table, sheet.has_expected ? " \tdeclared\texpected\tneeded"
                                : sheet.has_needed ? " \tdeclared\tneeded"
                                                   : " \tdeclared");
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
