#include "flags/declarations.h"
#include "flags/witness.h"

/* Keeps the chains of a very deep library within bounds. */
#define MAX_CHAIN_LINKS (1U << 20)

/* Whether the container is to declare the goal for `root`. Then it is no matter that a rule hides
 * one of its causes. */
static bool is_expected(const struct dxf_finder *finder, uint32_t root)
{
    uint32_t scope = finder->code->module->stage == DXF_STAGE_LIBRARY ? root : DXF_NONE;
    return dxf_has_goal(&finder->search->goal,
                        dxf_evaluate_scope(&finder->evaluator, finder->search->rules, scope),
                        false);
}

static bool is_open_root(const struct dxf_finder *finder, uint32_t index)
{
    const struct dxf_function *function = &finder->code->functions[index];
    if (finder->explained[index])
        return false;
    if (finder->search->only_root != DXF_NONE)
        return index == finder->search->only_root;
    return function->is_root || (!function->is_live && finder->pass == DXF_PASS_ADDED_BY_RULE);
}

static bool is_full(const struct dxf_finder *finder)
{
    return finder->found.count >= (dxf_wants_all(finder) ? DXF_MAX_CAUSES : 1) ||
           finder->chain_links > MAX_CHAIN_LINKS;
}

static bool reverse_graph(struct dxf_finder *finder)
{
    const struct dxf_callgraph *graph = &finder->code->graph;
    if (finder->reversed.first_callee)
        return !finder->arena->failed;
    dxf_calls backward = {0};
    for (uint32_t caller = 0; caller < graph->function_count; caller++) {
        for (uint32_t i = graph->first_callee[caller]; i < graph->first_callee[caller + 1]; i++)
            DXF_APPEND(finder->arena, backward, (struct dxf_call){graph->callees[i], caller});
    }
    return dxf_callgraph_build(finder->arena, graph->function_count, &backward, &finder->reversed);
}

/* Where one cause will do, it is mostly in the first root itself. */
static bool explain_first_root(struct dxf_finder *finder, uint32_t stage)
{
    const struct dxf_code *code = finder->code;
    uint32_t root = 0;
    while (code->functions[root].stage != stage || !is_open_root(finder, root))
        root++;
    struct dxf_witness witness;
    if (!dxf_find_in_body(finder, root, stage, &witness))
        return false;
    DXF_APPEND(finder->arena, witness.chain, root);
    DXF_APPEND(finder->arena, finder->found, witness);
    return true;
}

/* One search backward from the causes serves every root of a stage, of which one is open. */
static void explain_roots(struct dxf_finder *finder, uint32_t stage)
{
    if (!dxf_wants_all(finder) && explain_first_root(finder, stage))
        return;
    struct dxf_arena *arena = finder->arena;
    const struct dxf_code *code = finder->code;
    dxf_indices culprits = {0};
    dxf_witnesses witnesses = {0};
    uint32_t *witness_of = DXF_NEW(arena, uint32_t, code->function_count);
    for (uint32_t i = 0; witness_of && i < code->function_count; i++) {
        struct dxf_witness witness;
        witness_of[i] = witnesses.count;
        if (dxf_find_in_body(finder, i, stage, &witness) && DXF_PUSH(arena, witnesses, witness))
            DXF_APPEND(arena, culprits, i);
    }
    const uint32_t *toward =
        culprits.count && reverse_graph(finder)
            ? dxf_callgraph_callers(arena, &finder->reversed, culprits.at, culprits.count)
            : NULL;
    if (!toward)
        return;

    for (uint32_t root = 0; root < code->function_count && !is_full(finder); root++) {
        if (code->functions[root].stage != stage || toward[root] == DXF_NONE ||
            !is_open_root(finder, root))
            continue;
        dxf_indices chain = {0};
        uint32_t culprit = root;
        for (DXF_APPEND(arena, chain, root); toward[culprit] != culprit; culprit = toward[culprit])
            DXF_APPEND(arena, chain, toward[culprit]);
        struct dxf_witness witness = witnesses.at[witness_of[culprit]];
        witness.chain = chain;
        if (finder->pass == DXF_PASS_NEEDED && witness.rule != DXF_RULE_NONE &&
            is_expected(finder, root))
            witness.rule = DXF_RULE_NONE;
        DXF_APPEND(arena, finder->found, witness);
        finder->chain_links += chain.count;
        finder->explained[root] = true;
    }
}

/* Entry points come before functions that are only exported. */
static void explain_functions(struct dxf_finder *finder)
{
    uint32_t stages = 0;
    for (uint32_t i = 0; i < finder->code->function_count; i++)
        stages |= is_open_root(finder, i) ? 1U << finder->code->functions[i].stage : 0;
    for (uint32_t left = stages & ~DXF_IN(LIBRARY); left && !is_full(finder); left &= left - 1)
        explain_roots(finder, dxf_lowest_bit(left));
    if (stages & DXF_IN(LIBRARY) && !is_full(finder))
        explain_roots(finder, DXF_STAGE_LIBRARY);
}

