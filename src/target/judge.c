#include "target/judge.h"

#include "target/pattern.h"
#include "target/shortfall.h"

#include <dxflags/tables.h>

/* Here a NULL `target` stands for the list of denied features. */
static bool refuses(const dxf_policy *policy, const struct dxf_target *target,
                    const struct dxf_requirement *requirement)
{
    for (size_t i = 0; !target && i < policy->denied.count; i++) {
        if (strcmp(policy->denied.at[i], requirement->name) == 0)
            return true;
    }
    return target && dxf_target_lacks(target, requirement);
}

static bool is_for(const dxf_policy *policy, const struct dxf_waiver_rule *waiver,
                   const struct dxf_target *target)
{
    return !target || waiver->target == DXF_NONE || target == &policy->targets.at[waiver->target];
}

static bool covers(const struct dxf_waiver_rule *waiver, const struct dxf_requirement *requirement)
{
    if (waiver->requirement && strcmp(waiver->requirement, requirement->name) == 0)
        return true;
    return dxf_api_of(requirement->kind) == DXF_API_VULKAN
               ? dxf_vulkan_grants(&waiver->grant.vulkan, requirement)
               : dxf_direct3d_grants(&waiver->grant.direct3d, requirement);
}

const struct dxf_waiver *dxf_policy_waiver_at(const dxf_policy *policy, size_t index)
{
    return policy && index < policy->waivers.count ? &policy->waivers.at[index].info : NULL;
}

bool dxf_policy_waiver_is_used(const dxf_policy *policy, size_t index,
                               const struct dxf_report *report, const char *path)
{
    const struct dxf_waiver *info = dxf_policy_waiver_at(policy, index);
    if (!info || !report || report->damaged || !path || !dxf_pattern_matches(info->pattern, path))
        return false;
    const struct dxf_waiver_rule *waiver = &policy->waivers.at[index];
    for (struct dxf_demands demand = {report}; dxf_demands_next(&demand);) {
        if (!covers(waiver, demand.requirement))
            continue;
        if (refuses(policy, NULL, demand.requirement))
            return true;
        for (size_t i = 0; i < policy->targets.count; i++) {
            const struct dxf_target *target = &policy->targets.at[i];
            if (is_for(policy, waiver, target) && refuses(policy, target, demand.requirement))
                return true;
        }
    }
    return false;
}

/* One shader against one target, or against the denied features. */
struct trial {
    const dxf_policy *policy;
    const struct dxf_target *target;
    const char *path;
    struct dxf_findings *findings;
    DXF_VECTOR(const char *) settled; /* the requirements that subobjects need not repeat */
};

static const struct dxf_waiver *find_waiver(const struct trial *trial,
                                            const struct dxf_requirement *requirement)
{
    for (size_t i = 0; trial->path && i < trial->policy->waivers.count; i++) {
        const struct dxf_waiver_rule *waiver = &trial->policy->waivers.at[i];
        if (is_for(trial->policy, waiver, trial->target) &&
            dxf_pattern_matches(waiver->info.pattern, trial->path) && covers(waiver, requirement))
            return &waiver->info;
    }
    return NULL;
}

static bool is_settled(const struct trial *trial, const char *name)
{
    for (size_t i = 0; i < trial->settled.count; i++) {
        if (strcmp(trial->settled.at[i], name) == 0)
            return true;
    }
    return false;
}

/* True if the shader would pass had it declared only what its code needs. Legacy DXBC is not read,
 * so it has no need to go by. */
static bool is_over_declared(const struct trial *trial, const struct dxf_requirement *requirement)
{
    if (trial->findings->report.format == DXF_FORMAT_DXBC || requirement->possible)
        return false;
    if (!requirement->needed)
        return !dxf_has_levels(requirement);
    struct dxf_requirement need = *requirement;
    need.declared = 0;
    return !refuses(trial->policy, trial->target, &need);
}

static const char *over_declaration_text(struct dxf_arena *arena,
                                         const struct dxf_requirement *requirement,
                                         const char *rule_id)
{
    const struct dxf_rule_info *rule = rule_id ? dxf_rule_find(rule_id) : NULL;
    const char *start = "; this is only an over-declaration: no function needs";
    if (dxf_has_levels(requirement))
        return DXF_JOIN(arena, start, " more than ",
                        dxf_requirement_label(arena, requirement, requirement->needed));
    const char *way_out = rule ? rule->way_out : NULL;
    if (dxf_api_of(requirement->kind) == DXF_API_VULKAN)
        way_out = "dxflags trim";
    return DXF_JOIN(arena, start, " ", requirement->name, way_out ? "; way out: " : "",
                    way_out ? way_out : "");
}

static const char *first_function(const struct dxf_cause *cause)
{
    return cause && cause->chain_length ? cause->chain[0] : NULL;
}

static const struct dxf_cause *find_cause(struct dxf_findings *findings, struct dxf_demands demand)
{
    struct dxf_cause_list list = {0};
    /* The message already names the entry point, which is all the cause that a wave size has. */
    if (findings->front_end && demand.scope->kind == DXF_SCOPE_MODULE)
        findings->front_end->why(findings->front_end_state, demand.requirement->name, false, &list);
    return list.causes.count ? &list.causes.at[0] : NULL;
}

