#include "target/judge.h"

void dxf_judge(const dxf_policy *policy, const char *path, struct dxf_findings *findings)
{
    (void)path;
    for (size_t i = 0; i < findings->module.requirement_count; i++) {
        const struct dxf_requirement *requirement = &findings->module.requirements[i];
        for (size_t j = 0; j < policy->denied.count; j++) {
            if ((requirement->declared || requirement->needed) &&
                strcmp(policy->denied.at[j], requirement->name) == 0)
                dxf_diagnose(findings, DXF_DIAG_FEATURE_DENIED,
                             DXF_ABOUT(.feature = requirement->name), "%s is denied",
                             requirement->name);
        }
    }
}
