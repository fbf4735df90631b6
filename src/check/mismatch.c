#include "check/places.h"
#include "check/steps.h"
#include "check/why.h"

static void report_unnamed(struct dxf_dxil *dxil, uint64_t bits, const struct dxf_places *places)
{
    for (; bits; bits &= bits - 1)
        dxf_diagnose(dxil->findings, DXF_DIAG_FEATURE_EXTRA,
                     DXF_ABOUT(.function = dxf_places_function(dxil, places)),
                     "bit %u is extra in %s: it stands for no feature there", dxf_lowest_bit(bits),
                     dxf_places_text(dxil, places));
}

static uint64_t unnamed_among(uint64_t bits, uint64_t expected)
{
    bits &= ~expected;
    return bits & ~dxf_features_to_bits(dxf_features_from_bits(bits));
}

static void report_unnamed_bits(struct dxf_dxil *dxil, const struct dxf_expectation *expectation)
{
    uint64_t flags = dxil->declared.module_flags & ~expectation->module.module_flags;
    report_unnamed(dxil,
                   flags & ~dxf_features_to_module_flags(dxf_features_from_module_flags(flags)),
                   &(struct dxf_places){.module_flags = true});
    report_unnamed(dxil, unnamed_among(dxil->declared.bits, expectation->module.bits),
                   &(struct dxf_places){.sfi0 = true});

    uint64_t in_rows = 0;
    struct dxf_places rows = {0};
    for (uint32_t i = 0; i < dxil->code.function_count; i++) {
        uint64_t bits = dxil->rows[i] ? unnamed_among(dxil->rows[i]->answer.bits,
                                                      expectation->functions[i].bits)
                                      : 0;
        in_rows |= bits;
        if (bits)
            dxf_places_add_function(&rows, i);
    }
    report_unnamed(dxil, in_rows, &rows);
}

static void report_missing(struct dxf_dxil *dxil, const struct dxf_expectation *expectation,
                           enum dxf_feature feature, const struct dxf_places *places)
{
    const struct dxf_feature_info *info = dxf_feature_at(feature);
    struct dxf_goal goal = {.features = DXF_BIT(feature)};
    const char *cause = dxf_first_cause(dxil, expectation->rules, goal, DXF_FIRST_COUNTED_CAUSE,
                                        dxf_places_scope(places));
    if (!cause)
        cause = dxf_first_cause(dxil, expectation->rules, goal, DXF_FIRST_CAUSE, DXF_NONE);
    dxf_diagnose(dxil->findings, DXF_DIAG_FEATURE_MISSING,
                 DXF_ABOUT(.feature = info->name, .function = dxf_places_function(dxil, places)),
                 "%s is missing from %s: %s", info->name, dxf_places_text(dxil, places),
                 cause ? cause : "the code needs it");
}

static void report_extra(struct dxf_dxil *dxil, const struct dxf_expectation *expectation,
                         enum dxf_feature feature, const struct dxf_places *places)
{
    const char *name = dxf_feature_at(feature)->name;
    struct dxf_outcome needed =
        dxf_evaluate_scope(&dxil->evaluator, DXF_NO_RULES, dxf_places_scope(places));
    const char *rule =
        needed.features >> feature & 1
            ? dxf_places_blame(dxil, places, feature, expectation->rules, DXF_NO_RULES)
            : NULL;
    dxf_diagnose(
        dxil->findings, DXF_DIAG_FEATURE_EXTRA,
        DXF_ABOUT(.feature = name, .rule = rule, .function = dxf_places_function(dxil, places)),
        "%s is extra in %s: %s%s", name, dxf_places_text(dxil, places),
        rule ? "the code uses it, but the validator leaves it clear by rule "
             : "nothing in the code calls for it",
        rule ? rule : "");
}

static bool is_as_expected(const struct dxf_dxil *dxil, const struct dxf_expectation *expectation)
{
    uint64_t differing = (dxil->declared.module_flags ^ expectation->module.module_flags) |
                         (dxil->declared.bits ^ expectation->module.bits);
    for (uint32_t i = 0; i < dxil->code.function_count; i++)
        differing |=
            dxil->rows[i] ? dxil->rows[i]->answer.bits ^ expectation->functions[i].bits : 0;
    return !differing;
}

void dxf_report_mismatches(struct dxf_dxil *dxil, const struct dxf_expectation *expectation)
{
    if (is_as_expected(dxil, expectation))
        return;
    struct dxf_side declared = {&dxil->declared, NULL};
    struct dxf_side expected = {&expectation->module, expectation->functions};
    struct dxf_excess missing = dxf_find_excess(dxil, expected, declared);
    for (dxf_features left = missing.features; left; left &= left - 1) {
        enum dxf_feature feature = (enum dxf_feature)dxf_lowest_bit(left);
        report_missing(dxil, expectation, feature, &missing.places[feature]);
    }
    struct dxf_excess extra = dxf_find_excess(dxil, declared, expected);
    for (dxf_features left = extra.features; left; left &= left - 1) {
        enum dxf_feature feature = (enum dxf_feature)dxf_lowest_bit(left);
        report_extra(dxil, expectation, feature, &extra.places[feature]);
    }
    report_unnamed_bits(dxil, expectation);
}

static void report_skew(struct dxf_dxil *dxil, struct dxf_excess excess, const char *verb)
{
    uint32_t stamp = dxil->findings->report.stamp;
    uint32_t asked = dxil->asked.validator;
    for (dxf_features left = excess.features; left; left &= left - 1) {
        enum dxf_feature feature = (enum dxf_feature)dxf_lowest_bit(left);
        const struct dxf_places *places = &excess.places[feature];
        const char *name = dxf_feature_at(feature)->name;
        const char *rule =
            dxf_places_blame(dxil, places, feature, dxil->stamped.rules, dxil->asked.rules);
        dxf_diagnose(
            dxil->findings, DXF_DIAG_VALIDATOR_SKEW,
            DXF_ABOUT(.feature = name, .rule = rule, .function = dxf_places_function(dxil, places)),
            "validator %u.%u %s %s in %s, unlike the stamped %u.%u%s%s", DXF_MAJOR(asked),
            DXF_MINOR(asked), verb, name, dxf_places_text(dxil, places), DXF_MAJOR(stamp),
            DXF_MINOR(stamp), rule ? ", by rule " : "", rule ? rule : "");
    }
}

void dxf_report_forecast(struct dxf_dxil *dxil)
{
    struct dxf_side stamped = {&dxil->stamped.module, dxil->stamped.functions};
    struct dxf_side asked = {&dxil->asked.module, dxil->asked.functions};
    report_skew(dxil, dxf_find_excess(dxil, asked, stamped), "sets");
    report_skew(dxil, dxf_find_excess(dxil, stamped, asked), "clears");
}
