/* Which entry points reach which clauses and variables. The entry points travel down the graph of
 * units as sets, so a helper that many of them share is walked once for each 128. */
#include "base/error.h"
#include "spirv/analysis.h"
#include "spirv/liveness.h"

/* Of all entry points together, counting a variable once for each that has it. A module with more
 * words than this may have one for each, since from SPIR-V 1.4 each takes a word. */
#define INTERFACE_LIMIT (1U << 17)

/* The entry points that get to a unit. */
struct visitors {
    struct dxf_set reached;    /* in any way, their interface list included */
    struct dxf_set referenced; /* from their code */
};

struct walk {
    struct spv_analysis *analysis;
    struct dxf_callgraph users, live_users; /* each unit "calls" those that refer to it */
    struct visitors *visitors, *live_visitors;
    size_t interface_size;
};

static void merge(void *into, const void *from)
{
    struct visitors *visitors = into;
    const struct visitors *more = from;
    visitors->reached = dxf_set_union(visitors->reached, more->reached);
    visitors->referenced = dxf_set_union(visitors->referenced, more->referenced);
}

static bool build_reversed(const struct spv_module *module, const dxf_calls *references,
                           struct dxf_callgraph *graph)
{
    dxf_calls reversed = {0};
    if (!DXF_RESERVE(module->arena, reversed, references->count))
        return false;
    for (; reversed.count < references->count; reversed.count++) {
        const struct dxf_call reference = references->at[reversed.count];
        reversed.at[reversed.count] = (struct dxf_call){reference.callee, reference.caller};
    }
    return dxf_callgraph_build(module->arena, module->units.count, &reversed, graph);
}

static void start_at(struct visitors *visitors, const struct spv_entry *entry, unsigned member)
{
    dxf_set_add(&visitors[COMMON_UNIT].reached, member);
    dxf_set_add(&visitors[COMMON_UNIT].referenced, member);
    dxf_set_add(&visitors[entry->instruction->unit].reached, member);
    dxf_set_add(&visitors[entry->function->unit].referenced, member);
}

/* A variable that an entry point only lists does not count here, since trimming could drop it. */
static void reach_from_all(struct walk *walk)
{
    const struct spv_module *module = &walk->analysis->module;
    const struct dxf_set one = {{1}};
    bool is_open = spv_is_open(module);
    for (uint32_t unit = 0; unit < module->units.count; unit++) {
        const struct spv_instruction *first = spv_unit(module, unit);
        if (unit == COMMON_UNIT || (is_open && first->opcode == OP_Function))
            walk->visitors[unit] = (struct visitors){one, one};
        else if (is_open || (spv_is_variable(first) && dxf_spv_must_stay(first)))
            walk->visitors[unit].reached = one;
    }
    for (uint32_t i = 0; i < module->entries.count; i++)
        walk->visitors[module->entries.at[i].function->unit] = (struct visitors){one, one};
    dxf_callgraph_propagate(&walk->users, walk->visitors, sizeof *walk->visitors, merge);
    for (uint32_t unit = 0; unit < module->units.count; unit++)
        walk->analysis->reached[unit] = !dxf_set_is_empty(walk->visitors[unit].reached) ||
                                        spv_unit(module, unit)->opcode == OP_EntryPoint;
}

static bool find_live(const struct spv_analysis *analysis, struct spv_liveness *liveness)
{
    const struct spv_module *module = &analysis->module;
    struct spv_liveness_request request = {.reached = analysis->reached};
    for (uint32_t i = 0; i < module->entries.count; i++)
        DXF_APPEND(module->arena, request.roots, spv_index(module, module->entries.at[i].function));
    for (uint32_t i = 1; spv_is_open(module) && i < module->instruction_count; i++) {
        const struct spv_instruction *instruction = &module->instructions[i];
        if (instruction->opcode == OP_Function || instruction->opcode == OP_GraphEntryPointARM)
            DXF_APPEND(module->arena, request.roots, spv_index(module, instruction));
    }
    return dxf_spv_find_live(liveness, module, &request);
}

