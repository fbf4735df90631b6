#include "target/policy.h"

#include "base/error.h"
#include "report/requirements.h"
#include "target/judge.h"

#include <dxflags/tables.h>

enum dxf_status dxf_policy_create(const struct dxf_allocator *allocator, dxf_policy **out,
                                  struct dxf_error *error)
{
    struct dxf_error result = {DXF_OK};
    if (!out) {
        dxf_error_set(&result, DXF_E_ARGUMENT, "`out` is NULL");
        return dxf_error_return(&result, error);
    }
    *out = NULL;
    if (!dxf_allocator_is_usable(allocator, &result))
        return dxf_error_return(&result, error);
    struct dxf_arena arena;
    dxf_arena_init(&arena, allocator);
    *out = DXF_NEW(&arena, dxf_policy, 1);
    if (*out)
        (*out)->arena = arena;
    else
        (void)DXF_NO_MEMORY(&result);
    return dxf_error_return(&result, error);
}

void dxf_policy_close(dxf_policy *policy)
{
    if (!policy)
        return;
    struct dxf_arena arena = policy->arena; /* the policy itself lives in it */
    dxf_arena_release(&arena);
}

bool dxf_policy_has_arguments(const dxf_policy *policy, const char *name, struct dxf_error *error)
{
    return (policy && name) || DXF_FAIL(error, DXF_E_ARGUMENT, "the policy or the name is NULL");
}

enum dxf_status dxf_policy_return(dxf_policy *policy, struct dxf_error *error,
                                  struct dxf_error *out)
{
    if (policy && policy->arena.failed) {
        policy->arena.failed = false;
        error->status = DXF_OK;
        (void)DXF_NO_MEMORY(error);
    }
    return dxf_error_return(error, out);
}

static const struct dxf_override *find_override(const dxf_policy *policy, const char *id)
{
    for (size_t i = 0; id && i < policy->overrides.count; i++) {
        if (strcmp(policy->overrides.at[i].id, id) == 0)
            return &policy->overrides.at[i];
    }
    return NULL;
}

static bool is_id(const char *id, enum dxf_diagnostic_id which)
{
    return strcmp(id, dxf_diagnostic_at(which)->id) == 0;
}

static const char *diagnostic_or_rule(const char *name)
{
    const struct dxf_diagnostic_info *diagnostic = dxf_diagnostic_find(name);
    const struct dxf_rule_info *rule = dxf_rule_find(name);
    return diagnostic ? diagnostic->id : rule ? rule->id : NULL;
}

static void add_override(dxf_policy *policy, const char *id, enum dxf_severity severity,
                         struct dxf_error *error)
{
    const struct dxf_override *earlier = find_override(policy, id);
    if (severity != DXF_ERROR && is_id(id, DXF_DIAG_DAMAGED))
        dxf_error_set(error, DXF_E_ARGUMENT,
                      "'%s' cannot be allowed: code that could not be read never passes", id);
    else if (earlier && earlier->severity != severity)
        dxf_error_set(error, DXF_E_ARGUMENT, "'%s' is both allowed and denied", id);
    else if (!earlier)
        DXF_APPEND(&policy->arena, policy->overrides, (struct dxf_override){id, severity});
}

void dxf_refuse_name(struct dxf_error *error, const char *name, const char *expected,
                     const char *suggestion)
{
    dxf_error_set(error, DXF_E_ARGUMENT, "'%.100s' is not %s%s%s%s", name, expected,
                  suggestion ? "; did you mean '" : "", suggestion ? suggestion : "",
                  suggestion ? "'?" : "");
}

