#include "ir/validate.h"

struct validator {
    const struct dxf_ir *ir;
    uint32_t unclaimed; /* references that no span has used; overlap would cost quadratic time */
    uint32_t *user_of;  /* per argument value: one more than the function that uses it */
    uint32_t blocks_seen, instructions_seen;
};

/* These two trust that a span lies within its array. */
static bool all_below(const struct dxf_ir *ir, struct dxf_ir_span span, uint32_t limit)
{
    for (uint32_t i = 0; i < span.count; i++) {
        if (ir->references.at[span.first + i] >= limit)
            return false;
    }
    return true;
}

static bool node_is_valid(const struct dxf_ir *ir, const struct dxf_ir_node *node)
{
    if (node->kind == DXF_NODE_VALUE)
        return dxf_ir_is_constant(ir, node->parts.first);
    if (node->kind != DXF_NODE_TUPLE)
        return node->kind < DXF_NODE_TUPLE;
    uint32_t highest = 0;
    for (uint32_t i = 0; i < node->parts.count; i++) /* DXF_NONE wraps to zero */
        highest = DXF_MAX(highest, ir->references.at[node->parts.first + i] + 1);
    return highest <= ir->nodes.count;
}

static const struct {
    uint8_t fewest;
    bool or_more;
} operand_counts[] = {
    [DXF_IR_OTHER] = {0, true},
    [DXF_IR_CALL] = {1, true},
    [DXF_IR_PHI] = {0, true},
    [DXF_IR_SELECT] = {3},
    [DXF_IR_ALLOCA] = {1},
    [DXF_IR_LOAD] = {1},
    [DXF_IR_STORE] = {2},
    [DXF_IR_GET_ELEMENT_PTR] = {1, true},
    [DXF_IR_POINTER_CAST] = {1},
    [DXF_IR_INT_FLOAT_CAST] = {1},
    [DXF_IR_FDIV] = {2},
    [DXF_IR_AND] = {2},
    [DXF_IR_OR] = {2},
    [DXF_IR_COMPUTE] = {1, true},
    [DXF_IR_ATOMIC] = {2, true},
    [DXF_IR_EXTRACT_ELEMENT] = {2},
    [DXF_IR_INSERT_ELEMENT] = {3},
    [DXF_IR_SHUFFLE] = {3},
    [DXF_IR_EXTRACT_VALUE] = {1},
    [DXF_IR_RETURN] = {0, true},
};

static bool has_operands(uint8_t opcode, uint32_t count)
{
    return opcode < DXF_COUNT(operand_counts) &&
           (count == operand_counts[opcode].fewest ||
            (count > operand_counts[opcode].fewest && operand_counts[opcode].or_more));
}

static bool within(struct dxf_ir_span span, uint32_t count)
{
    return span.first <= count && span.count <= count - span.first;
}

static bool claim(struct validator *validator, struct dxf_ir_span span)
{
    if (!within(span, validator->ir->references.count) || span.count > validator->unclaimed)
        return false;
    validator->unclaimed -= span.count;
    return true;
}

/* Loading a bool that holds another number is undefined. */
static bool is_bool(const bool *flag)
{
    return *(const unsigned char *)flag <= 1;
}

static bool check_type(struct validator *validator, uint32_t index)
{
    const struct dxf_ir *ir = validator->ir;
    const struct dxf_ir_type *type = &ir->types.at[index];
    if (type->name >= ir->strings.count || !is_bool(&type->packed) ||
        !claim(validator, type->parts) ||
        !all_below(ir, type->parts, type->kind == DXF_TYPE_POINTER ? ir->types.count : index))
        return false;
    switch (type->kind) {
    case DXF_TYPE_POINTER:
        return type->parts.count <= 1;
    case DXF_TYPE_ARRAY:
    case DXF_TYPE_VECTOR:
        return type->parts.count == 1;
    case DXF_TYPE_STRUCT:
        return true;
    case DXF_TYPE_FUNCTION:
        return type->parts.count >= 1;
    default:
        return type->kind < DXF_TYPE_POINTER && type->parts.count == 0;
    }
}

static bool check_value(struct validator *validator, uint32_t index)
{
    const struct dxf_ir *ir = validator->ir;
    const struct dxf_ir_value *value = &ir->values.at[index];
    if (value->type >= ir->types.count)
        return false;
    switch (value->kind) {
    case DXF_VALUE_INSTRUCTION:
        return value->index < ir->instructions.count;
    case DXF_VALUE_FUNCTION:
        return value->index < ir->functions.count;
    case DXF_VALUE_GLOBAL:
        return value->index < ir->globals.count;
    case DXF_VALUE_DATA:
        return claim(validator, value->parts);
    case DXF_VALUE_AGGREGATE:
    case DXF_VALUE_EXPRESSION:
        if (!claim(validator, value->parts))
            return false;
        for (uint32_t i = 0; i < value->parts.count; i++) {
            if (!dxf_ir_is_constant(ir, dxf_ir_part(ir, value->parts, i)))
                return false;
        }
        return value->kind == DXF_VALUE_AGGREGATE ||
               has_operands(value->opcode, value->parts.count);
    default:
        return value->kind <= DXF_VALUE_OTHER_CONSTANT;
    }
}

static bool check_operand(struct validator *validator, uint32_t function, uint32_t operand)
{
    const struct dxf_ir *ir = validator->ir;
    if (operand >= ir->values.count)
        return false;
    const struct dxf_ir_value *value = &ir->values.at[operand];
    struct dxf_ir_span own = ir->functions.at[function].instructions;
    if (value->kind == DXF_VALUE_INSTRUCTION)
        return value->index - own.first < own.count;
    if (value->kind != DXF_VALUE_ARGUMENT)
        return true;
    if (!validator->user_of[operand])
        validator->user_of[operand] = function + 1;
    return validator->user_of[operand] == function + 1;
}

