#include "flags/causes.h"

#include "flags/declarations.h"
#include "flags/handles.h"
#include "flags/operands.h"

static const char *const fact_texts[] = {
#define FACT(symbol, text) text,
#include "flags/facts.def"
};

/* Keeps the chains of a very deep library within bounds. */
#define MAX_CHAIN_LINKS (1U << 20)

enum pass {
    PASS_NEEDED,
    PASS_ADDED_BY_RULE,
    PASS_POSSIBLE,
    PASS_COUNT
};

struct finder {
    struct dxf_arena *arena;
    const struct dxf_search *search;
    const struct dxf_code *code;
    struct dxf_evaluator evaluator;
    struct dxf_scanner scanner;
    struct dxf_callgraph reversed;
    enum pass pass;
    bool *explained; /* per function, as a root */
    bool *live_blocks;
    uint32_t *block_scratch;
    dxf_witnesses found;
    size_t chain_links;
};

static bool reaches_goal(const struct finder *finder, struct dxf_set rules,
                         const struct dxf_summary *summary, uint32_t stage, bool or_possibly)
{
    const struct dxf_goal *goal = &finder->search->goal;
    struct dxf_outcome outcome = dxf_evaluate(&finder->evaluator, rules, summary, stage);
    return (outcome.features | (or_possibly ? outcome.possible : 0)) & goal->features ||
           (goal->model && outcome.model >= goal->model) || outcome.barred & goal->barred ||
           (goal->wave_size && (dxf_set_has(summary->facts, DXF_FACT_FIXED_WAVE_SIZE) ||
                                dxf_set_has(summary->facts, DXF_FACT_WAVE_SIZE_RANGE)));
}

static bool meets(const struct finder *finder, const struct dxf_summary *summary, uint32_t stage)
{
    bool by_rule = finder->pass == PASS_ADDED_BY_RULE;
    return reaches_goal(finder, by_rule ? finder->search->rules : DXF_NO_RULES, summary, stage,
                        finder->pass == PASS_POSSIBLE);
}

/* The last rule whose removal changes whether `summary` meets the goal. */
static enum dxf_rule deciding_rule(const struct finder *finder, const struct dxf_summary *summary,
                                   uint32_t stage)
{
    bool or_possibly = finder->pass == PASS_POSSIBLE;
    struct dxf_set rules = dxf_set_intersection(finder->search->rules, finder->evaluator.rules);
    bool as_expected = reaches_goal(finder, rules, summary, stage, or_possibly);
    bool met = as_expected;
    enum dxf_rule last = DXF_RULE_NONE;
    while (!dxf_set_is_empty(rules)) {
        enum dxf_rule rule = (enum dxf_rule)dxf_set_take(&rules);
        if (reaches_goal(finder, rules, summary, stage, or_possibly) != met) {
            met = !met;
            last = rule;
        }
    }
    return met == as_expected ? DXF_RULE_NONE : last;
}

/* `summary` meets the goal. This names the fact that does so alone, if there is one. */
static struct dxf_witness describe(const struct finder *finder, const struct dxf_summary *summary,
                                   uint32_t stage)
{
    struct dxf_witness witness = {
        .what = "uses an operation",
        .rule = deciding_rule(finder, summary, stage),
        .possible = finder->pass == PASS_POSSIBLE,
        .instruction = DXF_NONE,
        .resource = DXF_NONE,
    };
    for (struct dxf_set facts = summary->facts; !dxf_set_is_empty(facts);) {
        struct dxf_summary one = {0};
        enum dxf_fact fact = (enum dxf_fact)dxf_set_take(&facts);
        dxf_note(&one, fact);
        if (meets(finder, &one, stage)) {
            witness.what = fact_texts[fact];
            break;
        }
    }
    return witness;
}

static bool has_line(const struct dxf_ir *ir, uint32_t instruction)
{
    if (ir->instruction_locations.count == 0)
        return true; /* none has, so there is nothing better to look for */
    uint32_t location = ir->instruction_locations.at[instruction];
    return location != DXF_NONE && ir->locations.at[location].line;
}