static enum spv_state state_of(const struct spv_instruction *variable, bool is_referenced,
                               bool is_live)
{
    if (is_live ||
        (spv_word(variable, 3) == StorageClass_Output && dxf_spv_has_initializer(variable)))
        return LIVE;
    return is_referenced ? REFERENCED : UNREFERENCED;
}

/* SPIR-V 1.4 lists Private and Workgroup variables too, but nothing outside can see them. */
static void list_variables(struct walk *walk, const struct spv_liveness *liveness)
{
    const struct spv_module *module = &walk->analysis->module;
    for (uint32_t unit = 0; unit < module->units.count; unit++) {
        const struct spv_instruction *variable = spv_unit(module, unit);
        if (!spv_is_variable(variable) || spv_word(variable, 3) == StorageClass_Private ||
            spv_word(variable, 3) == StorageClass_Workgroup)
            continue;
        enum spv_state state =
            state_of(variable, !dxf_set_is_empty(walk->visitors[unit].referenced),
                     liveness->states && liveness->states[spv_index(module, variable)]);
        DXF_APPEND(module->arena, walk->analysis->variables,
                   (struct spv_variable){variable, state});
    }
}

static void limit_push_constants(struct spv_analysis *analysis, uint32_t entry)
{
    const spv_variable_uses *uses = &analysis->reaches[entry].variables;
    uint32_t count = 0;
    for (uint32_t i = 0; i < uses->count; i++)
        count += spv_word(analysis->variables.at[uses->at[i].variable].instruction, 3) ==
                 StorageClass_PushConstant;
    analysis->needs.instruction = analysis->module.entries.at[entry].instruction;
    if (count > 1)
        NEED(&analysis->needs, CHECKED, "has more than one push constant variable",
             CAP_PushConstantBanksNV);
}

static bool gather_variables(struct walk *walk, uint32_t first, struct dxf_error *error)
{
    struct spv_analysis *analysis = walk->analysis;
    size_t limit = DXF_MAX(INTERFACE_LIMIT, analysis->module.bytes.size / 4);
    for (uint32_t i = 0; i < analysis->variables.count; i++) {
        const struct spv_instruction *variable = analysis->variables.at[i].instruction;
        struct visitors visitors = walk->visitors[variable->unit];
        struct dxf_set live = walk->live_visitors[variable->unit].referenced;
        while (!dxf_set_is_empty(visitors.reached)) {
            if (++walk->interface_size > limit)
                return DXF_DAMAGED(
                    error, "the entry points have more variables than the limit of %zu", limit);
            unsigned member = dxf_set_take(&visitors.reached);
            enum spv_state state = state_of(variable, dxf_set_has(visitors.referenced, member),
                                            dxf_set_has(live, member));
            DXF_APPEND(analysis->module.arena, analysis->reaches[first + member].variables,
                       (struct spv_variable_use){i, state});
        }
    }
    return true;
}

static void gather_clauses(struct walk *walk, uint32_t first)
{
    struct spv_analysis *analysis = walk->analysis;
    const struct spv_module *module = &analysis->module;
    const struct spv_needs *needs = &analysis->needs;
    struct dxf_set *entries = DXF_NEW(module->arena, struct dxf_set, needs->clauses.count);
    if (!entries)
        return;
    for (uint32_t i = 0; i < needs->uses.count; i++) {
        const struct spv_use *use = &needs->uses.at[i];
        uint32_t unit = module->instructions[use->instruction].unit;
        entries[use->clause] = dxf_set_union(entries[use->clause], walk->visitors[unit].reached);
    }
    for (uint32_t clause = 0; clause < needs->clauses.count; clause++) {
        while (!dxf_set_is_empty(entries[clause])) {
            uint32_t entry = first + dxf_set_take(&entries[clause]);
            if (needs->clauses.at[clause].stages & module->entries.at[entry].stage)
                DXF_APPEND(module->arena, analysis->reaches[entry].clauses, clause);
        }
    }
}

