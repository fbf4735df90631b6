#include "check/steps.h"
#include "check/why.h"
#include "flags/declarations.h"
#include "report/requirements.h"

/* One scope's three answers. A side that the scope does not have is all zero. */
struct sides {
    struct dxf_outcome declared, expected, needed;
    const struct dxf_dxil *dxil; /* NULL unless rules set expected and needed apart */
    uint32_t function;           /* or DXF_NONE */
    const char *rule;            /* without `dxil` */
    uint32_t wave_size;
    bool has_stages;
};

static const char *rule_for(const struct sides *sides, struct dxf_aspect aspect)
{
    const struct dxf_dxil *dxil = sides->dxil;
    if (!dxil)
        return sides->rule;
    const struct dxf_outcome ends[] = {sides->expected, sides->needed};
    return dxf_blame(dxil->arena, &dxil->evaluator, sides->function, dxil->asked.rules,
                     DXF_NO_RULES, ends, aspect);
}

static bool is_by_rule(const struct dxf_requirement *feature)
{
    return feature->expected != feature->needed || feature->possible;
}

static dxf_features listed_features(const struct sides *sides)
{
    dxf_features listed = 0;
    for (dxf_features left = sides->declared.features | sides->expected.features |
                             sides->needed.features | sides->needed.possible;
         left; left &= left - 1) {
        const struct dxf_feature_info *info = dxf_feature_at(dxf_lowest_bit(left));
        listed |= info->is_requirement || info->bit >= 0 ? DXF_BIT(dxf_lowest_bit(left)) : 0;
    }
    return listed;
}

static void list_requirements(struct dxf_arena *arena, const struct sides *sides,
                              struct dxf_scope *scope)
{
    const size_t valued_kinds = 3;
    dxf_features features = listed_features(sides);
    size_t most = valued_kinds;
    for (dxf_features left = features; left; left &= left - 1)
        most++;
    struct dxf_requirement *list = dxf_arena_uninitialized(arena, most, sizeof *list);
    if (!list)
        return;
    size_t count = 0;
    for (; features; features &= features - 1) {
        unsigned feature = dxf_lowest_bit(features);
        struct dxf_requirement *row = &list[count++];
        *row = (struct dxf_requirement){
            .name = dxf_feature_at(feature)->name,
            .kind = DXF_KIND_FEATURE,
            .declared = sides->declared.features >> feature & 1,
            .expected = sides->expected.features >> feature & 1,
            .needed = sides->needed.features >> feature & 1,
            .possible = sides->needed.possible >> feature & 1,
        };
        if (is_by_rule(row))
            row->rule = rule_for(sides, (struct dxf_aspect){.features = DXF_BIT(feature)});
    }
    if (sides->declared.model || sides->needed.model) {
        bool by_rule =
            scope->kind != DXF_SCOPE_MODULE && sides->expected.model != sides->needed.model;
        list[count++] = (struct dxf_requirement){
            DXF_NAME_SHADER_MODEL,
            DXF_KIND_SHADER_MODEL,
            sides->declared.model,
            sides->expected.model,
            sides->needed.model,
            .rule = by_rule ? rule_for(sides, (struct dxf_aspect){.model = true}) : NULL};
    }
    if (sides->wave_size)
        list[count++] = (struct dxf_requirement){DXF_NAME_WAVE_SIZE, DXF_KIND_WAVE_SIZE,
                                                 .needed = sides->wave_size,
                                                 .rule = dxf_rule_at(DXF_RULE_NO_BIT_EXISTS)->id};
    if (sides->has_stages) {
        bool by_rule = sides->expected.barred != sides->needed.barred;
        list[count++] = (struct dxf_requirement){
            DXF_NAME_STAGES,
            DXF_KIND_STAGES,
            sides->declared.barred,
            sides->expected.barred,
            sides->needed.barred,
            .rule = by_rule ? rule_for(sides, (struct dxf_aspect){.stages = true}) : NULL};
    }
    scope->requirements = list;
    scope->requirement_count = count;
}

