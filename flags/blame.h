/* Which rule is behind a difference: found by changing one rule at a time and evaluating again. */
#ifndef DXF_FLAGS_BLAME_H
#define DXF_FLAGS_BLAME_H

#include "flags/evaluate.h"

bool dxf_same_outcome(const struct dxf_outcome *a, const struct dxf_outcome *b);

/* What one rule did to a scope's outcome. */
struct dxf_step {
    enum dxf_rule rule;
    struct dxf_outcome with, without;
};

/* The steps that changed anything, in the order in which they were taken. */
typedef DXF_VECTOR(struct dxf_step) dxf_steps;

/* Appends the steps from the rules `from` to the rules `to`. `function` is as for
 * dxf_evaluate_scope(). */
void dxf_walk_rules(struct dxf_arena *arena, const struct dxf_evaluator *evaluator,
                    uint32_t function, struct dxf_set from, struct dxf_set to, dxf_steps *steps);

/* Appends the steps through every validator version, and those of each release rule. They hold
 * only for `aspect`. */
void dxf_walk_history(struct dxf_arena *arena, const struct dxf_evaluator *evaluator,
                      uint32_t function, struct dxf_aspect aspect, dxf_steps *steps);

/* Whether `a` asks for something in that aspect that `b` does not. */
bool dxf_asks_more(struct dxf_aspect aspect, const struct dxf_outcome *a,
                   const struct dxf_outcome *b);

/* The id of the last rule that changes the aspect on the way from the rules `from` to the rules
 * `to`, or NULL. `ends` is NULL, or the outcomes under those two, which saves most of the work. */
const char *dxf_blame(struct dxf_arena *arena, const struct dxf_evaluator *evaluator,
                      uint32_t function, struct dxf_set from, struct dxf_set to,
                      const struct dxf_outcome ends[2], struct dxf_aspect aspect);

#endif
