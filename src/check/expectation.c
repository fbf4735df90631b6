#include "check/steps.h"

#include "check/parts.h"

/* VERS is the compiler's own word. llvm.ident is older, and survives linking by another release. */
static uint64_t releases_by_name(const struct dxf_dxil *dxil)
{
    const size_t fixed_fields = 16;
    const struct dxf_part *part = dxf_container_part(&dxil->container, "VERS");
    uint64_t named = 0;
    for (size_t at = fixed_fields; part && at < part->data.size && !named;) {
        const uint8_t *end = memchr(part->data.data + at, '\0', part->data.size - at);
        if (!end)
            break;
        named = dxf_releases_named_in((const char *)part->data.data + at);
        at = (size_t)(end - part->data.data) + 1;
    }
    return named || part || !dxil->module.ident ? named : dxf_releases_named_in(dxil->module.ident);
}

static uint64_t pinned_release(const struct dxf_dxil *dxil)
{
    const struct dxf_release_info *pinned = dxf_release_find(dxil->options->release);
    return pinned ? DXF_BIT(pinned - dxf_releases) : 0;
}

static uint64_t narrowed(uint64_t releases, uint64_t if_possible)
{
    return releases & if_possible ? releases & if_possible : releases;
}

/* With no releases, no rule is in force. */
static bool expect(struct dxf_dxil *dxil, uint32_t validator, uint64_t releases,
                   struct dxf_expectation *expectation)
{
    const struct dxf_code *code = &dxil->code;
    struct dxf_set rules =
        releases ? dxf_rules_in_force(validator, dxf_newest_release(releases)) : DXF_NO_RULES;
    *expectation = (struct dxf_expectation){
        .validator = validator,
        .releases = releases,
        .rules = rules,
        .functions = DXF_NEW(dxil->arena, struct dxf_answer, code->function_count),
        .outcomes = DXF_NEW(dxil->arena, struct dxf_outcome, (size_t)code->function_count + 1),
    };
    if (!expectation->functions || !expectation->outcomes)
        return false;
    dxf_evaluate_all(&dxil->evaluator, rules, expectation->outcomes);
    for (uint32_t i = 0; i < code->function_count; i++)
        expectation->functions[i] = dxf_outcome_answer(code, i, expectation->outcomes[i]);
    expectation->module =
        dxf_outcome_answer(code, DXF_NONE, expectation->outcomes[code->function_count]);
    return true;
}

/* -res-may-alias leaves no trace but a flag that is clear where it would be set. */
static bool expect_as_stamped(struct dxf_dxil *dxil, uint64_t releases,
                              struct dxf_expectation *expectation)
{
    uint64_t no_aliasing = dxf_features_to_module_flags(DXF_ONLY(NO_ALIASING));
    dxil->evaluator.may_alias = false;
    if (!expect(dxil, dxil->module.validator, releases, expectation))
        return false;
    expectation->may_alias = expectation->module.module_flags & ~dxil->module.flags & no_aliasing;
    if (expectation->may_alias)
        expectation->module.module_flags &= ~no_aliasing;
    return true;
}

static void compare(struct dxf_dxil *dxil, const struct dxf_expectation *expectation)
{
    dxf_report_mismatches(dxil, expectation);
    dxf_parts_check(dxil->findings, dxil, expectation);
}

/* Zero for a perfect fit. The module flags count most, as nothing can be repaired there. */
static uint64_t misfit(struct dxf_dxil *dxil, const struct dxf_expectation *expectation,
                       uint32_t first_diagnostic)
{
    /* With no version stamped, even a remark on the layout speaks for another release. */
    bool is_unversioned = dxil->module.validator == DXF_UNVERSIONED;
    uint64_t errors = 0;
    for (uint32_t i = first_diagnostic; i < dxil->findings->diagnostics.count; i++)
        errors += is_unversioned || dxil->findings->diagnostics.at[i].severity == DXF_ERROR;
    uint64_t flags_differ = expectation->module.module_flags != dxil->module.flags;
    /* In a damaged RDAT, fewer errors are chance. */
    bool by_distance = errors && dxil->has_rdat;
    return flags_differ << 63 |
           (by_distance ? (uint64_t)dxf_parts_distance(dxil, expectation) + 1 : errors);
}