static void report_failure(struct trial *trial, struct dxf_demands demand)
{
    struct dxf_arena *arena = trial->findings->arena;
    const struct dxf_requirement *requirement = demand.requirement;
    bool is_over = is_over_declared(trial, requirement);
    bool is_function = demand.scope->kind == DXF_SCOPE_FUNCTION;
    /* The causes of a shader model tell what the code needs, which is not what fails then. In
     * SPIR-V, an over-declaration is its own cause. */
    bool lacks_cause =
        is_over && (dxf_has_levels(requirement) || dxf_api_of(requirement->kind) == DXF_API_VULKAN);
    const struct dxf_cause *cause = lacks_cause ? NULL : find_cause(trial->findings, demand);
    const char *function = is_function ? demand.scope->display_name : first_function(cause);
    const char *rule = dxf_rule_of(trial->findings, demand.scope, requirement);
    dxf_add_diagnostic(
        trial->findings, trial->target ? DXF_DIAG_TARGET_UNSUPPORTED : DXF_DIAG_FEATURE_DENIED,
        DXF_ABOUT(requirement->name, rule, function),
        DXF_JOIN(arena, is_function ? DXF_JOIN(arena, "`", function, "` ") : "",
                 requirement->needed >= requirement->declared ? "needs " : "declares ",
                 dxf_shortfall_text(arena, trial->target, requirement), cause ? "; cause: " : "",
                 cause ? dxf_cause_text(arena, cause) : "",
                 is_over ? over_declaration_text(arena, requirement, rule) : ""));
}

static void report_refusal(struct trial *trial, struct dxf_demands demand)
{
    struct dxf_findings *findings = trial->findings;
    struct dxf_arena *arena = findings->arena;
    const struct dxf_requirement *requirement = demand.requirement;
    bool is_subobject = demand.scope->kind == DXF_SCOPE_SUBOBJECT;
    if (is_subobject && is_settled(trial, requirement->name))
        return;
    if (findings->report.subobject_count && demand.scope->kind != DXF_SCOPE_FUNCTION &&
        requirement->needed)
        DXF_APPEND(arena, trial->settled, requirement->name);

    struct dxf_subject subject = DXF_ABOUT(.feature = requirement->name);
    const struct dxf_waiver *waiver = find_waiver(trial, requirement);
    if (waiver)
        dxf_diagnose(findings, DXF_DIAG_WAIVED, subject, "%s, is waived by %s:%u",
                     dxf_refusal_text(arena, trial->target, requirement), waiver->file,
                     (unsigned)waiver->line);
    else if (!dxf_required_value(requirement))
        dxf_add_diagnostic(
            findings, DXF_DIAG_TARGET_UNCERTAIN, subject,
            DXF_JOIN(arena, "may need ", dxf_shortfall_text(arena, trial->target, requirement)));
    else if (is_subobject && findings->report.format != DXF_FORMAT_ROOT_SIGNATURE)
        dxf_diagnose(findings, DXF_DIAG_TARGET_SUBOBJECT, subject, "using %s `%s` needs %s",
                     demand.scope->type, demand.scope->display_name,
                     dxf_shortfall_text(arena, trial->target, requirement));
    else
        report_failure(trial, demand);
}

static void note_format_condition(const struct trial *trial,
                                  const struct dxf_requirement *requirement)
{
    if (trial->target && requirement->kind == DXF_KIND_CAPABILITY && requirement->needed &&
        dxf_vulkan_depends_on_format(&trial->target->vulkan, requirement))
        dxf_diagnose(trial->findings, DXF_DIAG_TARGET_UNCERTAIN,
                     DXF_ABOUT(.feature = requirement->name),
                     "needs %s, which on target '%s' is conditional: the format that is bound must "
                     "have it among its VkFormatFeatureFlags2",
                     requirement->name, trial->target->name);
}

static void hold_trial(struct trial trial)
{
    for (struct dxf_demands demand = {&trial.findings->report}; dxf_demands_next(&demand);) {
        if (refuses(trial.policy, trial.target, demand.requirement))
            report_refusal(&trial, demand);
        else
            note_format_condition(&trial, demand.requirement);
    }
}

void dxf_judge(const dxf_policy *policy, const char *path, struct dxf_findings *findings)
{
    if (findings->report.damaged)
        return;
    bool is_vulkan = findings->report.format == DXF_FORMAT_SPIRV;
    bool is_checked = false;
    for (size_t i = 0; i < policy->targets.count; i++) {
        const struct dxf_target *target = &policy->targets.at[i];
        if (dxf_target_has_api(target, is_vulkan ? DXF_API_VULKAN : DXF_API_DIRECT3D)) {
            hold_trial((struct trial){policy, target, path, findings});
            is_checked = true;
        }
    }
    if (policy->targets.count && !is_checked)
        dxf_diagnose(findings, DXF_DIAG_TARGET_UNCHECKED, DXF_IN_GENERAL,
                     "no %s target was given, so this shader was checked against no device",
                     is_vulkan ? "Vulkan" : "Direct3D");
    if (policy->denied.count)
        hold_trial((struct trial){policy, NULL, path, findings});
}