static void evaluate_sides(struct dxf_dxil *dxil, uint32_t function, struct sides *sides)
{
    uint32_t index = function == DXF_NONE ? dxil->code.function_count : function;
    sides->expected = dxil->asked.outcomes[index];
    sides->needed = dxil->needed.outcomes[index];
    sides->function = function;
    if (!dxf_same_outcome(&sides->expected, &sides->needed))
        sides->dxil = dxil;
}

static struct sides module_sides(struct dxf_dxil *dxil)
{
    struct sides sides = {
        .declared = {.features = dxf_features_from_bits(dxil->declared.bits),
                     .model = dxil->findings->report.shader_model},
    };
    if (dxil->has_code) {
        evaluate_sides(dxil, DXF_NONE, &sides);
        sides.expected.model = dxil->module.shader_model;
    }
    return sides;
}

static bool wants_requirements(const struct dxf_dxil *dxil)
{
    return dxil->options->detail != DXF_DETAIL_VERDICT || dxil->findings->is_judged;
}

static void publish_module(struct dxf_dxil *dxil)
{
    static const struct dxf_answer nothing = {0};
    struct dxf_scope *scope = &dxil->findings->module;
    scope->declared = &dxil->declared;
    if (dxil->findings->report.format == DXF_FORMAT_ROOT_SIGNATURE)
        scope->expected = scope->needed = &nothing;
    if (dxil->has_code) {
        scope->expected = &dxil->asked.module;
        scope->needed = &dxil->needed.module;
        /* A module is for the model that it was compiled for, whatever would have done. */
        dxil->asked.module.min_target = DXF_TARGET(dxil->module.stage, dxil->module.shader_model);
    }
    if (!wants_requirements(dxil))
        return;
    struct sides sides = module_sides(dxil);
    if (dxil->options->detail != DXF_DETAIL_ALL) /* see dxf_dxil_rule_of() */
        sides.dxil = NULL;
    list_requirements(dxil->arena, &sides, scope);
}

static void publish_function(struct dxf_dxil *dxil, uint32_t index, struct dxf_scope *scope)
{
    const struct dxf_function *function = &dxil->code.functions[index];
    const struct dxf_answer *row = dxil->rows[index] ? &dxil->rows[index]->answer : NULL;
    *scope = (struct dxf_scope){
        .kind = DXF_SCOPE_FUNCTION,
        .name = dxf_function_name(dxil, index),
        .display_name = dxf_function_display_name(dxil, index),
        .type = dxf_stage_name(function->stage),
        .is_entry = function->entry,
        .declared = row,
        .expected = &dxil->asked.functions[index],
        .needed = &dxil->needed.functions[index],
    };
    struct sides sides = {.has_stages = dxil->module.stage == DXF_STAGE_LIBRARY};
    if (row)
        sides.declared = (struct dxf_outcome){.features = dxf_features_from_bits(row->bits),
                                              .model = DXF_TARGET_MODEL(row->min_target),
                                              .barred = DXF_ALL_STAGES & ~row->stages};
    if (function->entry)
        sides.wave_size = DXF_WAVE_SIZE(function->entry->wave_min, function->entry->wave_max);
    evaluate_sides(dxil, index, &sides);
    list_requirements(dxil->arena, &sides, scope);
}

static void publish_subobject(struct dxf_arena *arena, const struct dxf_subobject *subobject,
                              struct dxf_scope *scope)
{
    struct dxf_summary summary = dxf_subobject_facts(subobject);
    struct dxf_evaluator evaluator;
    dxf_evaluator_init(&evaluator, NULL, summary.facts);
    struct sides sides = {
        .needed = dxf_evaluate(&evaluator, DXF_NO_RULES, &summary, DXF_STAGE_LIBRARY),
        .rule = dxf_rule_at(DXF_RULE_NO_BIT_EXISTS)->id,
    };
    if (sides.needed.model == DXF_LOWEST_MODEL)
        sides.needed.model = 0;
    struct dxf_answer *needed = DXF_NEW(arena, struct dxf_answer, 1);
    if (needed)
        *needed = (struct dxf_answer){.bits = dxf_features_to_bits(sides.needed.features),
                                      .min_target = sides.needed.model};
    *scope = (struct dxf_scope){
        .kind = DXF_SCOPE_SUBOBJECT,
        .name = subobject->name,
        .display_name = subobject->name,
        .type = dxf_subobject_kind_name(subobject->kind),
        .needed = needed,
    };
    list_requirements(arena, &sides, scope);
}