static bool check_instruction(struct validator *validator, uint32_t function,
                              const struct dxf_ir_instruction *instruction)
{
    const struct dxf_ir *ir = validator->ir;
    if ((instruction->type >= ir->types.count && instruction->type != DXF_NONE) ||
        !has_operands(instruction->opcode, instruction->operands.count) ||
        !claim(validator, instruction->operands))
        return false;
    bool may_lack_result =
        instruction->opcode == DXF_IR_OTHER || instruction->opcode == DXF_IR_CALL ||
        instruction->opcode == DXF_IR_STORE || instruction->opcode == DXF_IR_RETURN;
    for (uint32_t i = 0; i < instruction->operands.count; i++) {
        if (!check_operand(validator, function, dxf_ir_part(ir, instruction->operands, i)))
            return false;
    }
    return may_lack_result || instruction->type != DXF_NONE;
}

/* Bodies follow each other in `blocks` and in `instructions`, with no gaps. */
static bool check_function(struct validator *validator, uint32_t index)
{
    const struct dxf_ir *ir = validator->ir;
    const struct dxf_ir_function *function = &ir->functions.at[index];
    if (function->name >= ir->strings.count || !is_bool(&function->is_external) ||
        !within(function->blocks, ir->blocks.count) ||
        !within(function->instructions, ir->instructions.count))
        return false;
    if (!function->blocks.count)
        return !function->instructions.count;
    if (function->blocks.first != validator->blocks_seen ||
        function->instructions.first != validator->instructions_seen)
        return false;
    for (uint32_t i = 0; i < function->blocks.count; i++) {
        const struct dxf_ir_block *block = &ir->blocks.at[validator->blocks_seen++];
        if (block->instructions.first != validator->instructions_seen ||
            !block->instructions.count || !within(block->instructions, ir->instructions.count) ||
            !claim(validator, block->successors) ||
            !all_below(ir, block->successors, function->blocks.count))
            return false;
        for (uint32_t j = 0; j < block->instructions.count; j++) {
            if (!check_instruction(validator, index,
                                   &ir->instructions.at[validator->instructions_seen++]))
                return false;
        }
    }
    return validator->instructions_seen - function->instructions.first ==
           function->instructions.count;
}

static bool check_global(struct validator *validator, uint32_t index)
{
    const struct dxf_ir *ir = validator->ir;
    const struct dxf_ir_global *global = &ir->globals.at[index];
    return global->name < ir->strings.count && global->value_type < ir->types.count &&
           (global->initializer == DXF_NONE || dxf_ir_is_constant(ir, global->initializer));
}

static bool check_node(struct validator *validator, uint32_t index)
{
    const struct dxf_ir *ir = validator->ir;
    const struct dxf_ir_node *node = &ir->nodes.at[index];
    if (node->kind == DXF_NODE_STRING)
        return within(node->parts, ir->strings.count - 1) &&
               !ir->strings.at[node->parts.first + node->parts.count];
    return (node->kind != DXF_NODE_TUPLE || claim(validator, node->parts)) &&
           node_is_valid(ir, node);
}

static bool check_named_node(struct validator *validator, uint32_t index)
{
    const struct dxf_ir *ir = validator->ir;
    const struct dxf_ir_named_node *named = &ir->named_nodes.at[index];
    return named->name < ir->strings.count && claim(validator, named->nodes) &&
           all_below(ir, named->nodes, ir->nodes.count);
}

static bool check_location(struct validator *validator, uint32_t index)
{
    const struct dxf_ir *ir = validator->ir;
    const struct dxf_ir_location *location = &ir->locations.at[index];
    return location->file < ir->strings.count && location->function < ir->strings.count &&
           (location->inlined_at == DXF_NONE || location->inlined_at < index);
}

static bool check_instruction_location(struct validator *validator, uint32_t index)
{
    const struct dxf_ir *ir = validator->ir;
    uint32_t location = ir->instruction_locations.at[index];
    return ir->instruction_locations.count == ir->instructions.count &&
           (location == DXF_NONE || location < ir->locations.count);
}

const char *dxf_ir_fault(struct dxf_arena *arena, const struct dxf_ir *ir)
{
    if (ir->data_layout >= ir->strings.count || ir->strings.at[0] ||
        ir->strings.at[ir->strings.count - 1])
        return "strings";
    struct validator validator = {ir, ir->references.count,
                                  DXF_NEW(arena, uint32_t, ir->values.count)};
    if (!validator.user_of)
        return "values";
    const struct {
        const char *name;
        uint32_t count;
        bool (*check)(struct validator *validator, uint32_t index);
    } arrays[] = {
        {"types", ir->types.count, check_type},
        {"values", ir->values.count, check_value},
        {"functions", ir->functions.count, check_function},
        {"globals", ir->globals.count, check_global},
        {"nodes", ir->nodes.count, check_node},
        {"named nodes", ir->named_nodes.count, check_named_node},
        {"locations", ir->locations.count, check_location},
        {"instruction locations", ir->instruction_locations.count, check_instruction_location},
    };
    for (size_t array = 0; array < DXF_COUNT(arrays); array++) {
        for (uint32_t i = 0; i < arrays[array].count; i++) {
            if (!arrays[array].check(&validator, i))
                return arrays[array].name;
        }
    }
    if (validator.blocks_seen != ir->blocks.count)
        return "blocks";
    return validator.instructions_seen == ir->instructions.count ? NULL : "instructions";
}