static void allow(dxf_policy *policy, const char *name, struct dxf_error *error)
{
    const char *id = diagnostic_or_rule(name);
    if (id)
        add_override(policy, id, DXF_NOTE, error);
    else if (dxf_requirement_name(name))
        dxf_error_set(error, DXF_E_ARGUMENT,
                      "'%s' is a feature, not a diagnostic or a rule: add it to the target, or "
                      "waive it in a target file",
                      dxf_requirement_name(name));
    else
        dxf_refuse_name(error, name, "a diagnostic or a rule",
                        dxf_suggest(name, DXF_NAMES_DIAGNOSTICS | DXF_NAMES_RULES));
}

enum dxf_status dxf_policy_allow(dxf_policy *policy, const char *id, struct dxf_error *error)
{
    struct dxf_error result = {DXF_OK};
    if (dxf_policy_has_arguments(policy, id, &result))
        allow(policy, id, &result);
    return dxf_policy_return(policy, &result, error);
}

/* Every shader has a shader model and stages, and none has a plain module flag as a requirement. */
static bool can_be_denied(const char *requirement)
{
    const struct dxf_feature_info *feature = dxf_feature_find(requirement);
    if (feature)
        return feature->is_requirement;
    return strcmp(requirement, DXF_NAME_SHADER_MODEL) != 0 &&
           strcmp(requirement, DXF_NAME_STAGES) != 0;
}

static void deny(dxf_policy *policy, const char *name, struct dxf_error *error)
{
    const unsigned among = DXF_NAMES_REQUIREMENTS | DXF_NAMES_DIAGNOSTICS | DXF_NAMES_RULES;
    const char *id = diagnostic_or_rule(name);
    const char *requirement = id ? NULL : dxf_requirement_name(name);
    if (id)
        add_override(policy, id, DXF_ERROR, error);
    else if (!requirement)
        dxf_refuse_name(error, name, "a feature, a diagnostic or a rule", dxf_suggest(name, among));
    else if (!can_be_denied(requirement))
        dxf_error_set(error, DXF_E_ARGUMENT,
                      "'%s' cannot be denied: it is not a feature that a device may lack",
                      requirement);
    else
        DXF_APPEND(&policy->arena, policy->denied, requirement);
}

enum dxf_status dxf_policy_deny(dxf_policy *policy, const char *id_or_feature,
                                struct dxf_error *error)
{
    struct dxf_error result = {DXF_OK};
    if (dxf_policy_has_arguments(policy, id_or_feature, &result))
        deny(policy, id_or_feature, &result);
    return dxf_policy_return(policy, &result, error);
}

void dxf_policy_set_werror(dxf_policy *policy, bool werror)
{
    if (policy)
        policy->werror = werror;
}

/* A rule only explains these. Whoever allows it to quiet a warning does not mean to ship a shader
 * that the device refuses. */
static bool stands_without_its_rule(const char *id)
{
    return is_id(id, DXF_DIAG_DAMAGED) || is_id(id, DXF_DIAG_TARGET_UNSUPPORTED) ||
           is_id(id, DXF_DIAG_FEATURE_DENIED);
}

enum dxf_severity dxf_policy_severity(const dxf_policy *policy,
                                      const struct dxf_diagnostic *diagnostic)
{
    if (!policy)
        return diagnostic->severity;
    /* A rule is narrower than an id, so it has the last word. */
    const struct dxf_override *override = find_override(policy, diagnostic->rule);
    if (!override || stands_without_its_rule(diagnostic->id))
        override = find_override(policy, diagnostic->id);
    if (override)
        return override->severity;
    return policy->werror && diagnostic->severity == DXF_WARNING ? DXF_ERROR : diagnostic->severity;
}

void dxf_policy_apply(const dxf_policy *policy, const char *path, struct dxf_findings *findings)
{
    if (!policy)
        return;
    if (dxf_policy_judges(policy))
        dxf_judge(policy, path, findings);
    for (size_t i = 0; i < findings->diagnostics.count; i++) {
        struct dxf_diagnostic *diagnostic = &findings->diagnostics.at[i];
        diagnostic->severity = dxf_policy_severity(policy, diagnostic);
    }
}
