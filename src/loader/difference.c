/* Compares two readings of one module. Each reader numbers types, values and nodes in its own way,
 * so they are compared by structure, from a work list.
 *
 * libLLVM changes a few things as it reads, and no answer depends on them: it renames, moves or
 * drops llvm.* declarations and rewrites the arguments of calls to them, it may drop debug
 * information, and it folds constant casts and offsets of pointers. */
#include "base/map.h"
#include "base/text.h"
#include "loader/loader.h"

enum subject {
    TYPE,
    VALUE,
    NODE
};

struct pair {
    uint32_t subject, stream, reference;
};

struct comparison {
    struct dxf_arena *arena;
    const struct dxf_ir *stream, *reference;
    uint32_t *function_in_reference;
    struct dxf_map seen;
    DXF_VECTOR(struct pair) pending;
};

enum {
    MAX_FOLDED_DEPTH = 16
};

static bool same_string(const struct comparison *comparison, uint32_t stream, uint32_t reference)
{
    return strcmp(dxf_ir_string(comparison->stream, stream),
                  dxf_ir_string(comparison->reference, reference)) == 0;
}

static bool is_llvm_name(const struct dxf_ir *ir, uint32_t name)
{
    return dxf_text_starts_with(dxf_ir_string(ir, name), "llvm.");
}

static bool is_intrinsic(const struct dxf_ir *ir, uint32_t function)
{
    return !ir->functions.at[function].blocks.count &&
           is_llvm_name(ir, ir->functions.at[function].name);
}

/* Puts a pair on the list, once. False if only one of the two is DXF_NONE. */
static bool expect(struct comparison *comparison, enum subject subject, uint32_t stream,
                   uint32_t reference)
{
    if (stream == DXF_NONE || reference == DXF_NONE)
        return stream == reference;
    struct pair pair = {subject, stream, reference};
    uint32_t count = comparison->seen.count;
    dxf_map_intern(comparison->arena, &comparison->seen, &pair, sizeof pair, count);
    if (comparison->seen.count != count)
        DXF_APPEND(comparison->arena, comparison->pending, pair);
    return true;
}

static bool expect_all(struct comparison *comparison, enum subject subject,
                       struct dxf_ir_span stream, struct dxf_ir_span reference)
{
    bool same = stream.count == reference.count;
    for (uint32_t i = 0; same && i < stream.count; i++)
        same = expect(comparison, subject, dxf_ir_part(comparison->stream, stream, i),
                      dxf_ir_part(comparison->reference, reference, i));
    return same;
}

static bool same_numbers(const struct comparison *comparison, struct dxf_ir_span stream,
                         struct dxf_ir_span reference)
{
    bool same = stream.count == reference.count;
    for (uint32_t i = 0; same && i < stream.count; i++)
        same = dxf_ir_part(comparison->stream, stream, i) ==
               dxf_ir_part(comparison->reference, reference, i);
    return same;
}

static bool same_type(struct comparison *comparison, struct pair pair)
{
    const struct dxf_ir_type *a = &comparison->stream->types.at[pair.stream];
    const struct dxf_ir_type *b = &comparison->reference->types.at[pair.reference];
    bool pointee_lost = b->kind == DXF_TYPE_POINTER && !b->parts.count;
    return a->kind == b->kind && a->size == b->size && a->packed == b->packed &&
           same_string(comparison, a->name, b->name) &&
           (pointee_lost || expect_all(comparison, TYPE, a->parts, b->parts));
}

/* The constant under casts and offsets. */
static const struct dxf_ir_value *base_of(const struct dxf_ir *ir, const struct dxf_ir_value *value)
{
    for (int depth = 0;
         depth < MAX_FOLDED_DEPTH && value->kind == DXF_VALUE_EXPRESSION &&
         (value->opcode == DXF_IR_POINTER_CAST || value->opcode == DXF_IR_GET_ELEMENT_PTR);
         depth++)
        value = &ir->values.at[dxf_ir_part(ir, value->parts, 0)];
    return value;
}

/* Whether both are the same operation straight on their base, so that nothing was folded. */
static bool same_shape(const struct comparison *comparison, const struct dxf_ir_value *a,
                       const struct dxf_ir_value *b)
{
    const struct dxf_ir *stream = comparison->stream, *reference = comparison->reference;
    return a->kind == DXF_VALUE_EXPRESSION && b->kind == a->kind && a->opcode == b->opcode &&
           a->parts.count == b->parts.count &&
           base_of(stream, a) == &stream->values.at[dxf_ir_part(stream, a->parts, 0)] &&
           base_of(reference, b) == &reference->values.at[dxf_ir_part(reference, b->parts, 0)];
}

