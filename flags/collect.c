#include "flags/collect.h"

#include "base/error.h"
#include "flags/operands.h"
#include "flags/uav_slots.h"

struct collector {
    struct dxf_arena *arena;
    struct dxf_code *code;
    dxf_calls live_calls;
    struct dxf_uav_slots *slots; /* per function; NULL if even the whole module has few */
    bool *live_blocks;
    uint32_t *block_scratch;
};

/* The scan of one function. */
struct body {
    uint32_t function;
    struct dxf_summary all, live;
    enum dxf_form last_clamped_form;
};

static void record(struct collector *collector, struct body *body, bool is_live,
                   const struct dxf_observation *seen)
{
    struct dxf_code *code = collector->code;
    dxf_summary_merge(&body->all, &seen->summary);
    if (is_live)
        dxf_summary_merge(&body->live, &seen->summary);
    if (seen->opcode && (seen->opcode->form == DXF_FORM_CLAMPED_SAMPLE ||
                         seen->opcode->form == DXF_FORM_GRADIENT_COMPARISON))
        body->last_clamped_form = (enum dxf_form)seen->opcode->form;

    if (seen->callee != DXF_NONE && code->function_of[seen->callee] != DXF_NONE) {
        struct dxf_call call = {body->function, code->function_of[seen->callee]};
        DXF_APPEND(collector->arena, code->calls, call);
        if (is_live)
            DXF_APPEND(collector->arena, collector->live_calls, call);
    }
    if (seen->marks_uav)
        code->atomic64_marks[seen->used_uav] = true;
    if (seen->used_uav != DXF_NONE && collector->slots && is_live)
        dxf_uav_slots_add(&collector->slots[body->function], seen->used_uav,
                          code->module->resources[seen->used_uav].range_size);
}

static void scan_block(struct collector *collector, struct body *body, struct dxf_ir_span block,
                       bool is_live)
{
    struct dxf_code *code = collector->code;
    const struct dxf_ir *ir = code->module->ir;
    for (uint32_t i = 0; i < block.count; i++) {
        const struct dxf_ir_instruction *instruction = &ir->instructions.at[block.first + i];
        struct dxf_observation seen;
        if (!dxf_scan(&code->scanner, instruction, &seen))
            continue;
        record(collector, body, is_live, &seen);
        if (seen.is_operation && !seen.opcode && !code->has_unknown_opcode) {
            code->has_unknown_opcode = true;
            code->unknown_opcode = UINT64_MAX;
            dxf_integer(ir, dxf_argument(ir, instruction, 0), &code->unknown_opcode);
        }
    }
}

static void scan_function(struct collector *collector, uint32_t index)
{
    const struct dxf_ir *ir = collector->code->module->ir;
    struct dxf_function *function = &collector->code->functions[index];
    const struct dxf_ir_function *source = &ir->functions.at[function->index];
    struct body body = {.function = index};
    if (function->entry)
        body.all = dxf_entry_facts(function->entry);
    dxf_note(&body.all, DXF_FACT_NONE);
    body.live = body.all;

    dxf_find_live_blocks(ir, source, collector->live_blocks, collector->block_scratch);
    for (uint32_t block = 0; block < source->blocks.count; block++)
        scan_block(collector, &body, ir->blocks.at[source->blocks.first + block].instructions,
                   collector->live_blocks[block]);

    /* DXC's CollectShaderFlags assigns this flag at each such sample, where it should add to it. */
    if (body.last_clamped_form == DXF_FORM_GRADIENT_COMPARISON) {
        dxf_note(&body.all, DXF_FACT_SAMPLE_CMP_GRADIENT_LAST);
        dxf_note_if(&body.live, dxf_set_has(body.live.facts, DXF_FACT_SAMPLE_CMP_GRADIENT),
                    DXF_FACT_SAMPLE_CMP_GRADIENT_LAST);
    }
    for (size_t reach = 0; reach < DXF_REACH_COUNT; reach++)
        function->summaries[reach] = reach == DXF_REACH_LIVE ? body.live : body.all;
    collector->code->all_facts = dxf_set_union(collector->code->all_facts, body.all.facts);
}

static void list_functions(struct dxf_code *code)
{
    const struct dxf_module *module = code->module;
    for (uint32_t i = 0; i < module->ir->functions.count; i++) {
        const struct dxf_ir_function *source = &module->ir->functions.at[i];
        code->function_of[i] = source->blocks.count ? code->function_count++ : DXF_NONE;
        if (!source->blocks.count)
            continue;
        const struct dxf_entry *entry = dxf_module_entry(module, i);
        code->functions[code->function_of[i]] = (struct dxf_function){
            .index = i,
            .stage = entry ? entry->stage : DXF_STAGE_LIBRARY,
            .entry = entry,
            .is_root = entry || (module->stage == DXF_STAGE_LIBRARY && source->is_external),
        };
    }
}

/* A library's static initializers are internal, and run by being listed in llvm.global_ctors. */
static void root_initializers(struct dxf_code *code)
{
    const struct dxf_ir *ir = code->module->ir;
    for (uint32_t i = 0; i < ir->globals.count; i++) {
        const struct dxf_ir_global *global = &ir->globals.at[i];
        if (global->initializer == DXF_NONE ||
            ir->values.at[global->initializer].kind != DXF_VALUE_AGGREGATE ||
            strcmp(dxf_ir_string(ir, global->name), "llvm.global_ctors") != 0)
            continue;
        struct dxf_ir_span rows = ir->values.at[global->initializer].parts;
        for (uint32_t j = 0; j < rows.count; j++) {
            const struct dxf_ir_value *row = &ir->values.at[dxf_ir_part(ir, rows, j)];
            if (row->kind != DXF_VALUE_AGGREGATE || row->parts.count < 2)
                continue;
            const struct dxf_ir_value *function = &ir->values.at[dxf_ir_part(ir, row->parts, 1)];
            if (function->kind == DXF_VALUE_FUNCTION &&
                code->function_of[function->index] != DXF_NONE)
                code->functions[code->function_of[function->index]].is_root = true;
        }
        return;
    }
}

