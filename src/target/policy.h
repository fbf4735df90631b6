/* Judging a finished report by a policy: targets, waivers, and what is allowed or denied. */
#ifndef DXF_TARGET_POLICY_H
#define DXF_TARGET_POLICY_H

#include "report/findings.h"

/* Adds diagnostics and changes severities. `path` may be NULL. */
void dxf_policy_apply(const dxf_policy *policy, const char *path, struct dxf_findings *findings);

#endif
