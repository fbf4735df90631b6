#include "flags/blame.h"

bool dxf_same_outcome(const struct dxf_outcome *a, const struct dxf_outcome *b)
{
    return a->features == b->features && a->possible == b->possible && a->model == b->model &&
           a->barred == b->barred;
}

/* `ends` is as for dxf_blame(). */
static void walk(struct dxf_arena *arena, const struct dxf_evaluator *evaluator, uint32_t function,
                 struct dxf_set from, struct dxf_set changing, const struct dxf_outcome ends[2],
                 dxf_steps *steps)
{
    if (dxf_set_is_empty(changing))
        return;
    struct dxf_outcome before = ends ? ends[0] : dxf_evaluate_scope(evaluator, from, function);
    while (!dxf_set_is_empty(changing)) {
        enum dxf_rule rule = (enum dxf_rule)dxf_set_take(&changing);
        dxf_set_flip(&from, rule);
        struct dxf_outcome after = ends && dxf_set_is_empty(changing)
                                       ? ends[1]
                                       : dxf_evaluate_scope(evaluator, from, function);
        if (!dxf_same_outcome(&before, &after))
            DXF_APPEND(arena, *steps,
                       dxf_set_has(from, rule) ? (struct dxf_step){rule, after, before}
                                               : (struct dxf_step){rule, before, after});
        before = after;
    }
}

static struct dxf_set changing_rules(const struct dxf_evaluator *evaluator, uint32_t function,
                                     struct dxf_set from, struct dxf_set to,
                                     struct dxf_aspect aspect)
{
    return dxf_set_intersection(dxf_set_disagreement(from, to),
                                dxf_rules_of_scope(evaluator, function, aspect));
}

void dxf_walk_rules(struct dxf_arena *arena, const struct dxf_evaluator *evaluator,
                    uint32_t function, struct dxf_set from, struct dxf_set to, dxf_steps *steps)
{
    walk(arena, evaluator, function, from,
         changing_rules(evaluator, function, from, to, DXF_EVERY_ASPECT), NULL, steps);
}

static struct dxf_set in_force_among(struct dxf_set rules, uint32_t validator,
                                     enum dxf_release release)
{
    return dxf_set_intersection(rules, dxf_rules_in_force(validator, release));
}

void dxf_walk_history(struct dxf_arena *arena, const struct dxf_evaluator *evaluator,
                      uint32_t function, struct dxf_aspect aspect, dxf_steps *steps)
{
    struct dxf_evaluator narrow;
    dxf_evaluator_narrow(&narrow, evaluator, aspect);
    evaluator = &narrow;
    struct dxf_set relevant = dxf_rules_of_scope(evaluator, function, aspect);
    /* Bit n: some gate starts or ends at validator 1.n. */
    uint64_t turning_points = 0;
    for (struct dxf_set left = relevant; !dxf_set_is_empty(left);) {
        unsigned index = dxf_set_take(&left);
        const struct dxf_rule_info *rule = dxf_rule_at(index);
        if (rule->kind == DXF_RULE_GATE)
            turning_points |= DXF_BIT(DXF_MINOR(rule->first)) | DXF_BIT(DXF_MINOR(rule->last) + 1);
        if (rule->kind != DXF_RULE_RELEASE)
            continue;
        enum dxf_release release = dxf_newest_release(rule->releases);
        uint32_t validator = rule->last ? rule->last : dxf_releases[release].validator;
        struct dxf_set alone = {{0}};
        dxf_set_add(&alone, index);
        walk(arena, evaluator, function, in_force_among(relevant, validator, release), alone, NULL,
             steps);
    }

    struct dxf_set before = in_force_among(relevant, DXF_OLDEST_VALIDATOR, DXF_RELEASE_MAIN);
    for (turning_points &= ~DXF_BIT(0); turning_points; turning_points &= turning_points - 1) {
        struct dxf_set after = in_force_among(
            relevant, DXF_VERSION(1, dxf_lowest_bit(turning_points)), DXF_RELEASE_MAIN);
        walk(arena, evaluator, function, before, dxf_set_disagreement(before, after), NULL, steps);
        before = after;
    }
}

bool dxf_asks_more(struct dxf_aspect aspect, const struct dxf_outcome *a,
                   const struct dxf_outcome *b)
{
    return (a->features & ~b->features & aspect.features) ||
           (aspect.model && a->model > b->model) || (aspect.stages && a->barred & ~b->barred);
}

const char *dxf_blame(struct dxf_arena *arena, const struct dxf_evaluator *evaluator,
                      uint32_t function, struct dxf_set from, struct dxf_set to,
                      const struct dxf_outcome ends[2], struct dxf_aspect aspect)
{
    dxf_steps steps = {0};
    walk(arena, evaluator, function, from, changing_rules(evaluator, function, from, to, aspect),
         ends, &steps);
    const char *makes_possible = NULL;
    for (uint32_t i = steps.count; i-- > 0;) {
        const struct dxf_step *step = &steps.at[i];
        if (dxf_asks_more(aspect, &step->with, &step->without) ||
            dxf_asks_more(aspect, &step->without, &step->with))
            return dxf_rule_at(step->rule)->id;
        if (!makes_possible && (step->with.possible ^ step->without.possible) & aspect.features)
            makes_possible = dxf_rule_at(step->rule)->id;
    }
    return makes_possible;
}
