#include "flags/witness.h"

#include "flags/declarations.h"
#include "flags/handles.h"
#include "flags/operands.h"

static const char *const fact_texts[] = {
#define FACT(symbol, text) text,
#include "flags/facts.def"
};

bool dxf_has_goal(const struct dxf_goal *goal, struct dxf_outcome outcome, bool or_possibly)
{
    return (outcome.features | (or_possibly ? outcome.possible : 0)) & goal->features ||
           (goal->model && outcome.model >= goal->model) || outcome.barred & goal->barred;
}

bool dxf_reaches_goal(const struct dxf_finder *finder, struct dxf_set rules,
                      const struct dxf_summary *summary, uint32_t stage, bool or_possibly)
{
    const struct dxf_goal *goal = &finder->search->goal;
    if (!goal->model && !goal->barred && !goal->wave_size &&
        dxf_set_is_empty(dxf_set_intersection(summary->facts, finder->telling_facts)))
        return false;
    return dxf_has_goal(goal, dxf_evaluate(&finder->evaluator, rules, summary, stage),
                        or_possibly) ||
           (goal->wave_size && (dxf_set_has(summary->facts, DXF_FACT_FIXED_WAVE_SIZE) ||
                                dxf_set_has(summary->facts, DXF_FACT_WAVE_SIZE_RANGE)));
}

bool dxf_meets(const struct dxf_finder *finder, const struct dxf_summary *summary, uint32_t stage)
{
    bool by_rule = finder->pass == DXF_PASS_ADDED_BY_RULE;
    return dxf_reaches_goal(finder, by_rule ? finder->search->rules : DXF_NO_RULES, summary, stage,
                            finder->pass == DXF_PASS_POSSIBLE);
}

/* The last rule whose removal changes whether `summary` meets the goal. */
static enum dxf_rule deciding_rule(const struct dxf_finder *finder,
                                   const struct dxf_summary *summary, uint32_t stage)
{
    bool or_possibly = finder->pass == DXF_PASS_POSSIBLE;
    struct dxf_set rules = dxf_set_intersection(finder->search->rules, finder->evaluator.rules);
    bool as_expected = dxf_reaches_goal(finder, rules, summary, stage, or_possibly);
    bool met = as_expected;
    enum dxf_rule last = DXF_RULE_NONE;
    while (!dxf_set_is_empty(rules)) {
        enum dxf_rule rule = (enum dxf_rule)dxf_set_take(&rules);
        if (dxf_reaches_goal(finder, rules, summary, stage, or_possibly) != met) {
            met = !met;
            last = rule;
        }
    }
    return met == as_expected ? DXF_RULE_NONE : last;
}

struct dxf_witness dxf_describe(const struct dxf_finder *finder, const struct dxf_summary *summary,
                                uint32_t stage)
{
    struct dxf_witness witness = {
        .what = "uses an operation",
        .rule = dxf_wants_all(finder) ? deciding_rule(finder, summary, stage) : DXF_RULE_NONE,
        .possible = finder->pass == DXF_PASS_POSSIBLE,
        .instruction = DXF_NONE,
        .resource = DXF_NONE,
    };
    for (struct dxf_set facts = summary->facts; !dxf_set_is_empty(facts);) {
        struct dxf_summary one = {0};
        enum dxf_fact fact = (enum dxf_fact)dxf_set_take(&facts);
        dxf_note(&one, fact);
        if (dxf_meets(finder, &one, stage)) {
            witness.what = fact_texts[fact];
            break;
        }
    }
    return witness;
}

/* How well a cause answers "why", best first. */
enum rank {
    RANK_BEST,
    RANK_WITHOUT_LINE,
    RANK_ENTRY_POINT,
    RANK_TRANSLATABLE, /* the operation has its model only as the code was compiled for it */
    RANK_NONE
};

static enum rank rank_of(const struct dxf_finder *finder, uint32_t instruction,
                         const struct dxf_observation *seen, uint32_t stage)
{
    const struct dxf_ir *ir = finder->scanner.ir;
    if (!dxf_wants_all(finder))
        return RANK_BEST;
    struct dxf_summary translated = seen->summary;
    translated.model = seen->opcode ? seen->opcode->library_model : 0;
    if (!dxf_meets(finder, &translated, stage))
        return RANK_TRANSLATABLE;
    bool lacks_line = ir->instruction_locations.count && !dxf_ir_has_line(ir, instruction);
    return lacks_line ? RANK_WITHOUT_LINE : RANK_BEST;
}

