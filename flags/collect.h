/* One pass over a module, which gathers the facts that serve every version. */
#ifndef DXF_FLAGS_COLLECT_H
#define DXF_FLAGS_COLLECT_H

#include "dxil/module.h"
#include "flags/callgraph.h"
#include "flags/facts.h"
#include "flags/features.h"
#include "flags/scan.h"

/* How much counts as a function's own. Rules choose one. */
enum dxf_reach {
    DXF_REACH_BODY,
    DXF_REACH_CALLEES,
    DXF_REACH_PATCH_CONSTANT, /* and a hull entry's patch-constant function */
    DXF_REACH_LIVE,           /* the same, less blocks that cannot run */
    DXF_REACH_COUNT
};

struct dxf_function {
    uint32_t index;                /* in ir->functions */
    uint32_t stage;                /* DXF_STAGE_LIBRARY unless it is an entry point */
    const struct dxf_entry *entry; /* or NULL */
    bool is_root;                  /* something outside the module can run it */
    bool is_live;                  /* a root reaches it */
    struct dxf_summary summaries[DXF_REACH_COUNT];
};

struct dxf_code {
    const struct dxf_module *module;
    struct dxf_scanner scanner;
    struct dxf_function *functions; /* those with a body, in module order */
    uint32_t function_count;
    uint32_t *function_of;      /* per ir->functions: in `functions`, or DXF_NONE */
    dxf_calls calls;            /* every direct call from one of `functions` to another */
    struct dxf_callgraph graph; /* over `functions`, as DXF_REACH_LIVE has it */

    struct dxf_summary tables; /* what the resource table gives the module alone */
    struct dxf_summary shared; /* what the module gives each of its functions */
    struct dxf_set all_facts;

    dxf_features options; /* of the compiler */

    bool *atomic64_marks;    /* per module->resources: DXC traces a 64-bit atomic to it */
    uint64_t unknown_opcode; /* the first, if `has_unknown_opcode` */
    bool has_unknown_opcode;
};

bool dxf_collect(struct dxf_arena *arena, const struct dxf_module *module,
                 const struct dxf_subobject *subobjects, uint32_t subobject_count,
                 struct dxf_code *code, struct dxf_error *error);

#endif