/* Tries each group of releases that would give the same container, newest first. */
static bool settle_stamped(struct dxf_dxil *dxil, uint64_t candidates)
{
    struct dxf_findings *findings = dxil->findings;
    struct dxf_set that_matter = dxf_set_union(dxil->evaluator.rules, dxf_parts_variants(dxil));
    uint32_t first_diagnostic = findings->diagnostics.count;
    uint64_t best = UINT64_MAX;
    bool best_was_last = false;
    while (candidates) {
        uint64_t group = dxf_releases_alike(candidates, dxil->module.validator, that_matter);
        candidates &= ~group;
        struct dxf_expectation tried;
        if (!expect_as_stamped(dxil, group, &tried))
            return false;
        findings->diagnostics.count = first_diagnostic;
        compare(dxil, &tried);
        uint64_t score = misfit(dxil, &tried, first_diagnostic);
        findings->report.releases |= score == 0 ? group : 0;
        best_was_last = score < best;
        if (best_was_last) {
            best = score;
            dxil->stamped = tried;
        }
    }
    dxil->evaluator.may_alias = dxil->stamped.may_alias;
    if (!best_was_last) {
        findings->diagnostics.count = first_diagnostic;
        compare(dxil, &dxil->stamped);
    }
    return true;
}

static void check_stamp(struct dxf_dxil *dxil, uint32_t asked, const char *asker)
{
    uint32_t stamp = dxil->module.validator;
    uint32_t model = dxil->module.shader_model;
    if (stamp == DXF_UNVERSIONED)
        return;
    if (stamp > asked)
        dxf_diagnose(dxil->findings, DXF_DIAG_VALIDATOR_SKEW, DXF_IN_GENERAL,
                     "the module is stamped for validator %u.%u, which the older validator %u.%u%s "
                     "refuses: the compiler is newer than the validator. Take both from one "
                     "release, or compile with -validator-version %u.%u",
                     DXF_MAJOR(stamp), DXF_MINOR(stamp), DXF_MAJOR(asked), DXF_MINOR(asked), asker,
                     DXF_MAJOR(asked), DXF_MINOR(asked));
    if (stamp > DXF_NEWEST_VALIDATOR)
        dxf_diagnose(dxil->findings, DXF_DIAG_VALIDATOR_UNKNOWN, DXF_IN_GENERAL,
                     "validator %u.%u is newer than this dxflags, which judges it as %u.%u",
                     DXF_MAJOR(stamp), DXF_MINOR(stamp), DXF_MAJOR(DXF_NEWEST_VALIDATOR),
                     DXF_MINOR(DXF_NEWEST_VALIDATOR));
    if (model != DXF_OFFLINE_MODEL && stamp < DXF_VERSION(1, DXF_MINOR(model)))
        dxf_diagnose(dxil->findings, DXF_DIAG_VALIDATOR_SKEW, DXF_IN_GENERAL,
                     "the module is stamped for validator %u.%u, which is older than its shader "
                     "model 6.%u, so its flags follow rules that do not know that model",
                     DXF_MAJOR(stamp), DXF_MINOR(stamp), DXF_MINOR(model));
}

bool dxf_settle_expectations(struct dxf_dxil *dxil)
{
    uint32_t stamp = dxil->module.validator;
    uint64_t pinned = pinned_release(dxil);
    uint64_t candidates = narrowed(dxf_releases_that_know(stamp), pinned);
    candidates = narrowed(candidates, releases_by_name(dxil));
    /* lib_6_x has the newest DXIL version of its compiler, which is that of its validator too. */
    uint32_t own = dxil->module.dxil_version;
    if (dxil->module.shader_model == DXF_OFFLINE_MODEL)
        candidates = narrowed(candidates, dxf_releases_for(own) & ~dxf_releases_for(own + 1));
    if (!settle_stamped(dxil, candidates))
        return false;

    /* A release knows no validator later than its own. */
    uint32_t limit = pinned ? dxf_releases[dxf_newest_release(pinned)].validator : DXF_UNVERSIONED;
    bool by_option = dxil->options->validator && dxil->options->validator <= limit;
    if (by_option)
        limit = dxil->options->validator;
    check_stamp(dxil, limit, by_option ? "" : " of that release");

    uint32_t asked = by_option || (stamp > limit && stamp != DXF_UNVERSIONED) ? limit : stamp;
    dxil->asked = dxil->stamped;
    if (asked != stamp) {
        uint64_t releases = narrowed(dxf_releases_that_know(asked), pinned);
        if (!expect(dxil, asked, narrowed(releases, dxil->stamped.releases), &dxil->asked))
            return false;
        dxf_report_forecast(dxil);
    }
    dxil->findings->report.validator = asked == DXF_UNVERSIONED ? 0 : asked;
    dxil->findings->rules = dxil->asked.rules;
    return expect(dxil, 0, 0, &dxil->needed);
}