/* A function asks of a device nothing that the module does not, but for a wave size. Outside a
 * library it declares nothing either. */
static bool is_wanted(const struct dxf_dxil *dxil, uint32_t function)
{
    const struct dxf_entry *entry = dxil->code.functions[function].entry;
    size_t detail = dxil->options->detail;
    return detail == DXF_DETAIL_ALL || (entry && (entry->wave_min || entry->wave_max)) ||
           (detail == DXF_DETAIL_PROFILE && dxil->module.stage == DXF_STAGE_LIBRARY);
}

bool dxf_publish_scopes(struct dxf_dxil *dxil)
{
    struct dxf_report *report = &dxil->findings->report;
    publish_module(dxil);
    if (!wants_requirements(dxil))
        return true;
    uint32_t function_count = dxil->has_code ? dxil->code.function_count : 0;
    struct dxf_scope *scopes = dxf_arena_uninitialized(
        dxil->arena, (size_t)function_count + dxil->subobjects.count, sizeof *scopes);
    if (!scopes)
        return false;
    report->functions = scopes;
    for (uint32_t i = 0; i < function_count; i++) {
        if (is_wanted(dxil, i))
            publish_function(dxil, i, &scopes[report->function_count++]);
    }
    for (uint32_t i = 0; i < dxil->subobjects.count; i++)
        publish_subobject(dxil->arena, &dxil->subobjects.at[i], &scopes[function_count + i]);
    report->subobjects = scopes + function_count;
    report->subobject_count = dxil->subobjects.count;
    return !dxil->arena->failed;
}

static struct dxf_aspect aspect_of_feature(const struct dxf_requirement *feature)
{
    return (struct dxf_aspect){.features =
                                   DXF_BIT(dxf_feature_index(dxf_feature_find(feature->name)))};
}

const char *dxf_dxil_rule_of(void *state, const struct dxf_scope *scope,
                             const struct dxf_requirement *requirement)
{
    if (requirement->rule || scope->kind != DXF_SCOPE_MODULE ||
        requirement->kind != DXF_KIND_FEATURE || !is_by_rule(requirement))
        return requirement->rule;
    struct sides sides = {0};
    evaluate_sides(state, DXF_NONE, &sides);
    return rule_for(&sides, aspect_of_feature(requirement));
}

struct dxf_deciding dxf_dxil_deciding_rules(void *state, const struct dxf_scope *scope,
                                            const struct dxf_requirement *requirement)
{
    struct dxf_dxil *dxil = state;
    struct dxf_deciding deciding = {0};
    bool of_function = scope->kind == DXF_SCOPE_FUNCTION;
    struct dxf_aspect aspect = {
        .model = of_function && requirement->kind == DXF_KIND_SHADER_MODEL,
        .stages = requirement->kind == DXF_KIND_STAGES,
    };
    if (requirement->kind == DXF_KIND_FEATURE)
        aspect = aspect_of_feature(requirement);
    if (!dxil->has_code || scope->kind == DXF_SCOPE_SUBOBJECT ||
        !(aspect.features || aspect.model || aspect.stages))
        return deciding;

    dxf_steps history = {0};
    dxf_walk_history(dxil->arena, &dxil->evaluator,
                     of_function ? (uint32_t)(scope - dxil->findings->report.functions) : DXF_NONE,
                     aspect, &history);
    for (uint32_t i = 0; i < history.count; i++) {
        const struct dxf_step *step = &history.at[i];
        if (dxf_asks_more(aspect, &step->with, &step->without))
            dxf_set_add(&deciding.raising, step->rule);
        if (dxf_asks_more(aspect, &step->without, &step->with))
            dxf_set_add(&deciding.lowering, step->rule);
        deciding.stages[step->rule] |= (uint16_t)(step->with.barred ^ step->without.barred);
    }
    return deciding;
}
