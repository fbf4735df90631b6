/* What `check` and `show` share: the policy, the exit status, and every format but text. */
#ifndef DXF_CLI_SURVEY_H
#define DXF_CLI_SURVEY_H

#include "cli/batch.h"
#include "cli/compare/document.h"
#include "cli/target/policy.h"

#define SURVEY_ACCEPTS                                                                             \
    (ACCEPTS_INPUTS | ACCEPTS_VERSIONS | ACCEPTS_READER | ACCEPTS_POLICY | ACCEPTS_JSON |          \
     ACCEPTS_DOCUMENTS | ACCEPTS_VERBOSE)

struct survey_totals {
    struct batch_totals batch;
    struct waiver_totals waivers;
};

/* A way to present reports. `visit` and `commit` are as in a struct batch. */
struct view {
    void *state;
    void (*visit)(const void *state, const struct visit *visit, struct text *result);
    bool (*commit)(void *state, const char *result, size_t size); /* NULL prints the result */
    void (*finish)(void *state, const struct survey_totals *totals, struct text *out); /* or NULL */
};

/* A NULL `view` stands for the JSON or the document that --format asks for. */
enum exit_status survey_run(const struct invocation *invocation, enum document_kind kind,
                            const struct view *view);

#endif
