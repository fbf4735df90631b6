/* The policy that --target, --allow, --deny and --werror ask for, and its unused waivers. */
#ifndef DXF_CLI_TARGET_POLICY_H
#define DXF_CLI_TARGET_POLICY_H

#include "cli/cli.h"

struct run_policy {
    dxf_policy *policy; /* for dxf_options; load each shader with its input's `path` */
    bool *waiver_used;
    size_t waiver_count;
};

/* False after saying why on standard error, which is bad usage. Close it in either case.
 * `dependencies` may be NULL; it gets each target file read, each with a NUL. */
bool run_policy_open(struct run_policy *run, const struct invocation *invocation,
                     struct text *dependencies);
void run_policy_close(struct run_policy *run);

/* On any thread: adds the waivers that one shader used to `result`. Usually that is nothing. */
void waivers_visit(const struct run_policy *run, const struct dxf_report *report, const char *path,
                   struct text *result);
/* Takes what one waivers_visit() added. */
void waivers_commit(struct run_policy *run, const char *bytes, size_t size);

struct waiver_totals {
    size_t errors, warnings;
};
/* Reports the unused waivers on standard error. */
struct waiver_totals waivers_finish(const struct run_policy *run);

#endif