static void merge_summary(void *into, const void *from)
{
    dxf_summary_merge(into, from);
}

/* Leaves in code->graph the graph of `calls`, with the patch-constant edges if `reach` has them. */
static bool propagate(struct collector *collector, dxf_calls calls, enum dxf_reach reach)
{
    struct dxf_code *code = collector->code;
    for (uint32_t i = 0; reach != DXF_REACH_CALLEES && i < code->function_count; i++) {
        const struct dxf_entry *entry = code->functions[i].entry;
        if (entry && entry->patch_constant_function != DXF_NONE)
            DXF_APPEND(collector->arena, calls,
                       (struct dxf_call){i, code->function_of[entry->patch_constant_function]});
    }
    if (calls.count == 0 && reach != DXF_REACH_LIVE)
        return true;
    if (!dxf_callgraph_build(collector->arena, code->function_count, &calls, &code->graph))
        return false;
    if (code->function_count)
        dxf_callgraph_propagate(&code->graph, &code->functions[0].summaries[reach],
                                sizeof *code->functions, merge_summary);
    return true;
}

static void mark_live_functions(struct dxf_arena *arena, struct dxf_code *code)
{
    dxf_indices roots = {0};
    for (uint32_t i = 0; i < code->function_count; i++) {
        if (code->functions[i].is_root)
            DXF_APPEND(arena, roots, i);
    }
    const uint32_t *callers = dxf_callgraph_callers(arena, &code->graph, roots.at, roots.count);
    for (uint32_t i = 0; callers && i < code->function_count; i++)
        code->functions[i].is_live = callers[i] != DXF_NONE;
}

static void count_uav_slots(struct collector *collector)
{
    struct dxf_code *code = collector->code;
    dxf_callgraph_propagate(&code->graph, collector->slots, sizeof *collector->slots,
                            dxf_uav_slots_merge);
    for (uint32_t i = 0; i < code->function_count; i++) {
        for (size_t reach = 0; reach < DXF_REACH_COUNT; reach++)
            dxf_note_if(&code->functions[i].summaries[reach], collector->slots[i].many,
                        DXF_FACT_MANY_UAVS_USED);
    }
    dxf_set_add(&code->all_facts, DXF_FACT_MANY_UAVS_USED);
}

static void collect_declarations(struct dxf_code *code, const struct dxf_subobject *subobjects,
                                 uint32_t subobject_count)
{
    struct dxf_table_tally tally = {0};
    for (uint32_t i = 0; i < code->module->resource_count; i++)
        dxf_tally_resource(code->module, &code->module->resources[i], &tally);
    code->tables = tally.tables;
    code->shared = tally.shared;
    for (uint32_t i = 0; i < subobject_count; i++) {
        struct dxf_summary shared = dxf_subobject_shared_facts(&subobjects[i]);
        dxf_summary_merge(&code->shared, &shared);
    }
    code->all_facts = dxf_set_union(code->tables.facts, code->shared.facts);
    code->options = dxf_module_options(code->module);
}

bool dxf_collect(struct dxf_arena *arena, const struct dxf_module *module,
                 const struct dxf_subobject *subobjects, uint32_t subobject_count,
                 struct dxf_code *code, struct dxf_error *error)
{
    const struct dxf_ir *ir = module->ir;
    *code = (struct dxf_code){
        .module = module,
        .functions = dxf_arena_uninitialized(arena, ir->functions.count, sizeof *code->functions),
        .function_of = DXF_NEW(arena, uint32_t, ir->functions.count),
        .atomic64_marks = DXF_NEW(arena, bool, module->resource_count),
    };
    struct collector collector = {
        .arena = arena,
        .code = code,
        .live_blocks = DXF_NEW(arena, bool, ir->blocks.count),
        .block_scratch = DXF_NEW(arena, uint32_t, ir->blocks.count),
    };
    if (!dxf_scanner_init(arena, module, &code->scanner))
        return DXF_NO_MEMORY(error);
    collect_declarations(code, subobjects, subobject_count);
    list_functions(code);
    root_initializers(code);
    if (dxf_set_has(code->tables.facts, DXF_FACT_MANY_UAV_SLOTS))
        collector.slots = DXF_NEW(arena, struct dxf_uav_slots, code->function_count);

    for (uint32_t i = 0; i < code->function_count; i++)
        scan_function(&collector, i);
    if (code->scanner.needed_a_lost_type)
        return DXF_DAMAGED(error, "the code loads from a UAV whose element type is not known; "
                                  "a libLLVM with opaque pointers loses it");

    if (!propagate(&collector, code->calls, DXF_REACH_CALLEES) ||
        !propagate(&collector, code->calls, DXF_REACH_PATCH_CONSTANT) ||
        !propagate(&collector, collector.live_calls, DXF_REACH_LIVE))
        return DXF_NO_MEMORY(error);
    mark_live_functions(arena, code);
    if (collector.slots)
        count_uav_slots(&collector);
    return !arena->failed || DXF_NO_MEMORY(error);
}
