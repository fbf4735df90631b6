#include "check/places.h"
#include "check/steps.h"
#include "report/requirements.h"

static const char *way_out(struct dxf_arena *arena, const char *id, const char *verb)
{
    const struct dxf_rule_info *rule = dxf_rule_find(id);
    if (!rule)
        return "";
    if (rule->kind != DXF_RULE_GATE)
        return DXF_JOIN(arena, " (rule ", id, ": ", rule->way_out, ")");
    /* A gate's own way out ends in "validator 1.8 or later". */
    return DXF_JOIN(arena, " (rule ", id, ": ", strstr(rule->way_out, "validator"), " ", verb,
                    " it)");
}

static void advise_on(struct dxf_dxil *dxil, enum dxf_diagnostic_id id, struct dxf_excess excess)
{
    bool over = id == DXF_DIAG_OVER_DECLARED;
    for (dxf_features left = excess.features; left; left &= left - 1) {
        enum dxf_feature feature = (enum dxf_feature)dxf_lowest_bit(left);
        const struct dxf_feature_info *info = dxf_feature_at(feature);
        const struct dxf_places *places = &excess.places[feature];
        if (info->bit < 0)
            continue;
        const char *rule =
            dxf_places_blame(dxil, places, feature, dxil->stamped.rules, DXF_NO_RULES);
        const char *claim = "the code needs it";
        if (over)
            claim = dxil->needed.module.bits >> info->bit & 1 ? "only other functions need it"
                                                              : "no function needs it";
        dxf_add_diagnostic(dxil->findings, id,
                           DXF_ABOUT(.feature = info->name, .rule = rule,
                                     .function = dxf_places_function(dxil, places)),
                           DXF_JOIN(dxil->arena, info->name,
                                    over ? " is declared in " : " is not declared in ",
                                    dxf_places_text(dxil, places), ", but ", claim,
                                    way_out(dxil->arena, rule, over ? "drops" : "declares")));
    }
}

static void note_understated_model(struct dxf_dxil *dxil)
{
    struct dxf_places places = {0};
    for (uint32_t i = 0; i < dxil->code.function_count; i++) {
        if (dxil->rows[i] &&
            dxil->stamped.functions[i].min_target < dxil->needed.functions[i].min_target)
            dxf_places_add_function(&places, i);
    }
    if (places.function_count == 0)
        return;
    uint32_t first = places.functions[0];
    const char *rule = dxf_blame(dxil->arena, &dxil->evaluator, first, dxil->stamped.rules,
                                 DXF_NO_RULES, NULL, (struct dxf_aspect){.model = true});
    const char *name = dxf_function_display_name(dxil, first);
    dxf_diagnose(
        dxil->findings, DXF_DIAG_MINIMUM_UNDERSTATED,
        DXF_ABOUT(.feature = DXF_NAME_SHADER_MODEL, .rule = rule, .function = name),
        "the shader model is too low in %s: `%s` has 6.%u and needs 6.%u%s",
        dxf_places_text(dxil, &places), name, DXF_MINOR(dxil->stamped.functions[first].min_target),
        DXF_MINOR(dxil->needed.functions[first].min_target), way_out(dxil->arena, rule, "raises"));
}

/* Where the container differs from the stamped validator, that error has said it all. */
static struct dxf_excess as_declared(struct dxf_dxil *dxil, struct dxf_excess excess,
                                     struct dxf_side from, struct dxf_side other)
{
    if (excess.features)
        excess.features &= dxf_find_excess(dxil, from, other).features;
    return excess;
}

void dxf_advise(struct dxf_dxil *dxil)
{
    struct dxf_side declared = {&dxil->declared, NULL};
    struct dxf_side stamped = {&dxil->stamped.module, dxil->stamped.functions};
    struct dxf_side needed = {&dxil->needed.module, dxil->needed.functions};
    advise_on(dxil, DXF_DIAG_OVER_DECLARED,
              as_declared(dxil, dxf_find_excess(dxil, stamped, needed), declared, needed));
    advise_on(dxil, DXF_DIAG_UNDER_DECLARED,
              as_declared(dxil, dxf_find_excess(dxil, needed, stamped), needed, declared));
    note_understated_model(dxil);
}