static bool same_value(struct comparison *comparison, struct pair pair)
{
    const struct dxf_ir_value *a = &comparison->stream->values.at[pair.stream];
    const struct dxf_ir_value *b = &comparison->reference->values.at[pair.reference];
    expect(comparison, TYPE, a->type, b->type);
    if (!same_shape(comparison, a, b)) {
        a = base_of(comparison->stream, a);
        b = base_of(comparison->reference, b);
    }
    if (a->kind != b->kind)
        return false;
    switch (a->kind) {
    case DXF_VALUE_ARGUMENT:
    case DXF_VALUE_INSTRUCTION:
    case DXF_VALUE_GLOBAL:
        return a->index == b->index;
    case DXF_VALUE_FUNCTION:
        return is_intrinsic(comparison->stream, a->index)
                   ? is_intrinsic(comparison->reference, b->index)
                   : comparison->function_in_reference[a->index] == b->index;
    case DXF_VALUE_INTEGER:
    case DXF_VALUE_FLOAT:
        return a->bits == b->bits;
    case DXF_VALUE_DATA:
        return same_numbers(comparison, a->parts, b->parts);
    case DXF_VALUE_AGGREGATE:
    case DXF_VALUE_EXPRESSION:
        return a->opcode == b->opcode && expect_all(comparison, VALUE, a->parts, b->parts);
    default:
        return true;
    }
}

static bool same_node(struct comparison *comparison, struct pair pair)
{
    const struct dxf_ir_node *a = &comparison->stream->nodes.at[pair.stream];
    const struct dxf_ir_node *b = &comparison->reference->nodes.at[pair.reference];
    if (a->kind != b->kind)
        return false;
    switch (a->kind) {
    case DXF_NODE_STRING:
        return a->parts.count == b->parts.count &&
               memcmp(dxf_ir_string(comparison->stream, a->parts.first),
                      dxf_ir_string(comparison->reference, b->parts.first), a->parts.count) == 0;
    case DXF_NODE_VALUE:
        return expect(comparison, VALUE, a->parts.first, b->parts.first);
    case DXF_NODE_TUPLE:
        return expect_all(comparison, NODE, a->parts, b->parts);
    default:
        return true;
    }
}

/* Works off the list. Returns what differs, or NULL. */
static const char *settle(struct comparison *comparison)
{
    while (comparison->pending.count) {
        struct pair pair = comparison->pending.at[--comparison->pending.count];
        if (pair.subject == TYPE && !same_type(comparison, pair))
            return "a type";
        if (pair.subject == VALUE && !same_value(comparison, pair))
            return "a value";
        if (pair.subject == NODE && !same_node(comparison, pair))
            return "a node";
    }
    return NULL;
}

static uint32_t intrinsic_called(const struct dxf_ir *ir, const struct dxf_ir_instruction *call)
{
    if (call->opcode != DXF_IR_CALL)
        return DXF_NONE;
    const struct dxf_ir_value *callee =
        &ir->values.at[dxf_ir_part(ir, call->operands, call->operands.count - 1)];
    return callee->kind == DXF_VALUE_FUNCTION && is_intrinsic(ir, callee->index) ? callee->index
                                                                                 : DXF_NONE;
}

static const char *instruction_difference(struct comparison *comparison, uint32_t index)
{
    const struct dxf_ir_instruction *a = &comparison->stream->instructions.at[index];
    const struct dxf_ir_instruction *b = &comparison->reference->instructions.at[index];
    if (a->opcode != b->opcode)
        return "the opcode";
    if (!expect(comparison, TYPE, a->type, b->type))
        return "the result";
    bool upgraded = intrinsic_called(comparison->stream, a) != DXF_NONE &&
                    intrinsic_called(comparison->reference, b) != DXF_NONE;
    if (!upgraded && !expect_all(comparison, VALUE, a->operands, b->operands))
        return "the number of operands";
    return settle(comparison);
}

static bool same_span(struct dxf_ir_span a, struct dxf_ir_span b)
{
    return a.first == b.first && a.count == b.count;
}

static const char *body_difference(struct comparison *comparison, uint32_t index)
{
    const struct dxf_ir_function *a = &comparison->stream->functions.at[index];
    const struct dxf_ir_function *b =
        &comparison->reference->functions.at[comparison->function_in_reference[index]];
    const char *name = dxf_ir_string(comparison->stream, a->name);
    if (!same_span(a->instructions, b->instructions) || !same_span(a->blocks, b->blocks))
        return dxf_text_format(
            comparison->arena, "%s has %u instructions in %u blocks, against %u in %u", name,
            a->instructions.count, a->blocks.count, b->instructions.count, b->blocks.count);
    for (uint32_t i = 0; i < a->blocks.count; i++) {
        const struct dxf_ir_block *x = &comparison->stream->blocks.at[a->blocks.first + i];
        const struct dxf_ir_block *y = &comparison->reference->blocks.at[a->blocks.first + i];
        if (!same_span(x->instructions, y->instructions) ||
            !same_numbers(comparison, x->successors, y->successors))
            return dxf_text_format(comparison->arena, "block %u of %s differs", i, name);
    }
    for (uint32_t i = 0; i < a->instructions.count; i++) {
        const char *what = instruction_difference(comparison, a->instructions.first + i);
        if (what)
            return dxf_text_format(comparison->arena, "%s differs in instruction %u of %s", what, i,
                                   name);
    }
    return NULL;
}