static bool reach_from_batch(struct walk *walk, uint32_t first, struct dxf_error *error)
{
    const struct spv_module *module = &walk->analysis->module;
    uint32_t end = DXF_MIN(first + DXF_SET_CAPACITY, module->entries.count);
    memset(walk->visitors, 0, module->units.count * sizeof *walk->visitors);
    for (uint32_t i = first; i < end; i++)
        start_at(walk->visitors, &module->entries.at[i], i - first);
    memcpy(walk->live_visitors, walk->visitors, module->units.count * sizeof *walk->visitors);
    dxf_callgraph_propagate(&walk->users, walk->visitors, sizeof *walk->visitors, merge);
    dxf_callgraph_propagate(&walk->live_users, walk->live_visitors, sizeof *walk->visitors, merge);

    if (!gather_variables(walk, first, error))
        return false;
    for (uint32_t i = first; i < end; i++)
        limit_push_constants(walk->analysis, i);
    gather_clauses(walk, first);
    return !module->arena->failed;
}

static bool assign_tiers(struct spv_analysis *analysis)
{
    const struct spv_module *module = &analysis->module;
    const struct spv_needs *needs = &analysis->needs;
    analysis->tiers = DXF_NEW(module->arena, enum spv_tier, needs->clauses.count);
    analysis->first_uses = DXF_NEW(module->arena, uint32_t, needs->clauses.count);
    bool *applies = DXF_NEW(module->arena, bool, needs->clauses.count);
    if (!analysis->tiers || !analysis->first_uses || !applies)
        return false;
    for (uint32_t clause = 0; clause < needs->clauses.count; clause++)
        analysis->tiers[clause] = TIER_NONE;
    for (uint32_t i = 0; i < needs->uses.count; i++) {
        const struct spv_use *use = &needs->uses.at[i];
        enum spv_tier tier =
            analysis->reached[module->instructions[use->instruction].unit] ? TIER_LIVE : TIER_DEAD;
        if (tier < analysis->tiers[use->clause]) {
            analysis->tiers[use->clause] = tier;
            analysis->first_uses[use->clause] = i;
        }
    }
    for (uint32_t entry = 0; entry < module->entries.count; entry++) {
        const dxf_indices *clauses = &analysis->reaches[entry].clauses;
        for (uint32_t i = 0; i < clauses->count; i++)
            applies[clauses->at[i]] = true;
    }
    for (uint32_t clause = 0; clause < needs->clauses.count; clause++) {
        if (needs->clauses.at[clause].stages != EVERY_STAGE && !applies[clause])
            analysis->tiers[clause] = TIER_NONE;
    }
    return true;
}

bool dxf_spv_reach(struct spv_analysis *analysis, bool with_liveness, struct dxf_error *error)
{
    const struct spv_module *module = &analysis->module;
    struct walk walk = {
        analysis,
        .visitors = DXF_NEW(module->arena, struct visitors, module->units.count),
        .live_visitors = DXF_NEW(module->arena, struct visitors, module->units.count),
    };
    analysis->reached = DXF_NEW(module->arena, bool, module->units.count);
    analysis->reaches = DXF_NEW(module->arena, struct spv_reach, module->entries.count);
    if (module->arena->failed || !build_reversed(module, &analysis->needs.references, &walk.users))
        return false;
    reach_from_all(&walk);

    struct spv_liveness liveness = {0};
    if ((with_liveness && !find_live(analysis, &liveness)) ||
        !build_reversed(module, &liveness.references, &walk.live_users))
        return false;
    list_variables(&walk, &liveness);
    for (uint32_t first = 0; first < module->entries.count; first += DXF_SET_CAPACITY) {
        if (!reach_from_batch(&walk, first, error))
            return false;
    }
    return assign_tiers(analysis);
}
