/* The causes of a requirement: from an entry point, through calls, to the instruction at fault. */
#include "spirv/analysis.h"

/* By unit, the one that refers to it on a shortest way from an entry point. */
struct spv_paths {
    uint32_t *from_code;
    uint32_t *from_interface; /* for what an entry point only lists */
    uint32_t *first_users;    /* the instruction by which `from_code` refers to it */
};

struct question {
    struct spv_analysis *analysis;
    const char *requirement;
    bool with_lines;
    struct dxf_cause_list *out;
    uint32_t first, tried; /* its first cause in `out`; how many were traced */
};

static void note_user(struct spv_paths *paths, uint32_t index, uint32_t user, uint32_t used)
{
    if (used != user && paths->from_code[used] == user && !paths->first_users[used])
        paths->first_users[used] = index;
}

static void find_first_users(const struct spv_module *module, struct spv_paths *paths)
{
    for (uint32_t i = 1; i < module->instruction_count; i++) {
        const struct spv_instruction *user = &module->instructions[i];
        /* A declaration seldom has a line, and the first real use says more. */
        if ((user->traits & (IN_FUNCTION | IS_DEBUG)) != IN_FUNCTION || spv_is_variable(user))
            continue;
        note_user(paths, i, user->unit, user->type->unit);
        for (uint32_t nth = 0; nth < spv_operand_count(user); nth++)
            note_user(paths, i, user->unit, spv_nth_operand(module, user, nth)->unit);
    }
}

static bool is_owner(const struct spv_instruction *unit)
{
    return unit->opcode == OP_Function || spv_is_variable(unit);
}

static bool find_owners(struct spv_analysis *analysis)
{
    const struct spv_module *module = &analysis->module;
    if (analysis->owners)
        return true;
    dxf_indices roots = {0};
    for (uint32_t unit = 0; unit < module->units.count; unit++) {
        if (is_owner(spv_unit(module, unit)))
            DXF_APPEND(module->arena, roots, unit);
    }
    struct dxf_callgraph graph;
    if (dxf_callgraph_build(module->arena, module->units.count, &analysis->needs.references,
                            &graph))
        analysis->owners = dxf_callgraph_callers(module->arena, &graph, roots.at, roots.count);
    return analysis->owners != NULL;
}

const struct spv_instruction *dxf_spv_owner(struct spv_analysis *analysis,
                                            const struct spv_instruction *instruction)
{
    const struct spv_module *module = &analysis->module;
    uint32_t unit = instruction->unit;
    while (!is_owner(spv_unit(module, unit)) && find_owners(analysis) &&
           analysis->owners[unit] != DXF_NONE)
        unit = analysis->owners[unit];
    return spv_unit(module, unit);
}

static struct spv_paths *find_paths(const struct spv_analysis *analysis)
{
    const struct spv_module *module = &analysis->module;
    struct dxf_arena *arena = module->arena;
    uint32_t count = module->entries.count;
    struct spv_paths *paths = DXF_NEW(arena, struct spv_paths, 1);
    uint32_t *roots = DXF_NEW(arena, uint32_t, (size_t)count * 2);
    struct dxf_callgraph graph;
    if (!paths || !roots ||
        !dxf_callgraph_build(arena, module->units.count, &analysis->needs.references, &graph))
        return NULL;
    for (uint32_t i = 0; i < count; i++) {
        roots[i] = module->entries.at[i].function->unit;
        roots[count + i] = module->entries.at[i].instruction->unit;
    }
    paths->from_code = dxf_callgraph_callers(arena, &graph, roots, count);
    paths->from_interface = dxf_callgraph_callers(arena, &graph, roots + count, count);
    paths->first_users = DXF_NEW(arena, uint32_t, module->units.count);
    if (!paths->from_code || !paths->from_interface || !paths->first_users)
        return NULL;
    find_first_users(module, paths);
    return paths;
}