static bool observe(struct finder *finder, uint32_t index, uint32_t stage,
                    struct dxf_witness *witness)
{
    const struct dxf_ir *ir = finder->scanner.ir;
    const struct dxf_ir_instruction *instruction = &ir->instructions.at[index];
    struct dxf_observation seen;
    dxf_scan(&finder->scanner, instruction, dxf_instruction_traits(&finder->scanner, instruction),
             &seen);
    if (!meets(finder, &seen.summary, stage))
        return false;
    *witness = describe(finder, &seen.summary, stage);
    witness->instruction = index;
    if (seen.callee != DXF_NONE)
        witness->detail =
            dxf_display_name(finder->arena, dxf_ir_string(ir, ir->functions.at[seen.callee].name));
    if (seen.opcode) {
        witness->detail = seen.opcode->name;
        witness->resource = dxf_handle_of(&finder->scanner, instruction).resource;
    }
    if (seen.opcode && witness->resource == DXF_NONE)
        witness->resource =
            dxf_first_handle(&finder->scanner, dxf_argument(ir, instruction, 1)).resource;
    return true;
}

/* The cause within one function: its entry point's properties, or its first such instruction. */
static bool find_in_body(struct finder *finder, uint32_t index, uint32_t stage,
                         struct dxf_witness *witness)
{
    const struct dxf_ir *ir = finder->scanner.ir;
    const struct dxf_function *function = &finder->code->functions[index];
    if (!meets(finder, &function->summaries[DXF_REACH_BODY], stage))
        return false;
    struct dxf_summary declared =
        function->entry ? dxf_entry_facts(function->entry) : (struct dxf_summary){0};
    if (meets(finder, &declared, stage)) {
        *witness = describe(finder, &declared, stage);
        return true;
    }

    const struct dxf_ir_function *source = &ir->functions.at[function->index];
    dxf_find_live_blocks(ir, source, finder->live_blocks, finder->block_scratch);
    bool found = false;
    for (uint32_t block = 0; block < source->blocks.count; block++) {
        bool is_live = finder->live_blocks[block] && function->is_live;
        if (!is_live && finder->pass != PASS_ADDED_BY_RULE)
            continue;
        struct dxf_ir_span span = ir->blocks.at[source->blocks.first + block].instructions;
        for (uint32_t i = span.first; i < span.first + span.count; i++) {
            if ((found && !has_line(ir, i)) || !observe(finder, i, stage, witness))
                continue;
            found = true;
            if (!is_live)
                witness->rule = DXF_RULE_DEAD_CODE_COUNTS;
            if (has_line(ir, i))
                return true;
        }
    }
    return found;
}

static bool is_open_root(const struct finder *finder, uint32_t index)
{
    const struct dxf_function *function = &finder->code->functions[index];
    if (finder->explained[index])
        return false;
    if (finder->search->only_root != DXF_NONE)
        return index == finder->search->only_root;
    return function->is_root || (!function->is_live && finder->pass == PASS_ADDED_BY_RULE);
}

static bool is_full(const struct finder *finder)
{
    return finder->found.count >= DXF_MAX_CAUSES || finder->chain_links > MAX_CHAIN_LINKS;
}

/* One search backward from the causes serves every root of a stage. */
static void explain_roots(struct finder *finder, uint32_t stage)
{
    struct dxf_arena *arena = finder->arena;
    const struct dxf_code *code = finder->code;
    dxf_indices culprits = {0};
    dxf_witnesses witnesses = {0};
    uint32_t *witness_of = DXF_NEW(arena, uint32_t, code->function_count);
    for (uint32_t i = 0; witness_of && i < code->function_count; i++) {
        struct dxf_witness witness;
        witness_of[i] = witnesses.count;
        if (find_in_body(finder, i, stage, &witness) && DXF_PUSH(arena, witnesses, witness))
            DXF_APPEND(arena, culprits, i);
    }
    const uint32_t *toward =
        dxf_callgraph_callers(arena, &finder->reversed, culprits.at, culprits.count);
    if (!witness_of || !toward || culprits.count == 0)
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
        DXF_APPEND(arena, finder->found, witness);
        finder->chain_links += chain.count;
        finder->explained[root] = true;
    }
}

/* Entry points come before functions that are only exported. */
static void explain_functions(struct finder *finder)
{
    uint32_t stages = 0;
    for (uint32_t i = 0; i < finder->code->function_count; i++)
        stages |= is_open_root(finder, i) ? 1U << finder->code->functions[i].stage : 0;
    for (uint32_t left = stages & ~DXF_IN(LIBRARY); left; left &= left - 1)
        explain_roots(finder, dxf_lowest_bit(left));
    if (stages & DXF_IN(LIBRARY))
        explain_roots(finder, DXF_STAGE_LIBRARY);
}

