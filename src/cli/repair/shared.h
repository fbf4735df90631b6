/* What `rdat dump`, `rdat emit` and `fix` share. */
#ifndef DXF_CLI_REPAIR_SHARED_H
#define DXF_CLI_REPAIR_SHARED_H

#include "cli/output.h"
#include "cli/single.h"

static inline enum exit_status with_single(
    const struct invocation *invocation,
    enum exit_status (*work)(const struct single *single, const struct invocation *invocation))
{
    struct single single;
    enum exit_status status = single_open(&single, invocation);
    if (status == STATUS_CLEAN)
        status = work(&single, invocation);
    single_close(&single);
    return status;
}

/* Reports a failed call of the library. What the shader is to blame for counts as a finding. */
static inline enum exit_status refuse(const struct single *single, const struct dxf_error *error)
{
    fail("%s: %s", text_string(&single->path), error->message);
    bool is_finding = error->status == DXF_E_DAMAGED || error->status == DXF_E_REFUSED;
    return is_finding ? STATUS_FINDINGS : STATUS_USAGE;
}

#endif
