#include "check/why.h"

#include "check/debug.h"
#include "report/requirements.h"

/* The module in which causes are looked for, which may be the copy with debug information. */
struct subject {
    struct dxf_dxil *dxil;
    const struct dxf_code *code;    /* NULL for a container with no code */
    const struct dxf_module *names; /* one that has the names of the resources */
    struct dxf_bytes bitcode;
    struct dxf_debug *debug; /* or NULL */
};

static const char *resource_text(const struct subject *subject, uint32_t index)
{
    static const char registers[DXF_CLASS_COUNT][2] = {[DXF_CLASS_SRV] = "t",
                                                       [DXF_CLASS_UAV] = "u",
                                                       [DXF_CLASS_CBUFFER] = "b",
                                                       [DXF_CLASS_SAMPLER] = "s"};
    const struct dxf_resource *resource = &subject->code->module->resources[index];
    const char *name = resource->name;
    if (!name[0] && subject->names->resource_count == subject->code->module->resource_count)
        name = subject->names->resources[index].name;
    struct dxf_arena *arena = subject->dxil->arena;
    const char *binding = resource->lower_bound == DXF_UNBOUNDED
                              ? "unbound"
                              : DXF_JOIN(arena, registers[resource->resource_class],
                                         dxf_text_number(arena, resource->lower_bound), ", space",
                                         dxf_text_number(arena, resource->space));
    return name[0] ? DXF_JOIN(arena, name, " (", binding, ")") : binding;
}

/* Functions that were inlined are still calls in the source, so they join the chain. */
static void add_chain(const struct subject *subject, const struct dxf_witness *witness,
                      uint32_t location, struct dxf_cause *cause)
{
    struct dxf_arena *arena = subject->dxil->arena;
    const struct dxf_ir *ir = subject->code->module->ir;
    size_t length = witness->chain.count;
    for (uint32_t at = location; at != DXF_NONE && ir->locations.at[at].inlined_at != DXF_NONE;
         at = ir->locations.at[at].inlined_at)
        length++;
    const char **chain = DXF_NEW(arena, const char *, length);
    if (!chain)
        return;
    for (uint32_t i = 0; i < witness->chain.count; i++) {
        uint32_t function = subject->code->functions[witness->chain.at[i]].index;
        chain[i] = dxf_display_name(arena, dxf_ir_string(ir, ir->functions.at[function].name));
    }
    for (size_t i = length; i > witness->chain.count;
         location = ir->locations.at[location].inlined_at)
        chain[--i] = dxf_ir_string(ir, ir->locations.at[location].function);
    cause->chain = chain;
    cause->chain_length = length;
}

static bool uses(const struct dxf_ir *ir, uint32_t user, uint32_t used)
{
    struct dxf_ir_span operands = ir->instructions.at[user].operands;
    for (uint32_t i = 0; i < operands.count; i++) {
        const struct dxf_ir_value *value = &ir->values.at[dxf_ir_part(ir, operands, i)];
        if (value->kind == DXF_VALUE_INSTRUCTION && value->index == used)
            return true;
    }
    return false;
}

static bool same_place(const struct dxf_ir *ir, uint32_t location, uint32_t other)
{
    return other != DXF_NONE && ir->locations.at[location].line == ir->locations.at[other].line &&
           ir->locations.at[location].column == ir->locations.at[other].column;
}

/* The first use stands in for an instruction with no line. So it does for the read of a parameter,
 * which DXC gives the line of whatever happens to come first in the function. */
static uint32_t location_of(const struct dxf_ir *ir, struct dxf_ir_span body,
                            const struct dxf_witness *witness)
{
    if (ir->instruction_locations.count == 0)
        return DXF_NONE;
    const uint32_t *locations = ir->instruction_locations.at;
    uint32_t at = witness->instruction;
    uint32_t borrowed = witness->reads_parameter ? locations[at] : DXF_NONE;
    for (uint32_t user = at + 1; user < body.first + body.count; user++) {
        if (dxf_ir_has_line(ir, at) && !same_place(ir, locations[at], borrowed))
            break;
        at = uses(ir, user, at) ? user : at;
    }
    return locations[dxf_ir_has_line(ir, at) ? at : witness->instruction];
}

static void add_position(const struct subject *subject, const struct dxf_witness *witness,
                         struct dxf_cause *cause)
{
    const struct dxf_ir *ir = subject->code->module->ir;
    uint32_t location = DXF_NONE;
    if (witness->instruction != DXF_NONE) {
        uint32_t function = witness->chain.at[witness->chain.count - 1];
        cause->has_instruction = true;
        cause->bitcode = subject->bitcode;
        cause->function_index = function;
        struct dxf_ir_span body =
            ir->functions.at[subject->code->functions[function].index].instructions;
        cause->instruction_index = witness->instruction - body.first;
        location = location_of(ir, body, witness);
    }
    add_chain(subject, witness, location, cause);
    if (location == DXF_NONE || ir->locations.at[location].line == 0)
        return;
    cause->file = dxf_ir_string(ir, ir->locations.at[location].file);
    cause->line = ir->locations.at[location].line;
    cause->column = ir->locations.at[location].column;
    cause->source_line = dxf_debug_source_line(subject->debug, cause->file, cause->line);
}

