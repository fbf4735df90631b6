/* Finding what in a module causes a requirement. */
#ifndef DXF_FLAGS_CAUSES_H
#define DXF_FLAGS_CAUSES_H

#include "flags/evaluate.h"

/* What to look for. Any one of the fields that are set will do. */
struct dxf_goal {
    dxf_features features;
    uint32_t model;  /* at least this one */
    uint32_t barred; /* one of these stages is ruled out */
    bool wave_size;
};

struct dxf_witness {
    const char *what;
    const char *detail; /* the operation or callee, or NULL */
    enum dxf_rule rule; /* that adds the requirement, or by which DXC misses it */
    bool possible;
    dxf_indices chain;    /* in code->functions, from a root; empty for the module's own */
    uint32_t instruction; /* in ir->instructions, or DXF_NONE */
    bool reads_parameter; /* that instruction fetches an input of the entry point */
    uint32_t resource;    /* in module->resources, or DXF_NONE */
    const struct dxf_subobject *subobject;
};
typedef DXF_VECTOR(struct dxf_witness) dxf_witnesses;

enum dxf_extent {
    DXF_ALL_CAUSES,
    DXF_FIRST_CAUSE,        /* for a message, which names no rule */
    DXF_FIRST_COUNTED_CAUSE /* the same, among those that the rules in force do not hide */
};

struct dxf_search {
    const struct dxf_code *code;
    struct dxf_set rules; /* in force for `expected` */
    struct dxf_goal goal;
    enum dxf_extent extent;
    uint32_t only_root; /* in code->functions; DXF_NONE for all, and the module's own too */
    const struct dxf_subobject *subobjects;
    uint32_t subobject_count;
    const struct dxf_evaluator *evaluator; /* of `code`, if there is one already; or NULL */
};

/* One cause for each root that has the goal, then those of resources and subobjects. Real needs
 * come first, then what only a rule adds, then what is only possible. `code` may be NULL. */
dxf_witnesses dxf_find_causes(struct dxf_arena *arena, const struct dxf_search *search);

#endif