/* Fills the chain and the resource, and returns the instruction in a function that is at fault. */
static const struct spv_instruction *trace(struct spv_analysis *analysis,
                                           const struct spv_instruction *at_fault,
                                           struct dxf_cause *cause)
{
    const struct spv_module *module = &analysis->module;
    const struct spv_paths *paths = analysis->paths;
    bool in_code = paths->from_code[at_fault->unit] != DXF_NONE;
    const uint32_t *users = in_code ? paths->from_code : paths->from_interface;
    const struct spv_instruction *last =
        users[at_fault->unit] == DXF_NONE ? dxf_spv_owner(analysis, at_fault) : at_fault;
    dxf_indices units = dxf_callgraph_chain(module->arena, users, last->unit);
    const char **chain = DXF_NEW(module->arena, const char *, units.count);
    const struct spv_instruction *instruction = at_fault->traits & IN_FUNCTION ? at_fault : NULL;
    for (uint32_t i = 0; chain && i < units.count; i++) {
        const struct spv_instruction *unit = spv_unit(module, units.at[i]);
        if (unit->opcode == OP_EntryPoint)
            chain[cause->chain_length++] = dxf_spv_shortened(module, spv_string(unit, 3));
        else if (unit->opcode == OP_Function)
            chain[cause->chain_length++] = dxf_spv_display_name(module, unit);
        else if (spv_is_variable(unit))
            cause->resource = dxf_spv_display_name(module, unit);
        if (!instruction && unit->opcode != OP_Function && paths->first_users[units.at[i]])
            instruction = &module->instructions[paths->first_users[units.at[i]]];
    }
    cause->chain = chain;
    return instruction;
}

static bool same_text(const char *one, const char *other)
{
    return one && other ? strcmp(one, other) == 0 : one == other;
}

/* A struct and its member, say, may give one reason twice. */
static bool repeats(const struct dxf_cause *cause, const struct dxf_cause *previous)
{
    bool is_same = same_text(cause->what, previous->what) &&
                   same_text(cause->resource, previous->resource) &&
                   same_text(cause->file, previous->file) && cause->line == previous->line &&
                   cause->chain_length == previous->chain_length;
    for (size_t i = 0; is_same && i < cause->chain_length; i++)
        is_same = same_text(cause->chain[i], previous->chain[i]);
    return is_same;
}

static void add_cause(struct question *question, const struct spv_instruction *at_fault,
                      const char *what, bool is_possible)
{
    struct spv_analysis *analysis = question->analysis;
    struct dxf_arena *arena = analysis->module.arena;
    if (question->tried == DXF_MAX_CAUSES)
        return;
    question->tried++;
    struct dxf_cause cause = {question->requirement, what, .possible = is_possible};
    if (!analysis->reached[at_fault->unit])
        cause.what = dxf_text_format(arena, "%s, but only in dead code", what);
    const struct spv_instruction *instruction = trace(analysis, at_fault, &cause);
    cause.has_instruction = instruction != NULL;
    if (instruction && question->with_lines)
        dxf_spv_locate(analysis, instruction, true, &cause);
    uint32_t count = question->out->causes.count;
    if (count == question->first || !repeats(&cause, &question->out->causes.at[count - 1]))
        DXF_APPEND(arena, question->out->causes, cause);
}

static enum spv_tier tier_of(const struct spv_analysis *analysis, const struct spv_use *use)
{
    if (analysis->tiers[use->clause] == TIER_NONE)
        return TIER_NONE;
    if (!analysis->reached[analysis->module.instructions[use->instruction].unit])
        return TIER_DEAD;
    return analysis->needs.clauses.at[use->clause].strength == POSSIBLE ? TIER_POSSIBLE : TIER_LIVE;
}

/* False also where another item that the module keeps would do. */
static bool depends_on(const struct spv_analysis *analysis, const spv_item *members,
                       const struct spv_items *items)
{
    for (const spv_item *member = members; *member; member++) {
        if (spv_has(&analysis->settlement.kept, *member) && !spv_has(items, *member) &&
            !spv_is_missing(&analysis->module, *member))
            return false;
    }
    return dxf_spv_list_meets(members, items);
}

static bool has_alternatives(const struct spv_analysis *analysis, const struct spv_use *use)
{
    return analysis->needs.clauses.at[use->clause].members[1] != NO_ITEM;
}

