#include "cli/survey.h"

#include "cli/output.h"
#include "cli/report_json.h"

#include <string.h>

struct survey {
    struct view view;
    struct run_policy policy;
    bool is_gate;    /* it judges the waivers too */
    bool is_what_if; /* a container is not at fault for being another version's */
};

static enum exit_status shader_status(const struct visit *visit)
{
    const struct dxf_report *report = visit->report;
    if (!((const struct survey *)visit->user)->is_what_if)
        return report_status(report);
    for (size_t i = 0; i < report->diagnostic_count; i++)
        if (report->diagnostics[i].severity == DXF_ERROR &&
            strcmp(report->diagnostics[i].id, "validator-skew") != 0)
            return STATUS_FINDINGS;
    return STATUS_CLEAN;
}

static void visit_json(const void *state, const struct visit *visit, struct text *result)
{
    (void)state;
    json_add_line(result, report_json(visit->worker, visit->input->path, visit->report,
                                      visit->shader != NULL));
}

static void stop_json(void *worker)
{
    report_json_cache_free(worker);
}

static void visit_document(const void *state, const struct visit *visit, struct text *result)
{
    (void)state;
    document_visit(visit->input->path, visit->report, shader_status(visit) != STATUS_CLEAN, result);
}

static bool commit_document(void *document, const char *result, size_t size)
{
    return document_commit(document, result, size);
}

static void finish_document(void *document, const struct survey_totals *totals, struct text *out)
{
    document_add_errors(document, totals->batch.unusable + totals->waivers.errors);
    document_finish(document, out);
}

/* A result that is not empty is the view's bytes, the waivers' bytes, and the size of the first. */
static enum exit_status visit_shader(const struct visit *visit, struct text *result)
{
    const struct survey *survey = visit->user;
    size_t start = result->size;
    survey->view.visit(survey->view.state, visit, result);
    size_t view_size = result->size - start;
    if (survey->is_gate && visit->shader)
        waivers_visit(&survey->policy, visit->report, visit->input->path, result);
    if (result->size > start)
        text_add(result, &view_size, sizeof view_size);
    return shader_status(visit);
}

static bool commit_shader(void *user, const char *result, size_t size)
{
    struct survey *survey = user;
    size_t view_size;
    size -= sizeof view_size;
    memcpy(&view_size, result + size, sizeof view_size);
    if (size > view_size)
        waivers_commit(&survey->policy, result + view_size, size - view_size);
    if (view_size > 0 && survey->view.commit)
        return survey->view.commit(survey->view.state, result, view_size);
    return output_bytes(result, view_size);
}

static enum exit_status run_with_policy(struct survey *survey, const struct invocation *invocation)
{
    struct batch batch = {.invocation = invocation,
                          .paths = invocation->operands,
                          .policy = survey->policy.policy,
                          .user = survey,
                          .visit = visit_shader,
                          .commit = commit_shader,
                          .worker_size = sizeof(struct report_json_cache),
                          .stop = stop_json};
    struct survey_totals totals = {0};
    enum exit_status status = batch_run(&batch, &totals.batch);
    if (!totals.batch.finished)
        return status;

    if (survey->is_gate)
        totals.waivers = waivers_finish(&survey->policy);
    struct text out = {0};
    if (survey->view.finish)
        survey->view.finish(survey->view.state, &totals, &out);
    output_and_free(&out);
    return totals.waivers.errors ? DXF_MAX(status, STATUS_FINDINGS) : status;
}

enum exit_status survey_run(const struct invocation *invocation, enum document_kind kind,
                            const struct view *view)
{
    struct survey survey = {.is_gate = kind == DOCUMENT_CHECK};
    survey.is_what_if = !survey.is_gate && (invocation->validator || invocation->release);
    struct document *document = NULL;
    if (view) {
        survey.view = *view;
    } else if (invocation->format == FORMAT_JSON) {
        survey.view = (struct view){.visit = visit_json};
    } else {
        document = document_create(kind, invocation->format);
        if (!document)
            return fail_out_of_memory();
        survey.view = (struct view){document, visit_document, commit_document, finish_document};
    }

    enum exit_status status = STATUS_USAGE;
    if (run_policy_open(&survey.policy, invocation, invocation->dependencies))
        status = run_with_policy(&survey, invocation);
    run_policy_close(&survey.policy);
    document_destroy(document);
    return status;
}