static struct dxf_witness describe_instruction(struct dxf_finder *finder, uint32_t index,
                                               const struct dxf_observation *seen, uint32_t stage)
{
    const struct dxf_ir *ir = finder->scanner.ir;
    const struct dxf_ir_instruction *instruction = &ir->instructions.at[index];
    struct dxf_witness witness = dxf_describe(finder, &seen->summary, stage);
    witness.instruction = index;
    if (seen->callee != DXF_NONE)
        witness.detail =
            dxf_display_name(finder->arena, dxf_ir_string(ir, ir->functions.at[seen->callee].name));
    if (seen->opcode) {
        witness.detail = seen->opcode->name;
        witness.reads_parameter =
            seen->opcode->form == DXF_FORM_INPUT || seen->opcode->form == DXF_FORM_SYSTEM_VALUE;
        witness.resource = dxf_handle_of(&finder->scanner, instruction).resource;
    }
    if (seen->opcode && witness.resource == DXF_NONE)
        witness.resource =
            dxf_first_handle(&finder->scanner, dxf_argument(ir, instruction, 1)).resource;
    return witness;
}

/* The search of one function's instructions. */
struct hunt {
    const struct dxf_entry *entry; /* or NULL */
    uint32_t stage;
    struct dxf_summary innocent; /* what has been seen not to meet the goal */
    enum rank rank;
    struct dxf_witness witness;
};

/* An access to a signature element stands for that element, as it has a line. */
static void add_element(const struct dxf_ir *ir, const struct dxf_entry *entry,
                        const struct dxf_ir_instruction *call, struct dxf_observation *seen)
{
    uint32_t kind = (uint32_t)seen->opcode->form - DXF_FORM_INPUT;
    uint64_t element;
    if (kind < DXF_SIGNATURE_COUNT && dxf_integer(ir, dxf_argument(ir, call, 1), &element) &&
        element < entry->signatures[kind].count)
        dxf_note(&seen->summary,
                 dxf_element_fact(kind, &entry->signatures[kind].elements[element]));
}

static void hunt_in_block(struct dxf_finder *finder, struct hunt *hunt, struct dxf_ir_span block,
                          bool is_live)
{
    const struct dxf_ir *ir = finder->scanner.ir;
    for (uint32_t i = block.first; i < block.first + block.count && hunt->rank != RANK_BEST; i++) {
        struct dxf_observation seen;
        if (!dxf_scan(&finder->scanner, &ir->instructions.at[i], &seen))
            continue;
        if (hunt->entry && seen.opcode)
            add_element(ir, hunt->entry, &ir->instructions.at[i], &seen);
        if (dxf_summary_covers(&hunt->innocent, &seen.summary))
            continue;
        if (!dxf_meets(finder, &seen.summary, hunt->stage)) {
            dxf_summary_merge(&hunt->innocent, &seen.summary);
            continue;
        }
        enum rank rank = rank_of(finder, i, &seen, hunt->stage);
        if (rank >= hunt->rank)
            continue;
        hunt->rank = rank;
        hunt->witness = describe_instruction(finder, i, &seen, hunt->stage);
        if (!is_live)
            hunt->witness.rule = DXF_RULE_DEAD_CODE_COUNTS;
    }
}

bool dxf_find_in_body(struct dxf_finder *finder, uint32_t index, uint32_t stage,
                      struct dxf_witness *witness)
{
    const struct dxf_ir *ir = finder->scanner.ir;
    const struct dxf_function *function = &finder->code->functions[index];
    if (!dxf_meets(finder, &function->summaries[DXF_REACH_BODY], stage))
        return false;
    struct hunt hunt = {.entry = function->entry, .stage = stage, .rank = RANK_NONE};
    struct dxf_summary declared =
        function->entry ? dxf_entry_facts(function->entry) : (struct dxf_summary){0};
    if (dxf_meets(finder, &declared, stage)) {
        hunt.witness = dxf_describe(finder, &declared, stage);
        hunt.rank = ir->instruction_locations.count ? RANK_ENTRY_POINT : RANK_BEST;
    }

    const struct dxf_ir_function *source = &ir->functions.at[function->index];
    dxf_find_live_blocks(ir, source, finder->live_blocks, finder->block_scratch);
    for (uint32_t block = 0; block < source->blocks.count && hunt.rank != RANK_BEST; block++) {
        bool is_live = finder->live_blocks[block] && function->is_live;
        if (is_live || finder->pass == DXF_PASS_ADDED_BY_RULE)
            hunt_in_block(finder, &hunt, ir->blocks.at[source->blocks.first + block].instructions,
                          is_live);
    }
    *witness = hunt.witness;
    return hunt.rank != RANK_NONE;
}
