/* From facts and a set of rules to answers. */
#ifndef DXF_FLAGS_EVALUATE_H
#define DXF_FLAGS_EVALUATE_H

#include "flags/collect.h"
#include "flags/rules.h"

#include <dxflags/report.h>

#define DXF_LOWEST_MODEL DXF_VERSION(6, 0)

/* With no rule in force, an answer is the truth. */
#define DXF_NO_RULES ((struct dxf_set){{0}})

struct dxf_outcome {
    dxf_features features, possible;
    uint32_t model;
    uint32_t barred; /* stages */
};

/* The rows of effects.def that a module's facts can touch. Most modules have a handful. */
struct dxf_evaluator {
    const struct dxf_code *code; /* NULL when there are only subobjects to ask about */
    uint8_t effects[UINT8_MAX];
    uint32_t effect_count;
    struct dxf_set rules;       /* no other can change an outcome */
    struct dxf_set reach_rules; /* those of them that say what counts as a function's own */
    bool may_alias;             /* the option -res-may-alias */
};

void dxf_evaluator_init(struct dxf_evaluator *evaluator, const struct dxf_code *code,
                        struct dxf_set facts);

/* As if a function or module of `stage` had just these facts. */
struct dxf_outcome dxf_evaluate(const struct dxf_evaluator *evaluator, struct dxf_set rules,
                                const struct dxf_summary *summary, uint32_t stage);

/* `function` counts in code->functions. DXF_NONE asks for the module. */
struct dxf_outcome dxf_evaluate_scope(const struct dxf_evaluator *evaluator, struct dxf_set rules,
                                      uint32_t function);

/* Each function's outcome, and after them the module's. */
void dxf_evaluate_all(const struct dxf_evaluator *evaluator, struct dxf_set rules,
                      struct dxf_outcome *outcomes);

/* Part of an outcome. */
struct dxf_aspect {
    dxf_features features;
    bool model, stages;
};
#define DXF_EVERY_ASPECT ((struct dxf_aspect){UINT64_MAX, true, true})

/* Makes an evaluator that is quicker, and right only about `aspect`. The two may be one. */
void dxf_evaluator_narrow(struct dxf_evaluator *narrow, const struct dxf_evaluator *whole,
                          struct dxf_aspect aspect);

/* No other fact gives a feature. */
struct dxf_set dxf_evaluator_facts(const struct dxf_evaluator *evaluator);

/* No other rule can change that aspect of the outcome of this scope. */
struct dxf_set dxf_rules_of_scope(const struct dxf_evaluator *evaluator, uint32_t index,
                                  struct dxf_aspect aspect);

/* An outcome of dxf_evaluate_scope() as a container would encode it. */
struct dxf_answer dxf_outcome_answer(const struct dxf_code *code, uint32_t function,
                                     struct dxf_outcome outcome);

#endif