static struct dxf_cause in_words(const struct subject *subject, const struct dxf_witness *witness)
{
    struct dxf_arena *arena = subject->dxil->arena;
    struct dxf_cause cause = {
        .what = witness->detail ? DXF_JOIN(arena, witness->what, " (", witness->detail, ")")
                                : witness->what,
        .rule = witness->rule == DXF_RULE_NONE ? NULL : dxf_rule_at(witness->rule)->id,
        .possible = witness->possible,
    };
    if (witness->subobject)
        cause.resource = DXF_JOIN(arena, witness->subobject->name, " (",
                                  dxf_subobject_kind_name(witness->subobject->kind), ")");
    if (!subject->code)
        return cause;
    if (witness->resource != DXF_NONE)
        cause.resource = resource_text(subject, witness->resource);
    if (witness->chain.count)
        add_position(subject, witness, &cause);
    return cause;
}

static struct subject own_code(struct dxf_dxil *dxil)
{
    return (struct subject){dxil, dxil->has_code ? &dxil->code : NULL, &dxil->module,
                            dxil->program.bitcode, NULL};
}

static dxf_witnesses search(const struct subject *subject, struct dxf_set rules,
                            struct dxf_goal goal, enum dxf_extent extent, uint32_t root)
{
    struct dxf_dxil *dxil = subject->dxil;
    return dxf_find_causes(
        dxil->arena, &(struct dxf_search){subject->code, rules, goal, extent, root,
                                          dxil->subobjects.at, dxil->subobjects.count,
                                          subject->code == &dxil->code ? &dxil->evaluator : NULL});
}

const char *dxf_first_cause(struct dxf_dxil *dxil, struct dxf_set rules, struct dxf_goal goal,
                            enum dxf_extent extent, uint32_t root)
{
    struct subject subject = own_code(dxil);
    dxf_witnesses found = search(&subject, rules, goal, extent, root);
    if (found.count == 0)
        return NULL;
    struct dxf_cause cause = in_words(&subject, &found.at[0]);
    return dxf_cause_text(dxil->arena, &cause);
}

static struct dxf_goal goal_for(const struct dxf_dxil *dxil, const char *requirement)
{
    uint32_t model = DXF_TARGET_MODEL(dxil->needed.module.min_target);
    if (strcmp(requirement, DXF_NAME_SHADER_MODEL) == 0)
        return (struct dxf_goal){.model = model > DXF_LOWEST_MODEL ? model : 0};
    const struct dxf_feature_info *feature = dxf_feature_find(requirement);
    if (feature)
        return (struct dxf_goal){.features = DXF_BIT(dxf_feature_index(feature))};
    return (struct dxf_goal){
        .barred = strcmp(requirement, DXF_NAME_STAGES) == 0 ? DXF_ALL_STAGES : 0,
        .wave_size = strcmp(requirement, DXF_NAME_WAVE_SIZE) == 0,
    };
}

/* What the container says with no cause in the code; NULL if it does not say it. */
static const char *bare_declaration(const struct dxf_dxil *dxil, const char *requirement,
                                    struct dxf_goal goal)
{
    uint32_t model = dxil->findings->report.shader_model;
    char text[DXF_VALUE_TEXT_SIZE];
    if (strcmp(requirement, DXF_NAME_SHADER_MODEL) == 0 && model > goal.model)
        return dxf_text_format(dxil->arena, "was compiled for shader model %s",
                               dxf_value_text(DXF_KIND_SHADER_MODEL, model, text));
    if (dxil->has_code && dxil->code.options & goal.features)
        return dxf_text_format(dxil->arena, "was compiled with %s",
                               dxf_feature_find(requirement)->trigger);
    uint64_t bits = dxil->declared.bits;
    for (uint32_t i = 0; i < dxil->rdat.function_count; i++)
        bits |= dxil->rdat.functions[i].answer.bits;
    if (!(goal.features & (dxf_features_from_bits(bits) |
                           dxf_features_from_module_flags(dxil->declared.module_flags))))
        return NULL;
    return dxil->has_code ? "declares it, though nothing in the code calls for it"
                          : "declares it, and its code is not read";
}

void dxf_dxil_why(void *state, const char *requirement, bool in_full, struct dxf_cause_list *out)
{
    struct dxf_dxil *dxil = state;
    struct dxf_goal goal = goal_for(dxil, requirement);
    struct subject subject = own_code(dxil);
    enum dxf_extent extent = in_full ? DXF_ALL_CAUSES : DXF_FIRST_CAUSE;
    dxf_witnesses found = search(&subject, dxil->asked.rules, goal, extent, DXF_NONE);

    /* Debug information is large, so it is read only when there is something to point at. */
    struct dxf_debug *debug =
        found.count && in_full && dxil->has_code ? dxf_debug_read(dxil) : NULL;
    if (debug && debug->has_code) {
        struct subject with_debug = {dxil, &debug->code, &debug->module, debug->bitcode, debug};
        dxf_witnesses located = search(&with_debug, dxil->asked.rules, goal, extent, DXF_NONE);
        if (located.count) {
            subject = with_debug;
            found = located;
        }
    } else if (debug) {
        subject.names = &debug->module;
    }

    bool has_certain = false;
    bool lacks_lines = false;
    for (uint32_t i = 0; i < found.count; i++) {
        struct dxf_cause cause = in_words(&subject, &found.at[i]);
        cause.requirement = requirement;
        has_certain |= !cause.possible;
        lacks_lines |= cause.has_instruction && !cause.file;
        DXF_APPEND(dxil->arena, out->causes, cause);
    }
    if (debug && lacks_lines)
        out->lines_hint = debug->hint;
    const char *bare =
        has_certain && !(goal.model && in_full) ? NULL : bare_declaration(dxil, requirement, goal);
    if (bare)
        DXF_APPEND(dxil->arena, out->causes,
                   (struct dxf_cause){.requirement = requirement, .what = bare});
}
