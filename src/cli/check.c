#include "cli/commands.h"
#include "cli/display.h"
#include "cli/output.h"
#include "cli/survey.h"
#include "cli/warnings.h"

#include <string.h>

struct check {
    const struct invocation *invocation;
    size_t errors, warning_count, notes, failed_shaders;
    struct warnings warnings;
};

/* A result is the lines to print at once, the warnings to hold back, and then this. */
struct counts {
    size_t lines_size, errors, warnings, notes;
};

static void visit_shader(const void *state, const struct visit *visit, struct text *result)
{
    const struct dxf_report *report = visit->report;
    if (report->diagnostic_count == 0)
        return;
    const struct invocation *invocation = ((const struct check *)state)->invocation;
    size_t start = result->size;
    for (size_t i = 0; i < report->diagnostic_count; i++)
        if (invocation->verbose || report->diagnostics[i].severity == DXF_ERROR)
            display_diagnostic(result, invocation->color, visit->input->path,
                               &report->diagnostics[i]);

    struct counts counts = {result->size - start, report->error_count, report->warning_count,
                            report->diagnostic_count - report->error_count - report->warning_count};
    if (!invocation->verbose)
        warnings_visit(report, visit->input->path, result);
    text_add(result, &counts, sizeof counts);
}

static bool commit_shader(void *state, const char *result, size_t size)
{
    struct check *check = state;
    struct counts counts;
    size -= sizeof counts;
    memcpy(&counts, result + size, sizeof counts);
    check->errors += counts.errors;
    check->warning_count += counts.warnings;
    check->notes += counts.notes;
    check->failed_shaders += counts.errors > 0;
    return output_bytes(result, counts.lines_size) &&
           warnings_commit(&check->warnings, result + counts.lines_size, size - counts.lines_size);
}

/* Adds "2 NOUNs", after a comma if `list` is not empty; nothing for a count of zero. */
static void add_count(struct text *list, size_t count, const char *noun)
{
    if (count)
        text_printf(list, "%s%zu %s%s", list->size ? ", " : "", count, noun, plural(count));
}

static void add_checked(struct text *out, const struct batch_totals *totals)
{
    size_t legacy = totals->by_format[DXF_FORMAT_DXBC];
    size_t root_signatures = totals->by_format[DXF_FORMAT_ROOT_SIGNATURE];
    struct text list = {0};
    add_count(&list, totals->visited - legacy - root_signatures, "shader");
    add_count(&list, legacy, "legacy DXBC shader");
    text_add_string(&list, legacy ? " (code not read)" : "");
    add_count(&list, root_signatures, "root signature");
    text_printf(out, "Checked %s: ", text_string(&list));
    out->failed |= list.failed;
    text_free(&list);
}

static void add_verdict(struct text *out, const struct check *check,
                        const struct survey_totals *totals)
{
    size_t errors = check->errors + totals->waivers.errors;
    size_t warnings = check->warning_count + totals->waivers.warnings;
    struct text list = {0};
    add_count(&list, errors, "error");
    if (check->failed_shaders && totals->batch.visited > 1)
        text_printf(&list, " in %zu shader%s", check->failed_shaders,
                    plural(check->failed_shaders));
    add_count(&list, totals->batch.unusable, "unusable path");
    enum style style = list.size ? STYLE_RED : warnings ? STYLE_YELLOW : STYLE_GREEN;
    text_add_string(&list, list.size ? "" : "no errors");
    add_count(&list, warnings, "warning");
    add_count(&list, check->notes, "note");
    display_styled(out, check->invocation->color, style, text_string(&list));
    text_add_string(out, check->notes && !check->invocation->verbose ? " (see -v)." : ".");
    out->failed |= list.failed;
    text_free(&list);
}

static void add_skipped(struct text *out, const struct input_totals *inputs)
{
    struct text list = {0};
    add_count(&list, inputs->skipped_pdbs, "PDB");
    add_count(&list, inputs->skipped_files - inputs->skipped_pdbs, "other file");
    if (list.size)
        text_printf(out, " Skipped %s.", list.data);
    out->failed |= list.failed;
    text_free(&list);
}

static void finish(void *state, const struct survey_totals *totals, struct text *out)
{
    struct check *check = state;
    warnings_finish(&check->warnings, out);
    add_checked(out, &totals->batch);
    add_verdict(out, check, totals);
    add_skipped(out, &totals->batch.inputs);
    text_add_string(out, "\n");
}

static enum exit_status run_check(const struct invocation *invocation)
{
    struct check check = {.invocation = invocation, .warnings = {.color = invocation->color}};
    struct view text = {&check, visit_shader, commit_shader, finish};
    struct invocation run = *invocation;
    bool is_text = invocation->format == FORMAT_TEXT;
    run.detail = is_text ? DXF_DETAIL_VERDICT : DXF_DETAIL_ALL;
    enum exit_status status = survey_run(&run, DOCUMENT_CHECK, is_text ? &text : NULL);
    warnings_free(&check.warnings);
    return status;
}

const struct command check_command = {
    .name = "check",
    .operands = "PATH...",
    .fewest_operands = 1,
    .most_operands = SIZE_MAX,
    .accepts = SURVEY_ACCEPTS,
    .summary = "Fail shaders that are wrong, or that a target cannot run",
    .details = "Compare what each shader declares with what its code gives. A wrong shader is an "
               "error. A valid one that asks for too much or too little is a warning; many "
               "warnings are grouped, and -v lists them all, with notes.",
    .examples = "dxflags check build/shaders\n"
                "dxflags check --target fl12_0+sm6.6 --werror shaders.pak\n"
                "dxflags check --allow digest-missing --json build/shaders",
    .run = run_check,
};
