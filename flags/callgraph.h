/* A call graph over functions numbered from zero. Nothing here recurses, and cycles are fine. */
#ifndef DXF_FLAGS_CALLGRAPH_H
#define DXF_FLAGS_CALLGRAPH_H

#include "base/arena.h"

struct dxf_call {
    uint32_t caller, callee;
};
typedef DXF_VECTOR(struct dxf_call) dxf_calls;

struct dxf_callgraph {
    uint32_t function_count;
    uint32_t *first_callee; /* f calls callees[first_callee[f]] up to [first_callee[f + 1]] */
    uint32_t *callees;      /* in the order of the calls; one may come more than once */
    uint32_t *order;        /* callees before their callers; a cycle's members are adjacent */
    uint32_t *component;    /* functions that call each other share a number */
    uint32_t recursive;     /* a function on a cycle, or DXF_NONE */
};

/* False when memory ran out. */
bool dxf_callgraph_build(struct dxf_arena *arena, uint32_t function_count, const dxf_calls *calls,
                         struct dxf_callgraph *graph);

/* Merges into each function's item those of all that it reaches, in linear time. `merge` must not
 * mind repeats or order. */
void dxf_callgraph_propagate(const struct dxf_callgraph *graph, void *items, size_t item_size,
                             void (*merge)(void *into, const void *from));

/* Breadth-first from `roots`. Per function: its caller on a shortest chain, itself for a root, or
 * DXF_NONE where no root reaches it. NULL when memory ran out. */
uint32_t *dxf_callgraph_callers(struct dxf_arena *arena, const struct dxf_callgraph *graph,
                                const uint32_t *roots, uint32_t root_count);

/* The chain in `callers` from its root down to `function`, which alone if no root reaches it. */
dxf_indices dxf_callgraph_chain(struct dxf_arena *arena, const uint32_t *callers,
                                uint32_t function);

#endif
