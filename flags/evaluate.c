#include "flags/evaluate.h"

#include "flags/stage_names.h"

static const struct effect {
    struct dxf_set while_rules, unless_rules;
    dxf_features gives, may_give;
    uint16_t barred, not_for; /* stages */
    uint8_t fact, model;
    bool loose;
} effects[] = {
#define WHEN(symbol, ...) {.fact = DXF_FACT_##symbol, __VA_ARGS__},
#define GIVES(feature) .gives = DXF_ONLY(feature)
#define GIVES_BOTH(first, second) .gives = (DXF_ONLY(first) | DXF_ONLY(second))
#define MAY_GIVE(feature) .may_give = DXF_ONLY(feature)
#define MODEL(major, minor) .model = DXF_VERSION(major, minor)
#define ONLY_IN(stages) .barred = (DXF_ALL_STAGES & ~(unsigned)(stages))
#define FOR(stages) .not_for = (DXF_ALL_STAGES & ~(unsigned)(stages))
#define LOOSE .loose = true
#define WHILE(rule) .while_rules = DXF_SET_OF_TWO(DXF_RULE_##rule, DXF_RULE_##rule)
#define UNLESS(rule) .unless_rules = DXF_SET_OF_TWO(DXF_RULE_##rule, DXF_RULE_##rule)
#define UNLESS_EITHER(first, second)                                                               \
    .unless_rules = DXF_SET_OF_TWO(DXF_RULE_##first, DXF_RULE_##second)
#include "flags/effects.def"
};
_Static_assert(DXF_COUNT(effects) <= UINT8_MAX, "struct dxf_evaluator is too narrow");

/* One column of that table again, to search in. */
static const uint8_t facts_of_effects[] = {
#undef WHEN
#define WHEN(symbol, ...) DXF_FACT_##symbol,
#include "flags/effects.def"
};

/* Each rule, while in force, cuts a function's reach down to that of its row. */
static const enum dxf_rule reach_rules[DXF_REACH_LIVE] = {
    [DXF_REACH_BODY] = DXF_RULE_NO_CALL_PROPAGATION,
    [DXF_REACH_CALLEES] = DXF_RULE_PATCH_CONSTANT_UNMERGED,
    [DXF_REACH_PATCH_CONSTANT] = DXF_RULE_DEAD_CODE_COUNTS,
};

/* All that min-sm-partial lets raise the shader model. */
#define FIRST_FEATURES_WITH_A_MODEL                                                                \
    (DXF_ONLY(NATIVE_16BIT) | DXF_ONLY(VIEW_ID) | DXF_ONLY(BARYCENTRICS))

/* The validator computes these two from nothing, so they stand even with no function. */
#define OPTIONS_OF_THE_MODULE (DXF_ONLY(NO_MATH_REFACTORING) | DXF_ONLY(EARLY_DEPTH_STENCIL))

/* This folds into a constant. */
DXF_ALWAYS_INLINE dxf_features features_with_a_model(void)
{
    dxf_features features = 0;
#define SM DXF_VERSION
#define FEATURE(symbol, name, header, flag, model, ...)                                            \
    features |= (model) > DXF_LOWEST_MODEL ? DXF_ONLY(symbol) : 0;
#define LOCAL(...)
#define MODULE_FLAG(...)
#define UNFLAGGED(...)
#include "flags/features.def"
    return features;
}

static bool same_summary(const struct dxf_summary *a, const struct dxf_summary *b)
{
    return dxf_set_is_empty(dxf_set_disagreement(a->facts, b->facts)) && a->model == b->model &&
           a->barred == b->barred;
}

static struct dxf_set reach_rules_of(const struct dxf_function *function)
{
    struct dxf_set rules = dxf_set_of(DXF_RULE_DEAD_CODE_COUNTS, !function->is_live);
    bool differs = false;
    for (unsigned reach = DXF_REACH_LIVE; reach-- > 0;) {
        differs |= !same_summary(&function->summaries[reach], &function->summaries[reach + 1]);
        dxf_set_add_if(&rules, reach_rules[reach], differs);
    }
    return rules;
}

static inline bool can_apply(const struct effect *effect, struct dxf_set facts, uint32_t stages)
{
    return dxf_set_has(facts, effect->fact) && stages & ~(uint32_t)effect->not_for;
}

DXF_ALWAYS_INLINE void add_effect_rules(struct dxf_set *rules, const struct effect *effect,
                                        bool with_model)
{
    *rules = dxf_set_union(*rules, dxf_set_union(effect->while_rules, effect->unless_rules));
    if (with_model && effect->gives & features_with_a_model())
        dxf_set_add(rules, DXF_RULE_MIN_SM_PARTIAL);
}

void dxf_evaluator_init(struct dxf_evaluator *evaluator, const struct dxf_code *code,
                        struct dxf_set facts)
{
    evaluator->code = code;
    uint32_t count = 0;
    evaluator->may_alias = false;
    struct dxf_set rules = {{0}};
    uint32_t stages = 1U << (code ? code->module->stage : DXF_STAGE_LIBRARY);
    for (uint32_t i = 0; code && i < code->function_count; i++) {
        stages |= 1U << code->functions[i].stage;
        rules = dxf_set_union(rules, reach_rules_of(&code->functions[i]));
    }
    evaluator->reach_rules = rules;
    dxf_set_add(&facts, DXF_FACT_NONE);
    for (struct dxf_set left = facts; !dxf_set_is_empty(left);) {
        int fact = (int)dxf_set_take(&left);
        const uint8_t *first = memchr(facts_of_effects, fact, DXF_COUNT(effects));
        const struct effect *end = effects + DXF_COUNT(effects);
        for (const struct effect *effect = first ? &effects[first - facts_of_effects] : end;
             effect != end && effect->fact == fact; effect++) {
            if (!(stages & ~(uint32_t)effect->not_for))
                continue;
            evaluator->effects[count++] = (uint8_t)(effect - effects);
            add_effect_rules(&rules, effect, true);
        }
    }
    evaluator->effect_count = count;
    evaluator->rules = rules;
}

static bool rules_allow(const struct effect *effect, struct dxf_set rules)
{
    return dxf_set_is_empty(dxf_set_union(dxf_set_without(effect->while_rules, rules),
                                          dxf_set_intersection(effect->unless_rules, rules)));
}

struct dxf_outcome dxf_evaluate(const struct dxf_evaluator *evaluator, struct dxf_set rules,
                                const struct dxf_summary *summary, uint32_t stage)
{
    dxf_features features = 0, possible = 0, loose = 0;
    uint32_t model = DXF_MAX(summary->model, DXF_LOWEST_MODEL), barred = summary->barred;
    for (uint32_t i = 0; i < evaluator->effect_count; i++) {
        const struct effect *effect = &effects[evaluator->effects[i]];
        if (!can_apply(effect, summary->facts, 1U << stage) || !rules_allow(effect, rules))
            continue;
        features |= effect->loose ? 0 : effect->gives;
        loose |= effect->loose ? effect->gives : 0;
        possible |= effect->may_give;
        model = DXF_MAX(model, effect->model);
        barred |= effect->barred;
    }

    dxf_features options = evaluator->code ? evaluator->code->options : 0;
    if (options & DXF_ONLY(NATIVE_16BIT_OPTION) && features & DXF_ONLY(MINIMUM_PRECISION))
        features ^= DXF_ONLY(MINIMUM_PRECISION) | DXF_ONLY(NATIVE_16BIT);
    if (evaluator->may_alias)
        features &= ~DXF_ONLY(NO_ALIASING);

    bool partial = dxf_set_has(rules, DXF_RULE_MIN_SM_PARTIAL);
    dxf_features raising =
        features & (partial ? FIRST_FEATURES_WITH_A_MODEL : features_with_a_model());
    uint32_t of_features = raising ? dxf_features_model(raising) : 0;
    features |= loose;
    return (struct dxf_outcome){features, possible & ~features, DXF_MAX(model, of_features),
                                barred};
}

DXF_ALWAYS_INLINE struct dxf_outcome evaluate_function(const struct dxf_evaluator *evaluator,
                                                       struct dxf_set rules,
                                                       const struct dxf_function *function)
{
    unsigned reach = 0;
    while (reach < DXF_REACH_LIVE && !dxf_set_has(rules, reach_rules[reach]))
        reach++;
    struct dxf_summary summary = function->summaries[reach];
    dxf_summary_merge(&summary, &evaluator->code->shared);
    if (function->stage != DXF_STAGE_LIBRARY)
        summary.barred |= DXF_ALL_STAGES & ~(1U << function->stage);
    return dxf_evaluate(evaluator, rules, &summary, function->stage);
}

/* `functions` may be NULL. */
static struct dxf_outcome evaluate_module(const struct dxf_evaluator *evaluator,
                                          struct dxf_set rules, struct dxf_outcome *functions)
{
    const struct dxf_code *code = evaluator->code;
    struct dxf_outcome module = dxf_evaluate(evaluator, rules, &code->tables, code->module->stage);
    bool dead_code_counts = dxf_set_has(rules, DXF_RULE_DEAD_CODE_COUNTS);
    for (uint32_t i = 0; i < code->function_count; i++) {
        struct dxf_outcome outcome = evaluate_function(evaluator, rules, &code->functions[i]);
        if (functions)
            functions[i] = outcome;
        if (!code->functions[i].is_live && !dead_code_counts)
            continue;
        module.features |= outcome.features & ~DXF_LOCAL_FEATURES;
        module.possible |= outcome.possible;
        module.model = DXF_MAX(module.model, outcome.model);
    }
    module.possible &= ~module.features;
    module.features |= code->options & (code->function_count ? UINT64_MAX : OPTIONS_OF_THE_MODULE);
    return module;
}

struct dxf_outcome dxf_evaluate_scope(const struct dxf_evaluator *evaluator, struct dxf_set rules,
                                      uint32_t function)
{
    if (function == DXF_NONE)
        return evaluate_module(evaluator, rules, NULL);
    return evaluate_function(evaluator, rules, &evaluator->code->functions[function]);
}

void dxf_evaluate_all(const struct dxf_evaluator *evaluator, struct dxf_set rules,
                      struct dxf_outcome *outcomes)
{
    outcomes[evaluator->code->function_count] = evaluate_module(evaluator, rules, outcomes);
}

static bool bears_on(const struct effect *effect, struct dxf_aspect aspect)
{
    dxf_features gives = effect->gives | effect->may_give;
    if (gives & DXF_ONLY(MINIMUM_PRECISION))
        gives |= DXF_ONLY(NATIVE_16BIT);
    return gives & aspect.features || (aspect.stages && effect->barred) ||
           (aspect.model && (effect->model || gives & features_with_a_model()));
}

void dxf_evaluator_narrow(struct dxf_evaluator *narrow, const struct dxf_evaluator *whole,
                          struct dxf_aspect aspect)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < whole->effect_count; i++) {
        narrow->effects[count] = whole->effects[i];
        count += bears_on(&effects[whole->effects[i]], aspect);
    }
    narrow->code = whole->code;
    narrow->effect_count = count;
    narrow->rules = whole->rules;
    narrow->reach_rules = whole->reach_rules;
    narrow->may_alias = whole->may_alias;
}