/* A declaration has no root to mark as explained, so each pass takes only what is its own. */
static bool is_new_in_pass(const struct finder *finder, const struct dxf_summary *summary,
                           uint32_t stage)
{
    return meets(finder, summary, stage) &&
           (finder->pass == PASS_NEEDED ||
            !reaches_goal(finder, DXF_NO_RULES, summary, stage, false));
}

static void explain_resources(struct finder *finder)
{
    const struct dxf_module *module = finder->code->module;
    struct dxf_table_tally tally = {0};
    for (uint32_t i = 0; i < module->resource_count; i++) {
        dxf_tally_resource(module, &module->resources[i], &tally);
        struct dxf_summary so_far = tally.tables;
        dxf_summary_merge(&so_far, &tally.shared);
        if (!meets(finder, &so_far, module->stage))
            continue;
        struct dxf_witness witness = describe(finder, &so_far, module->stage);
        witness.resource = i;
        if (is_new_in_pass(finder, &so_far, module->stage))
            DXF_APPEND(finder->arena, finder->found, witness);
        return;
    }
}

static void explain_subobjects(struct finder *finder)
{
    bool by_rule = finder->pass == PASS_ADDED_BY_RULE;
    if (by_rule && (!finder->code || finder->code->function_count == 0))
        return;
    for (uint32_t i = 0; i < finder->search->subobject_count && !is_full(finder); i++) {
        const struct dxf_subobject *subobject = &finder->search->subobjects[i];
        struct dxf_summary summary =
            by_rule ? dxf_subobject_shared_facts(subobject) : dxf_subobject_facts(subobject);
        if (!meets(finder, &summary, DXF_STAGE_LIBRARY))
            continue;
        struct dxf_witness witness = describe(finder, &summary, DXF_STAGE_LIBRARY);
        witness.subobject = subobject;
        if (!by_rule) /* no rule stands between a subobject and its own need */
            witness.rule = DXF_RULE_NONE;
        DXF_APPEND(finder->arena, finder->found, witness);
    }
}

static bool prepare_code(struct finder *finder)
{
    struct dxf_arena *arena = finder->arena;
    const struct dxf_code *code = finder->code;
    const struct dxf_callgraph *graph = &code->graph;
    dxf_calls backward = {0};
    for (uint32_t caller = 0; caller < code->function_count; caller++) {
        for (uint32_t i = graph->first_callee[caller]; i < graph->first_callee[caller + 1]; i++)
            DXF_APPEND(arena, backward, (struct dxf_call){graph->callees[i], caller});
    }
    finder->explained = DXF_NEW(arena, bool, code->function_count);
    finder->live_blocks = DXF_NEW(arena, bool, code->module->ir->blocks.count);
    finder->block_scratch = DXF_NEW(arena, uint32_t, code->module->ir->blocks.count);
    return dxf_callgraph_build(arena, code->function_count, &backward, &finder->reversed) &&
           dxf_scanner_init(arena, code->module, &finder->scanner);
}

dxf_witnesses dxf_find_causes(struct dxf_arena *arena, const struct dxf_search *search)
{
    struct finder finder = {.arena = arena, .search = search, .code = search->code};
    struct dxf_set facts = search->code ? search->code->all_facts : (struct dxf_set){{0}};
    for (uint32_t i = 0; i < search->subobject_count; i++)
        facts = dxf_set_union(facts, dxf_subobject_facts(&search->subobjects[i]).facts);
    dxf_evaluator_init(&finder.evaluator, search->code, facts);
    if (search->code && !prepare_code(&finder))
        return finder.found;

    bool whole_module = search->only_root == DXF_NONE;
    for (finder.pass = PASS_NEEDED; finder.pass < PASS_COUNT; finder.pass++) {
        if (search->code)
            explain_functions(&finder);
        if (whole_module && search->code)
            explain_resources(&finder);
        if (whole_module && finder.pass == PASS_ADDED_BY_RULE)
            explain_subobjects(&finder);
    }
    /* What a subobject needs for itself is no need of the module, so it comes last. */
    finder.pass = PASS_NEEDED;
    if (whole_module)
        explain_subobjects(&finder);
    return finder.found;
}
