#include "cli/batch.h"

#include "cli/display.h"
#include "cli/output.h"

#include <stdlib.h>
#include <string.h>

struct run {
    const struct batch *batch;
    struct batch_totals totals;
    enum exit_status status;
};

struct worker {
    const struct batch *batch;
    struct session session;
    max_align_t state[]; /* the command's */
};

enum outcome {
    OUTCOME_LOADED,
    OUTCOME_BROKEN,
    OUTCOME_UNUSABLE /* the result is a message for standard error */
};

/* Ends each result, so that the counting needs no lock. */
struct trailer {
    uint8_t outcome, format, status;
};

enum exit_status report_status(const struct dxf_report *report)
{
    return report->error_count ? STATUS_FINDINGS : STATUS_CLEAN;
}

static void stop_worker(void *user, void *state)
{
    (void)user;
    struct worker *worker = state;
    if (worker->batch->stop)
        worker->batch->stop(worker->state);
    session_close(&worker->session);
    free(worker);
}

static void *start_worker(void *user)
{
    const struct batch *batch = ((const struct run *)user)->batch;
    struct worker *worker = calloc(1, sizeof *worker + batch->worker_size);
    if (!worker)
        return NULL;
    worker->batch = batch;
    if (session_open(&worker->session, batch->invocation, batch->policy))
        return worker;
    stop_worker(user, worker);
    return NULL;
}

static struct trailer unusable(const struct input *input, const char *problem, struct text *result)
{
    text_printf(result, "%s: %s", input->path, problem);
    return (struct trailer){.outcome = OUTCOME_UNUSABLE, .status = STATUS_USAGE};
}

static struct trailer visit_broken(const struct batch *batch, struct visit visit,
                                   const char *problem, struct text *result)
{
    struct dxf_scope module = {.kind = DXF_SCOPE_MODULE, .name = "", .display_name = ""};
    struct dxf_diagnostic cause = {.id = "damaged", .severity = DXF_ERROR, .message = problem};
    visit.report = &(struct dxf_report){.damaged = true,
                                        .module = &module,
                                        .diagnostics = &cause,
                                        .diagnostic_count = 1,
                                        .error_count = 1};
    enum exit_status status = batch->visit(&visit, result);
    return (struct trailer){.outcome = OUTCOME_BROKEN,
                            .status = (uint8_t)DXF_MAX(status, STATUS_FINDINGS)};
}

static struct trailer load_and_visit(struct worker *worker, const struct input *input,
                                     struct text *result)
{
    const struct batch *batch = worker->batch;
    struct visit visit = {
        .input = input, .session = &worker->session, .user = batch->user, .worker = worker->state};
    if (input->kind == INPUT_BROKEN)
        return visit_broken(batch, visit, input->problem, result);
    if (input->kind != INPUT_SHADER)
        return unusable(input, input->problem, result);
    if (batch->only_finds)
        return (struct trailer){.status = (uint8_t)batch->visit(&visit, result)};

    struct dxf_error error;
    enum dxf_status status = dxf_shader_load(worker->session.shader, input->bytes.data,
                                             input->bytes.size, input->path, &error);
    if (status == DXF_E_DAMAGED || status == DXF_E_NOT_SHADER)
        return visit_broken(batch, visit, error.message, result);
    if (status != DXF_OK)
        return unusable(input, error.message, result);
    visit.shader = worker->session.shader;
    visit.report = dxf_shader_report(visit.shader);
    struct trailer trailer = {.outcome = OUTCOME_LOADED, .format = (uint8_t)visit.report->format};
    trailer.status = (uint8_t)batch->visit(&visit, result);
    return trailer;
}

static void visit_input(void *worker, const struct input *input, struct text *result)
{
    struct trailer trailer = load_and_visit(worker, input, result);
    text_add(result, &trailer, sizeof trailer);
}

static void foresee(void *state, const struct dxf_bytes *upcoming, size_t count)
{
    dxf_shader_foresee(((struct worker *)state)->session.shader, upcoming, count);
}

static bool commit_result(void *user, const char *result, size_t size)
{
    struct run *run = user;
    struct trailer trailer;
    if (size < sizeof trailer)
        return false;
    size -= sizeof trailer;
    memcpy(&trailer, result + size, sizeof trailer);
    run->status = DXF_MAX(run->status, (enum exit_status)trailer.status);

    if (trailer.outcome == OUTCOME_UNUSABLE) {
        run->totals.unusable++;
        fail("%.*s", (int)size, result);
        return true;
    }
    run->totals.visited++;
    run->totals.by_format[trailer.format] += trailer.outcome == OUTCOME_LOADED;
    if (size == 0)
        return true;
    const struct batch *batch = run->batch;
    return batch->commit ? batch->commit(batch->user, result, size) : output_bytes(result, size);
}

static enum exit_status fail_no_shader(struct strings paths, size_t skipped)
{
    const char *others = paths.count > 1 ? " or the other paths" : "";
    if (skipped == 0)
        return fail("no shader found in %s%s", paths.at[0], others);
    return fail("no shader found in %s%s: skipped %zu file%s with no DXIL, DXBC or SPIR-V",
                paths.at[0], others, skipped, plural(skipped));
}

enum exit_status batch_run(const struct batch *batch, struct batch_totals *totals)
{
    const struct invocation *invocation = batch->invocation;
    struct run run = {.batch = batch};
    struct input_request request = {.paths = batch->paths.at,
                                    .path_count = batch->paths.count,
                                    .content = batch->content,
                                    .excludes = invocation->excludes.at,
                                    .exclude_count = invocation->excludes.count,
                                    .jobs = invocation->jobs,
                                    .progress = true,
                                    .dependencies = invocation->dependencies};
    struct input_sink sink = {&run,        start_worker,  stop_worker,
                              visit_input, commit_result, batch->only_finds ? NULL : foresee};

    if (!inputs_run(&request, &sink, &run.totals.inputs))
        run.status = output_failed() ? STATUS_USAGE : fail_out_of_memory();
    else if (run.totals.visited > 0)
        run.totals.finished = true;
    else if (run.totals.unusable == 0)
        run.status = fail_no_shader(batch->paths, run.totals.inputs.skipped_files);
    if (totals)
        *totals = run.totals;
    return run.status;
}