struct dxf_set dxf_evaluator_facts(const struct dxf_evaluator *evaluator)
{
    struct dxf_set facts = {{0}};
    for (uint32_t i = 0; i < evaluator->effect_count; i++)
        dxf_set_add(&facts, effects[evaluator->effects[i]].fact);
    return facts;
}

struct dxf_set dxf_rules_of_scope(const struct dxf_evaluator *evaluator, uint32_t index,
                                  struct dxf_aspect aspect)
{
    const struct dxf_code *code = evaluator->code;
    struct dxf_set facts = {{UINT64_MAX, UINT64_MAX}}, rules = evaluator->reach_rules;
    uint32_t stages = DXF_ALL_STAGES;
    if (index != DXF_NONE && code->function_count > 1) {
        const struct dxf_function *function = &code->functions[index];
        facts =
            dxf_set_union(function->summaries[DXF_REACH_PATCH_CONSTANT].facts, code->shared.facts);
        stages = 1U << function->stage;
        rules = reach_rules_of(function);
    }
    for (uint32_t i = 0; i < evaluator->effect_count; i++) {
        const struct effect *effect = &effects[evaluator->effects[i]];
        if (bears_on(effect, aspect) && can_apply(effect, facts, stages))
            add_effect_rules(&rules, effect, aspect.model);
    }
    return rules;
}

struct dxf_answer dxf_outcome_answer(const struct dxf_code *code, uint32_t function,
                                     struct dxf_outcome outcome)
{
    struct dxf_answer answer = {.bits = dxf_features_to_bits(outcome.features)};
    if (function == DXF_NONE) {
        answer.module_flags = dxf_features_to_module_flags(outcome.features);
        answer.min_target = DXF_TARGET(code->module->stage, outcome.model);
    } else {
        answer.stages = DXF_ALL_STAGES & ~outcome.barred;
        answer.min_target = DXF_TARGET(code->functions[function].stage, outcome.model);
    }
    return answer;
}
