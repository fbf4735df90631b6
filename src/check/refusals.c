/* Correct output that the official validator rejects. */
#include "check/steps.h"

static void note_refusal(struct dxf_dxil *dxil, enum dxf_rule rule, const char *function,
                         const char *reason)
{
    const char *id = rule == DXF_RULE_NONE ? NULL : dxf_rule_at(rule)->id;
    dxf_diagnose(
        dxil->findings, DXF_DIAG_VALIDATOR_REFUSES, DXF_ABOUT(.rule = id, .function = function),
        "this is right for the release that made it, but the validator of DXC %s refuses "
        "it: %s",
        dxf_releases[dxf_newest_release(dxf_releases_that_know(dxil->stamped.validator))].name,
        reason);
}

/* The release rule by which the newest release computes something else for this scope. */
static enum dxf_rule changed_since(struct dxf_dxil *dxil, uint32_t function, struct dxf_set newest)
{
    dxf_steps steps = {0};
    dxf_walk_rules(dxil->arena, &dxil->evaluator, function, dxil->stamped.rules, newest, &steps);
    for (uint32_t i = 0; i < steps.count; i++) {
        const struct dxf_step *step = &steps.at[i];
        /* With any other flag set, the validator reads a clear ResMayNotAlias as the option. */
        if (step->rule != DXF_RULE_NO_ALIAS_HEAP_UAV || dxil->module.flags == 0)
            return step->rule;
    }
    return DXF_RULE_NONE;
}

void dxf_note_refusals(struct dxf_dxil *dxil)
{
    const struct dxf_code *code = &dxil->code;
    const struct dxf_expectation *stamped = &dxil->stamped;
    if (stamped->validator == DXF_UNVERSIONED || !dxil->findings->report.releases)
        return;
    if (stamped->may_alias && dxil->module.flags == 0)
        note_refusal(dxil, DXF_RULE_NONE, NULL,
                     "with no other flag set, it cannot tell that -res-may-alias was given");

    for (uint32_t i = 0; i < code->function_count; i++) {
        if (code->functions[i].entry && stamped->functions[i].stages == 0 &&
            dxf_set_has(stamped->rules, DXF_RULE_DERIVATIVES_PIXEL_ONLY) &&
            dxil->needed.functions[i].stages != 0) {
            note_refusal(dxil, DXF_RULE_DERIVATIVES_PIXEL_ONLY, dxf_function_display_name(dxil, i),
                         "it takes the stage mask that a derivative emptied for a wrong stage");
            break;
        }
    }

    enum dxf_release newest = dxf_newest_release(dxf_releases_that_know(stamped->validator));
    uint64_t both = stamped->releases | DXF_BIT(newest);
    if (dxf_releases_alike(both, stamped->validator, dxil->evaluator.rules) == both)
        return;
    struct dxf_set rules = dxf_rules_in_force(stamped->validator, newest);
    enum dxf_rule rule = changed_since(dxil, DXF_NONE, rules);
    for (uint32_t i = 0; rule == DXF_RULE_NONE && dxil->has_rdat && i < code->function_count; i++)
        rule = changed_since(dxil, i, rules);
    if (rule != DXF_RULE_NONE)
        note_refusal(
            dxil, rule, NULL,
            dxf_text_format(dxil->arena, "it no longer follows rule %s", dxf_rule_at(rule)->id));
}
