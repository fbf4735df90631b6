#include "cli/commands.h"
#include "cli/output.h"
#include "cli/report_text.h"
#include "cli/survey.h"
#include "cli/target/summary.h"

struct show {
    const struct invocation *invocation;
    bool printed_any;
    struct summary summary;
};

static void visit_sheet(const void *state, const struct visit *visit, struct text *result)
{
    report_text(result, ((const struct show *)state)->invocation, visit);
}

static bool commit_sheet(void *state, const char *result, size_t size)
{
    struct show *show = state;
    output_bytes("\n", show->printed_any);
    show->printed_any = true;
    return output_bytes(result, size);
}

static void visit_summary(const void *state, const struct visit *visit, struct text *result)
{
    (void)state;
    summary_visit(visit->report, visit->input->path, result);
}

static bool commit_summary(void *state, const char *result, size_t size)
{
    return summary_commit(&((struct show *)state)->summary, result, size);
}

static void finish_summary(void *state, const struct survey_totals *totals, struct text *out)
{
    (void)totals;
    const struct show *show = state;
    summary_finish(&show->summary, show->invocation->format, out);
}

static enum exit_status run_show(const struct invocation *invocation)
{
    struct show show = {.invocation = invocation};
    struct view sheets = {&show, visit_sheet, commit_sheet, NULL};
    struct view summary = {&show, visit_summary, commit_summary, finish_summary};
    /* A document leads with the summary in any case. */
    const struct view *view = NULL;
    if (invocation->format == FORMAT_TEXT)
        view = invocation->summary ? &summary : &sheets;
    else if (invocation->format == FORMAT_JSON && invocation->summary)
        view = &summary;

    enum exit_status status = survey_run(invocation, DOCUMENT_SHOW, view);
    summary_free(&show.summary);
    return status;
}

const struct command show_command = {
    .name = "show",
    .operands = "PATH...",
    .fewest_operands = 1,
    .most_operands = SIZE_MAX,
    .accepts = SURVEY_ACCEPTS | ACCEPTS_SUMMARY,
    .summary = "List what each shader and function requires",
    .details = "Give three answers for each module and function: 'declared' is what the shader "
               "says, 'expected' is what the validator computes from the code, and 'needed' is "
               "what the code really uses. A device must support the first and the last. -v adds "
               "the compiler and the raw numbers.",
    .examples = "dxflags show shadows.dxil\n"
                "dxflags show --validator 1.8 shadows.dxil\n"
                "dxflags show --summary build/shaders",
    .run = run_show,
};