static uint32_t skip_intrinsics(const struct dxf_ir *ir, uint32_t function)
{
    while (function < ir->functions.count && is_intrinsic(ir, function))
        function++;
    return function;
}

static const char *function_difference(struct comparison *comparison)
{
    const struct dxf_ir *stream = comparison->stream, *reference = comparison->reference;
    uint32_t a = skip_intrinsics(stream, 0), b = skip_intrinsics(reference, 0);
    for (; a < stream->functions.count && b < reference->functions.count;
         a = skip_intrinsics(stream, a + 1), b = skip_intrinsics(reference, b + 1)) {
        const struct dxf_ir_function *x = &stream->functions.at[a],
                                     *y = &reference->functions.at[b];
        if (!same_string(comparison, x->name, y->name) || x->is_external != y->is_external ||
            !x->blocks.count != !y->blocks.count)
            return dxf_text_format(comparison->arena, "the name or linkage of function %s differs",
                                   dxf_ir_string(stream, x->name));
        comparison->function_in_reference[a] = b;
    }
    if (a < stream->functions.count || b < reference->functions.count)
        return "the number of functions differs";
    const char *difference = NULL;
    for (uint32_t i = 0; !difference && i < stream->functions.count; i++) {
        if (stream->functions.at[i].blocks.count)
            difference = body_difference(comparison, i);
    }
    return difference;
}

static const char *global_difference(struct comparison *comparison)
{
    if (comparison->stream->globals.count != comparison->reference->globals.count)
        return "the number of globals differs";
    for (uint32_t i = 0; i < comparison->stream->globals.count; i++) {
        const struct dxf_ir_global *a = &comparison->stream->globals.at[i];
        const struct dxf_ir_global *b = &comparison->reference->globals.at[i];
        if (!same_string(comparison, a->name, b->name) || a->address_space != b->address_space ||
            !expect(comparison, TYPE, a->value_type, b->value_type) ||
            !expect(comparison, VALUE, a->initializer, b->initializer) || settle(comparison))
            return dxf_text_format(comparison->arena, "global %s differs",
                                   dxf_ir_string(comparison->stream, a->name));
    }
    return NULL;
}

/* Of LLVM's own names only the producer's is read. */
static uint32_t skip_llvm_names(const struct dxf_ir *ir, uint32_t index)
{
    while (index < ir->named_nodes.count && is_llvm_name(ir, ir->named_nodes.at[index].name) &&
           strcmp(dxf_ir_string(ir, ir->named_nodes.at[index].name), "llvm.ident") != 0)
        index++;
    return index;
}

static const char *metadata_difference(struct comparison *comparison)
{
    const struct dxf_ir *stream = comparison->stream, *reference = comparison->reference;
    uint32_t a = skip_llvm_names(stream, 0), b = skip_llvm_names(reference, 0);
    for (; a < stream->named_nodes.count && b < reference->named_nodes.count;
         a = skip_llvm_names(stream, a + 1), b = skip_llvm_names(reference, b + 1)) {
        const struct dxf_ir_named_node *x = &stream->named_nodes.at[a];
        const struct dxf_ir_named_node *y = &reference->named_nodes.at[b];
        bool same = same_string(comparison, x->name, y->name) &&
                    expect_all(comparison, NODE, x->nodes, y->nodes);
        const char *what = same ? settle(comparison) : "the name or length";
        if (what)
            return dxf_text_format(comparison->arena, "%s differs in metadata %s", what,
                                   dxf_ir_string(stream, x->name));
    }
    if (a < stream->named_nodes.count || b < reference->named_nodes.count)
        return "the number of named metadata nodes differs";
    return NULL;
}

const char *dxf_ir_difference(struct dxf_arena *arena, const struct dxf_ir *stream,
                              const struct dxf_ir *reference)
{
    struct comparison comparison = {arena, stream, reference,
                                    DXF_NEW(arena, uint32_t, stream->functions.count)};
    if (!comparison.function_in_reference)
        return "memory ran out";
    if (!same_string(&comparison, stream->data_layout, reference->data_layout))
        return "the data layout differs";
    const char *difference = function_difference(&comparison);
    if (!difference)
        difference = global_difference(&comparison);
    return difference ? difference : metadata_difference(&comparison);
}
