/* Within a search for causes: whether some facts meet its goal, and where in a function. */
#ifndef DXF_FLAGS_WITNESS_H
#define DXF_FLAGS_WITNESS_H

#include "flags/causes.h"

enum dxf_pass {
    DXF_PASS_NEEDED,
    DXF_PASS_ADDED_BY_RULE,
    DXF_PASS_POSSIBLE,
    DXF_PASS_COUNT
};

struct dxf_finder {
    struct dxf_arena *arena;
    const struct dxf_search *search;
    const struct dxf_code *code;
    struct dxf_evaluator evaluator;
    struct dxf_set telling_facts; /* the evaluator's */
    struct dxf_scanner scanner;
    struct dxf_callgraph reversed; /* made on first use */
    enum dxf_pass pass;
    bool *explained; /* per function, as a root */
    bool *live_blocks;
    uint32_t *block_scratch;
    dxf_witnesses found;
    size_t chain_links;
};

static inline bool dxf_wants_all(const struct dxf_finder *finder)
{
    return finder->search->extent == DXF_ALL_CAUSES;
}

bool dxf_has_goal(const struct dxf_goal *goal, struct dxf_outcome outcome, bool or_possibly);
bool dxf_reaches_goal(const struct dxf_finder *finder, struct dxf_set rules,
                      const struct dxf_summary *summary, uint32_t stage, bool or_possibly);
/* The same, under the rules of the present pass. */
bool dxf_meets(const struct dxf_finder *finder, const struct dxf_summary *summary, uint32_t stage);

/* `summary` meets the goal. This names the fact that does so alone, if there is one. */
struct dxf_witness dxf_describe(const struct dxf_finder *finder, const struct dxf_summary *summary,
                                uint32_t stage);

/* The most telling cause within one of code->functions, when an entry point of `stage` runs it. */
bool dxf_find_in_body(struct dxf_finder *finder, uint32_t index, uint32_t stage,
                      struct dxf_witness *witness);

#endif
