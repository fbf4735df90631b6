/* Loads every shader under some paths, on all cores, for a command to look at. */
#ifndef DXF_CLI_BATCH_H
#define DXF_CLI_BATCH_H

#include "cli/session.h"

/* One shader. An INPUT_BROKEN comes too, with a damaged report whose one error says why. */
struct visit {
    const struct input *input;
    const struct dxf_report *report;
    dxf_shader *shader;      /* NULL for an INPUT_BROKEN */
    struct session *session; /* this thread's */
    const void *user;        /* the batch's; other threads see it too */
    void *worker;            /* this thread's `worker_size` bytes, zero at first */
};

struct batch {
    const struct invocation *invocation;
    struct strings paths;
    struct dxf_bytes content; /* as in struct input_request */
    const dxf_policy *policy; /* may be NULL */
    bool only_finds;          /* a shader comes unloaded, with no `report` and no `shader` */
    void *user;

    /* On any thread: adds to `result` what `commit` needs, and returns this shader's status. */
    enum exit_status (*visit)(const struct visit *visit, struct text *result);
    /* One at a time, in input order, with each result that is not empty; the bytes may be
     * misaligned. False means that memory ran out or that output failed. NULL in place of the
     * function writes the results to standard output. */
    bool (*commit)(void *user, const char *result, size_t size);

    size_t worker_size;
    void (*stop)(void *worker); /* frees what `visit` left there; may be NULL */
};

struct batch_totals {
    size_t visited;
    size_t by_format[DXF_FORMAT_SPIRV + 1]; /* broken inputs have none */
    size_t unusable;                        /* paths that were unreadable or held no shader */
    struct input_totals inputs;
    bool finished; /* false if the run was cut short or found no shader: write no summary */
};

/* Gives the highest status of all. Unreadable paths, paths that are no shader, a run with no shader
 * at all and lack of memory are reported here, as STATUS_USAGE. `totals` may be NULL. */
enum exit_status batch_run(const struct batch *batch, struct batch_totals *totals);

/* STATUS_FINDINGS if the report holds an error. */
enum exit_status report_status(const struct dxf_report *report);

#endif
