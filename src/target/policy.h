/* Judging a finished report by a policy: targets, waivers, and what is allowed or denied. */
#ifndef DXF_TARGET_POLICY_H
#define DXF_TARGET_POLICY_H

#include "report/findings.h"

#include <dxflags/policy.h>

/* The severity of every diagnostic that has this id or rule. */
struct dxf_override {
    const char *id;
    enum dxf_severity severity;
};

struct dxf_policy {
    struct dxf_arena arena;
    DXF_VECTOR(struct dxf_override) overrides;
    DXF_VECTOR(const char *) denied; /* requirements, as reports spell them */
    DXF_VECTOR(struct dxf_target) targets;
    DXF_VECTOR(struct dxf_waiver_rule) waivers;
    bool werror;
};

/* Whether it holds a shader's requirements against anything. `policy` may be NULL. */
static inline bool dxf_policy_judges(const dxf_policy *policy)
{
    return policy && (policy->targets.count || policy->denied.count);
}

/* Adds diagnostics and changes severities. `policy` and `path` may be NULL. */
void dxf_policy_apply(const dxf_policy *policy, const char *path, struct dxf_findings *findings);

/* These begin and end a public function. Running out of memory outranks any other result. */
bool dxf_policy_has_arguments(const dxf_policy *policy, const char *name, struct dxf_error *error);
enum dxf_status dxf_policy_return(dxf_policy *policy, struct dxf_error *error,
                                  struct dxf_error *out);

/* "'name' is not `expected`; did you mean 'suggestion'?". `suggestion` may be NULL. */
void dxf_refuse_name(struct dxf_error *error, const char *name, const char *expected,
                     const char *suggestion);

#endif
