/* For commands that work on exactly one shader. */
#ifndef DXF_CLI_SINGLE_H
#define DXF_CLI_SINGLE_H

#include "cli/session.h"

struct single {
    struct session session; /* its `shader` is loaded */
    const struct dxf_report *report;
    struct text path, bytes; /* as in struct input */
    bool is_whole_file;
};

/* Loads the shader in the first operand, in any form that inputs_run() reads. STATUS_CLEAN says
 * that it is loaded, though it may be wrong or damaged. Any other status has been reported: no
 * shader, several, or a broken input. Close it either way. */
enum exit_status single_open(struct single *single, const struct invocation *invocation);
void single_close(struct single *single);

#endif