static enum dxf_pass first_pass(const struct dxf_search *search)
{
    return search->extent == DXF_FIRST_COUNTED_CAUSE ? DXF_PASS_ADDED_BY_RULE : DXF_PASS_NEEDED;
}

/* A declaration has no root to mark as explained, so each pass takes only what is its own. */
static bool is_new_in_pass(const struct dxf_finder *finder, const struct dxf_summary *summary,
                           uint32_t stage)
{
    return finder->pass == first_pass(finder->search) ||
           !dxf_reaches_goal(finder, DXF_NO_RULES, summary, stage, false);
}

static void explain_resources(struct dxf_finder *finder)
{
    const struct dxf_module *module = finder->code->module;
    struct dxf_table_tally tally = {0};
    for (uint32_t i = 0; i < module->resource_count && !is_full(finder); i++) {
        dxf_tally_resource(module, &module->resources[i], &tally);
        struct dxf_summary so_far = tally.tables;
        dxf_summary_merge(&so_far, &tally.shared);
        if (!dxf_meets(finder, &so_far, module->stage))
            continue;
        struct dxf_witness witness = dxf_describe(finder, &so_far, module->stage);
        witness.resource = i;
        if (is_new_in_pass(finder, &so_far, module->stage))
            DXF_APPEND(finder->arena, finder->found, witness);
        return;
    }
}

static void explain_subobjects(struct dxf_finder *finder)
{
    bool by_rule = finder->pass == DXF_PASS_ADDED_BY_RULE;
    if (by_rule && (!finder->code || finder->code->function_count == 0))
        return;
    for (uint32_t i = 0; i < finder->search->subobject_count && !is_full(finder); i++) {
        const struct dxf_subobject *subobject = &finder->search->subobjects[i];
        struct dxf_summary summary =
            by_rule ? dxf_subobject_shared_facts(subobject) : dxf_subobject_facts(subobject);
        if (!dxf_meets(finder, &summary, DXF_STAGE_LIBRARY))
            continue;
        struct dxf_witness witness = dxf_describe(finder, &summary, DXF_STAGE_LIBRARY);
        witness.subobject = subobject;
        if (!by_rule) /* no rule stands between a subobject and its own need */
            witness.rule = DXF_RULE_NONE;
        DXF_APPEND(finder->arena, finder->found, witness);
    }
}

static bool prepare_code(struct dxf_finder *finder)
{
    struct dxf_arena *arena = finder->arena;
    const struct dxf_code *code = finder->code;
    finder->explained = DXF_NEW(arena, bool, code->function_count);
    finder->live_blocks = DXF_NEW(arena, bool, code->module->ir->blocks.count);
    finder->block_scratch = DXF_NEW(arena, uint32_t, code->module->ir->blocks.count);
    finder->scanner = code->scanner;
    return !arena->failed;
}

static void prepare_evaluator(struct dxf_finder *finder)
{
    const struct dxf_search *search = finder->search;
    const struct dxf_evaluator *whole = search->evaluator;
    if (!whole || search->subobject_count) {
        struct dxf_set facts = search->code ? search->code->all_facts : (struct dxf_set){{0}};
        for (uint32_t i = 0; i < search->subobject_count; i++)
            facts = dxf_set_union(facts, dxf_subobject_facts(&search->subobjects[i]).facts);
        dxf_evaluator_init(&finder->evaluator, search->code, facts);
        whole = &finder->evaluator;
    }
    dxf_evaluator_narrow(
        &finder->evaluator, whole,
        (struct dxf_aspect){search->goal.features, search->goal.model, search->goal.barred});
    finder->evaluator.may_alias = false;
    finder->telling_facts = dxf_evaluator_facts(&finder->evaluator);
}

dxf_witnesses dxf_find_causes(struct dxf_arena *arena, const struct dxf_search *search)
{
    struct dxf_finder finder = {.arena = arena, .search = search, .code = search->code};
    prepare_evaluator(&finder);
    if (search->code && !prepare_code(&finder))
        return finder.found;

    bool whole_module = search->only_root == DXF_NONE;
    for (finder.pass = first_pass(search); finder.pass < DXF_PASS_COUNT && !is_full(&finder);
         finder.pass++) {
        if (search->code)
            explain_functions(&finder);
        if (whole_module && search->code)
            explain_resources(&finder);
        if (whole_module && finder.pass == DXF_PASS_ADDED_BY_RULE)
            explain_subobjects(&finder);
    }
    /* What a subobject needs for itself is no need of the module, so it comes last. */
    finder.pass = DXF_PASS_NEEDED;
    if (whole_module)
        explain_subobjects(&finder);
    return finder.found;
}
