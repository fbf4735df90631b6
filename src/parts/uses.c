#include "parts/uses.h"

#include "base/error.h"
#include "flags/callgraph.h"
#include "parts/sizes.h"

/* Both searches repeat work for each function that shares a constant or a callee. Real libraries
 * take a step or two for each operand. */
static uint64_t step_limit(const struct dxf_ir *ir)
{
    return (uint64_t)ir->references.count * 16 + ((uint64_t)64 << 20);
}

struct search {
    struct dxf_arena *arena;
    const struct dxf_ir *ir;
    struct dxf_uses *uses;
    uint32_t function;
    uint32_t *seen_by; /* per value: one more than the last function that reached it */
    dxf_indices pending;
};

static void record_use(struct search *search, uint32_t id, uint32_t holder)
{
    const struct dxf_ir_value *value = &search->ir->values.at[id];
    dxf_use_list *list = value->kind == DXF_VALUE_GLOBAL ? &search->uses->of_global[value->index]
                                                         : &search->uses->of_function[value->index];
    struct dxf_use use = {search->function, holder};
    if (!list->count || memcmp(&list->at[list->count - 1], &use, sizeof use) != 0)
        DXF_APPEND(search->arena, *list, use);
}

static inline void reach(struct search *search, uint32_t id, uint32_t holder)
{
    const uint64_t symbols = DXF_BIT(DXF_VALUE_GLOBAL) | DXF_BIT(DXF_VALUE_FUNCTION);
    const uint64_t holders =
        DXF_BIT(DXF_VALUE_GLOBAL) | DXF_BIT(DXF_VALUE_AGGREGATE) | DXF_BIT(DXF_VALUE_EXPRESSION);
    uint64_t kind = DXF_BIT(search->ir->values.at[id].kind);
    if (kind & symbols)
        record_use(search, id, holder);
    if ((kind & holders) && search->seen_by[id] != search->function + 1) {
        search->seen_by[id] = search->function + 1;
        DXF_APPEND(search->arena, search->pending, id);
    }
}

/* Returns the number of steps taken. */
static uint64_t search_constants(struct search *search)
{
    const struct dxf_ir *ir = search->ir;
    uint64_t steps = 0;
    for (; search->pending.count; steps++) {
        uint32_t id = search->pending.at[--search->pending.count];
        const struct dxf_ir_value *value = &ir->values.at[id];
        if (value->kind != DXF_VALUE_GLOBAL) {
            steps += value->parts.count;
            for (uint32_t i = 0; i < value->parts.count; i++)
                reach(search, dxf_ir_part(ir, value->parts, i), id);
        } else if (ir->globals.at[value->index].initializer != DXF_NONE) {
            reach(search, ir->globals.at[value->index].initializer, id);
        }
    }
    return steps;
}

bool dxf_uses_find(struct dxf_arena *arena, const struct dxf_ir *ir, struct dxf_uses *uses,
                   struct dxf_error *error)
{
    uses->of_global = DXF_NEW(arena, dxf_use_list, ir->globals.count);
    uses->of_function = DXF_NEW(arena, dxf_use_list, ir->functions.count);
    struct search search = {arena, ir, uses, .seen_by = DXF_NEW(arena, uint32_t, ir->values.count)};
    if (!uses->of_global || !uses->of_function || !search.seen_by)
        return DXF_NO_MEMORY(error);
    uint64_t steps = 0;
    for (; search.function < ir->functions.count; search.function++) {
        struct dxf_ir_span body = ir->functions.at[search.function].instructions;
        for (uint32_t i = 0; i < body.count; i++) {
            struct dxf_ir_span operands = ir->instructions.at[body.first + i].operands;
            for (uint32_t j = 0; j < operands.count; j++)
                reach(&search, ir->references.at[operands.first + j], DXF_NONE);
        }
        steps += search_constants(&search);
        if (steps > step_limit(ir))
            return DXF_DAMAGED(error,
                               "the functions share constants past the limit of %u million steps",
                               (unsigned)(step_limit(ir) >> 20));
    }
    return true;
}

static void merge_masks(void *into, const void *from)
{
    *(uint64_t *)into |= *(const uint64_t *)from;
}

static bool build_graph(struct dxf_arena *arena, const struct dxf_ir *ir,
                        const struct dxf_uses *uses, struct dxf_callgraph *graph)
{
    dxf_calls calls = {0};
    for (uint32_t callee = 0; callee < ir->functions.count; callee++) {
        const dxf_use_list *list = &uses->of_function[callee];
        for (uint32_t i = 0; ir->functions.at[callee].blocks.count && i < list->count; i++)
            DXF_APPEND(arena, calls, (struct dxf_call){list->at[i].function, callee});
    }
    return dxf_callgraph_build(arena, ir->functions.count, &calls, graph);
}

/* Gives up to 64 group-shared globals from `*next` a bit each, set in the functions that use it. */
static unsigned take_batch(const struct dxf_ir *ir, const struct dxf_uses *uses,
                           const uint32_t *sizes, uint32_t *next, uint64_t *masks,
                           uint32_t batch_sizes[64])
{
    unsigned count = 0;
    memset(masks, 0, ir->functions.count * sizeof *masks);
    for (; *next < ir->globals.count && count < 64; ++*next) {
        const dxf_use_list *list = &uses->of_global[*next];
        if (!sizes[*next])
            continue;
        for (uint32_t i = 0; i < list->count; i++)
            masks[list->at[i].function] |= DXF_BIT(count);
        batch_sizes[count++] = sizes[*next];
    }
    return count;
}

const uint32_t *dxf_uses_group_shared_bytes(struct dxf_arena *arena, const struct dxf_ir *ir,
                                            const struct dxf_uses *uses, struct dxf_error *error)
{
    const uint32_t *sizes = dxf_group_shared_sizes(arena, ir);
    uint32_t *totals = DXF_NEW(arena, uint32_t, ir->functions.count);
    uint64_t *masks = DXF_NEW(arena, uint64_t, ir->functions.count);
    struct dxf_callgraph graph;
    if (!sizes || !totals || !masks || !build_graph(arena, ir, uses, &graph)) {
        (void)DXF_NO_MEMORY(error);
        return NULL;
    }
    uint32_t batch_sizes[64];
    uint64_t steps = 0;
    for (uint32_t next = 0; take_batch(ir, uses, sizes, &next, masks, batch_sizes);) {
        dxf_callgraph_propagate(&graph, masks, sizeof *masks, merge_masks);
        for (uint32_t i = 0; i < ir->functions.count; i++) {
            for (uint64_t mask = masks[i]; mask; mask &= mask - 1, steps++)
                totals[i] += batch_sizes[dxf_lowest_bit(mask)];
        }
        steps += ir->functions.count + graph.first_callee[ir->functions.count];
        if (steps > step_limit(ir)) {
            (void)DXF_DAMAGED(
                error,
                "the functions share group-shared variables past the limit of %u million steps",
                (unsigned)(step_limit(ir) >> 20));
            return NULL;
        }
    }
    return totals;
}