/* Steps over the uses of one instruction, and returns the most telling for `items`, or NULL. */
static const struct spv_use *take_uses(const struct spv_analysis *analysis, uint32_t *next,
                                       const struct spv_items *items, enum spv_tier tier)
{
    const struct spv_needs *needs = &analysis->needs;
    const struct spv_use *best = NULL;
    uint32_t instruction = needs->uses.at[*next].instruction;
    for (; *next < needs->uses.count && needs->uses.at[*next].instruction == instruction; ++*next) {
        const struct spv_use *use = &needs->uses.at[*next];
        if (tier_of(analysis, use) == tier &&
            depends_on(analysis, needs->clauses.at[use->clause].members, items) &&
            (!best || (has_alternatives(analysis, best) && !has_alternatives(analysis, use))))
            best = use;
    }
    return best;
}

/* `items` are the one asked about and all that it enables. */
static void add_uses(struct question *question, const struct spv_items *items, enum spv_tier tier,
                     bool with_alternatives)
{
    const struct spv_analysis *analysis = question->analysis;
    const struct spv_module *module = &analysis->module;
    for (uint32_t next = 0;
         next < analysis->needs.uses.count && question->tried < DXF_MAX_CAUSES;) {
        const struct spv_use *use = take_uses(analysis, &next, items, tier);
        if (use && has_alternatives(analysis, use) == with_alternatives)
            add_cause(question, &module->instructions[use->instruction],
                      dxf_spv_use_text(module, use), tier == TIER_POSSIBLE);
    }
}

static spv_item highest_version(const struct spv_items *items)
{
    spv_item version = VERSION_1_6;
    while (version > VERSION_1_1 && !spv_has(items, version))
        version--;
    return version;
}

static void explain_item(struct question *question, spv_item item)
{
    const struct spv_analysis *analysis = question->analysis;
    const struct spv_settlement *settlement = &analysis->settlement;
    if (spv_is_version(item))
        item = highest_version(&settlement->kept);
    struct spv_items items = {0};
    spv_add(&items, item);
    /* Backwards, because a version enables an extension, and that a capability. */
    for (uint32_t i = settlement->demands.count; i-- > 0;) {
        const struct spv_demand *demand = &settlement->demands.at[i];
        if (demand->enabled && depends_on(analysis, demand->members, &items))
            spv_add(&items, demand->enabled);
    }
    for (enum spv_tier tier = TIER_LIVE; spv_has(&settlement->kept, item) && tier < TIER_NONE;
         tier++) {
        /* A finding quotes the first cause, so those that nothing else could meet lead. */
        add_uses(question, &items, tier, false);
        add_uses(question, &items, tier, true);
    }
    if (!question->tried && spv_has(&analysis->module.declared, item))
        add_cause(question, &analysis->module.instructions[0],
                  dxf_text_format(analysis->module.arena, "declares it, though it is %s",
                                  dxf_spv_verdict(analysis, settlement, item)),
                  false);
}

static void explain_variable(struct question *question)
{
    static const char *const states[] = {
        [UNREFERENCED] = "declares it and never refers to it",
        [REFERENCED] = "loads it and never uses the value",
        [LIVE] = "uses it",
    };
    const struct spv_analysis *analysis = question->analysis;
    for (uint32_t i = 0; i < analysis->variables.count; i++) {
        const struct spv_variable *variable = &analysis->variables.at[i];
        if (strcmp(variable->key, question->requirement) == 0)
            add_cause(question, variable->instruction, states[variable->state], false);
    }
}

void dxf_spv_why(void *state, const char *requirement, bool with_lines, struct dxf_cause_list *out)
{
    struct spv_analysis *analysis = state;
    if (!analysis->paths)
        analysis->paths = find_paths(analysis);
    if (!analysis->paths)
        return;
    uint32_t first = out->causes.count;
    struct question question = {analysis, requirement, with_lines, out, first};
    spv_item item = dxf_spv_item_named(requirement);
    if (item)
        explain_item(&question, item);
    else
        explain_variable(&question);

    bool has_instruction = false, has_line = false;
    for (uint32_t i = first; i < out->causes.count; i++) {
        has_instruction |= out->causes.at[i].has_instruction;
        has_line |= out->causes.at[i].file != NULL;
    }
    if (with_lines && has_instruction && !has_line)
        out->lines_hint = "the module has no lines here; compile it with -Zi (DXC) or -g (glslang)";
}
