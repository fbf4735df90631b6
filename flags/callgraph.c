#include "flags/callgraph.h"

/* Tarjan's strongly connected components, with the recursion in `path`. */
struct search {
    struct dxf_callgraph *graph;
    struct visit {
        uint32_t number; /* from 1 */
        uint32_t lowest, next_callee;
    } * visits;
    uint32_t *path, *open;
    uint32_t path_count, open_count, visited, ordered;
};

static void enter(struct search *search, uint32_t function)
{
    search->visited++;
    search->visits[function] =
        (struct visit){search->visited, search->visited, search->graph->first_callee[function]};
    search->path[search->path_count++] = function;
    search->open[search->open_count++] = function;
}

static void leave(struct search *search, uint32_t function)
{
    const struct visit *visit = &search->visits[function];
    if (--search->path_count) {
        struct visit *caller = &search->visits[search->path[search->path_count - 1]];
        caller->lowest = DXF_MIN(caller->lowest, visit->lowest);
    }
    if (visit->lowest != visit->number)
        return;
    uint32_t member;
    do {
        member = search->open[--search->open_count];
        search->graph->component[member] = function;
        search->graph->order[search->ordered++] = member;
    } while (member != function);
}

static void search_from(struct search *search, uint32_t root)
{
    struct dxf_callgraph *graph = search->graph;
    enter(search, root);
    while (search->path_count) {
        uint32_t function = search->path[search->path_count - 1];
        struct visit *visit = &search->visits[function];
        if (visit->next_callee == graph->first_callee[function + 1]) {
            leave(search, function);
            continue;
        }
        uint32_t callee = graph->callees[visit->next_callee++];
        if (!search->visits[callee].number) {
            enter(search, callee);
        } else if (graph->component[callee] == DXF_NONE) {
            visit->lowest = DXF_MIN(visit->lowest, search->visits[callee].number);
            graph->recursive = callee;
        }
    }
}

bool dxf_callgraph_build(struct dxf_arena *arena, uint32_t function_count, const dxf_calls *calls,
                         struct dxf_callgraph *graph)
{
    *graph = (struct dxf_callgraph){
        .function_count = function_count,
        .first_callee = DXF_NEW(arena, uint32_t, (size_t)function_count + 2),
        .callees = DXF_NEW(arena, uint32_t, calls->count),
        .order = DXF_NEW(arena, uint32_t, function_count),
        .component = DXF_NEW(arena, uint32_t, function_count),
        .recursive = DXF_NONE,
    };
    struct search search = {
        .graph = graph,
        .visits = DXF_NEW(arena, struct visit, function_count),
        .path = DXF_NEW(arena, uint32_t, function_count),
        .open = DXF_NEW(arena, uint32_t, function_count),
    };
    if (arena->failed)
        return false;

    /* A counting sort. Filling moves each start one place down, to where it belongs. */
    for (uint32_t i = 0; i < calls->count; i++)
        graph->first_callee[calls->at[i].caller + 2]++;
    for (uint32_t function = 0; function < function_count; function++) {
        graph->first_callee[function + 2] += graph->first_callee[function + 1];
        graph->component[function] = DXF_NONE;
    }
    for (uint32_t i = 0; i < calls->count; i++)
        graph->callees[graph->first_callee[calls->at[i].caller + 1]++] = calls->at[i].callee;

    for (uint32_t function = 0; function < function_count; function++) {
        if (!search.visits[function].number)
            search_from(&search, function);
    }
    return true;
}

void dxf_callgraph_propagate(const struct dxf_callgraph *graph, void *items, size_t item_size,
                             void (*merge)(void *into, const void *from))
{
    uint8_t *bytes = items;
    for (uint32_t at = 0, start = 0; at < graph->function_count; at++) {
        uint32_t function = graph->order[at];
        uint32_t leader = graph->component[function];
        void *gathered = bytes + leader * item_size;
        for (uint32_t i = graph->first_callee[function]; i < graph->first_callee[function + 1];
             i++) {
            if (graph->callees[i] != leader)
                merge(gathered, bytes + graph->callees[i] * item_size);
        }
        /* A leader comes last among its cycle, and every other member is the callee of one. */
        if (function != leader)
            continue;
        for (; start < at; start++)
            merge(bytes + graph->order[start] * item_size, gathered);
        start++;
    }
}

uint32_t *dxf_callgraph_callers(struct dxf_arena *arena, const struct dxf_callgraph *graph,
                                const uint32_t *roots, uint32_t root_count)
{
    uint32_t *callers = DXF_NEW(arena, uint32_t, graph->function_count);
    uint32_t *queue = DXF_NEW(arena, uint32_t, graph->function_count);
    if (!callers || !queue)
        return NULL;
    memset(callers, 0xFF, graph->function_count * sizeof *callers);
    uint32_t queued = 0;
    for (uint32_t i = 0; i < root_count; i++) {
        if (callers[roots[i]] == DXF_NONE)
            callers[roots[i]] = queue[queued++] = roots[i];
    }
    for (uint32_t at = 0; at < queued; at++) {
        uint32_t caller = queue[at];
        for (uint32_t i = graph->first_callee[caller]; i < graph->first_callee[caller + 1]; i++) {
            if (callers[graph->callees[i]] == DXF_NONE) {
                callers[graph->callees[i]] = caller;
                queue[queued++] = graph->callees[i];
            }
        }
    }
    return callers;
}

dxf_indices dxf_callgraph_chain(struct dxf_arena *arena, const uint32_t *callers, uint32_t function)
{
    dxf_indices chain = {0};
    while (DXF_PUSH(arena, chain, function) && callers[function] != DXF_NONE &&
           callers[function] != function)
        function = callers[function];
    for (uint32_t low = 0, high = chain.count; low + 1 < high; low++, high--) {
        uint32_t swapped = chain.at[low];
        chain.at[low] = chain.at[high - 1];
        chain.at[high - 1] = swapped;
    }
    return chain;
}
