/* One instruction record: its operands, and the type of its result, which the record only implies.
 * Fields that no answer needs, such as alignments and orderings, are not looked at. */
#include "loader/body.h"

enum {
    ALLOCA_HAS_VALUE_TYPE = 1 << 6,
    LOAD_FLAG_FIELDS = 2,
    ATOMIC_LOAD_FLAG_FIELDS = 4,
    FIELDS_OF_PAIRED_EXCHANGE = 8
};

DXF_ALWAYS_INLINE void take_operand(struct body *body, uint32_t type)
{
    uint32_t id = next_id(body) - (uint32_t)take_field(body);
    uint32_t value = dxf_value_index(body->reader, id);
    /* One that is yet to be defined has no type to compare. */
    if (DXF_LIKELY(id < next_id(body)))
        require_type(body, body->reader->ir.values.at[value].type, type);
    else
        use_value(body, id);
    add_operand(body, value);
}

DXF_ALWAYS_INLINE uint32_t take_typed_value(struct body *body, uint32_t *value)
{
    uint32_t id = next_id(body) - (uint32_t)take_field(body);
    *value = dxf_value_index(body->reader, id);
    if (DXF_LIKELY(id < next_id(body)))
        return body->reader->ir.values.at[*value].type;
    use_value(body, id);
    return dxf_take_type(body->reader);
}

DXF_ALWAYS_INLINE uint32_t take_typed_operand(struct body *body)
{
    uint32_t value;
    uint32_t type = take_typed_value(body, &value);
    add_operand(body, value);
    return type;
}

void dxf_take_operand(struct body *body, uint32_t type)
{
    take_operand(body, type);
}

uint32_t dxf_take_typed_operand(struct body *body)
{
    return take_typed_operand(body);
}

static uint32_t take_operand_pair(struct body *body)
{
    uint32_t type = take_typed_operand(body);
    take_operand(body, type);
    return type;
}

static void move_last_operand_first(struct body *body)
{
    uint32_t *operands = body->reader->ir.references.at + body->first_operand;
    uint32_t last = operands[body->operand_count - 1];
    for (uint32_t i = body->operand_count - 1; i > 0; i--)
        operands[i] = operands[i - 1];
    operands[0] = last;
}

static uint32_t member_type(struct body *body, uint32_t aggregate, uint64_t index)
{
    const struct dxf_ir_type *type = type_at(body, aggregate);
    if (type->kind == DXF_TYPE_ARRAY || type->kind == DXF_TYPE_VECTOR)
        return dxf_ir_part(&body->reader->ir, type->parts, 0);
    if (type->kind == DXF_TYPE_STRUCT && index < type->parts.count)
        return dxf_ir_part(&body->reader->ir, type->parts, (uint32_t)index);
    dxf_bitstream_fail(&body->reader->stream, "an index selects no member of type %u", aggregate);
    return 0;
}

/* `stated` is DXF_NONE in the older form of a record. */
DXF_ALWAYS_INLINE uint32_t pointee_as_stated(struct body *body, uint32_t pointer, uint32_t stated)
{
    uint32_t pointee = dxf_pointee_type(body->reader, pointer);
    if (stated != DXF_NONE)
        require_type(body, pointee, stated);
    return pointee;
}

static void read_call(struct body *body)
{
    struct reader *reader = body->reader;
    take_field(body); /* the attributes */
    uint32_t stated = take_field(body) & CALL_HAS_TYPE ? dxf_take_type(reader) : DXF_NONE;
    uint32_t callee;
    uint32_t type = pointee_as_stated(body, take_typed_value(body, &callee), stated);
    struct dxf_ir_span parts = type_at(body, type)->parts;
    if (type_at(body, type)->kind != DXF_TYPE_FUNCTION || fields_left(body) < parts.count - 1 ||
        (fields_left(body) >= parts.count && !reader->type_details.at[type].is_variadic)) {
        dxf_bitstream_fail(&reader->stream, "a call does not match the type of its callee");
        return;
    }

    const uint32_t *types = reader->ir.references.at + parts.first;
    uint32_t result = type_at(body, types[0])->kind == DXF_TYPE_VOID ? DXF_NONE : types[0];
    if (result == DXF_NONE && is_debug_intrinsic(&reader->ir, callee)) {
        body->last_located = DXF_NONE;
        return;
    }
    for (uint32_t i = 1; i < parts.count; i++) {
        if (reader->type_details.at[types[i]].holds_no_value)
            take_field(body);
        else
            dxf_take_operand(body, types[i]);
    }
    while (fields_left(body))
        dxf_take_typed_operand(body);
    add_operand(body, callee);
    add_result(body, DXF_IR_CALL, result);
}

/* The member of a struct that a constant selects; out of range for any other value. */
static uint64_t constant_index(const struct dxf_ir *ir, uint32_t index)
{
    if (index >= ir->values.count)
        return UINT64_MAX;
    const struct dxf_ir_value *value = &ir->values.at[index];
    if (value->kind == DXF_VALUE_DATA)
        return dxf_ir_part(ir, value->parts, 0);
    return value->kind == DXF_VALUE_INTEGER || value->kind == DXF_VALUE_ZERO ? value->bits
                                                                             : UINT64_MAX;
}

static uint32_t read_get_element_ptr(struct body *body)
{
    struct reader *reader = body->reader;
    uint32_t type = DXF_NONE, lanes = 0;
    if (reader->stream.code == FUNCTION_GET_ELEMENT_PTR) {
        take_field(body); /* inbounds */
        type = dxf_take_type(reader);
    }
    uint32_t pointer = dxf_take_typed_operand(body);
    if (type_at(body, pointer)->kind == DXF_TYPE_VECTOR) {
        lanes = type_at(body, pointer)->size;
        pointer = member_type(body, pointer, 0);
    }
    type = pointee_as_stated(body, pointer, type);
    for (bool first = true; fields_left(body); first = false) {
        uint32_t index;
        const struct dxf_ir_type *index_type = type_at(body, take_typed_value(body, &index));
        add_operand(body, index);
        if (index_type->kind == DXF_TYPE_VECTOR)
            lanes = index_type->size;
        if (!first)
            type = member_type(body, type, constant_index(&reader->ir, index));
    }
    pointer = dxf_pointer_type(reader, type, type_at(body, pointer)->size);
    return lanes ? dxf_vector_type(reader, pointer, lanes) : pointer;
}

static uint32_t read_phi(struct body *body)
{
    uint32_t type = dxf_take_type(body->reader);
    while (fields_left(body)) {
        uint32_t distance = (uint32_t)dxf_decode_signed(take_field(body));
        add_operand(body, use_value(body, next_id(body) - distance));
        take_field(body); /* the block that it comes from */
    }
    return type;
}

static uint32_t read_alloca(struct body *body)
{
    uint32_t type = dxf_take_type(body->reader);
    dxf_take_type(body->reader);
    add_operand(body, use_value(body, (uint32_t)take_field(body)));
    if (!(take_field(body) & ALLOCA_HAS_VALUE_TYPE))
        type = dxf_pointee_type(body->reader, type);
    return dxf_pointer_type(body->reader, type, 0);
}

static uint32_t read_load(struct body *body, uint32_t flag_fields)
{
    uint32_t pointer = dxf_take_typed_operand(body);
    return pointee_as_stated(
        body, pointer, fields_left(body) > flag_fields ? dxf_take_type(body->reader) : DXF_NONE);
}

static uint32_t read_extract_value(struct body *body)
{
    uint32_t type = dxf_take_typed_operand(body);
    do
        type = member_type(body, type, take_field(body));
    while (fields_left(body));
    return type;
}

static uint32_t read_comparison(struct body *body)
{
    const struct dxf_ir_type *type = type_at(body, take_operand_pair(body));
    uint32_t boolean = body->reader->boolean_type;
    return type->kind == DXF_TYPE_VECTOR ? dxf_vector_type(body->reader, boolean, type->size)
                                         : boolean;
}

static uint32_t read_select(struct body *body)
{
    uint32_t type = take_operand_pair(body);
    if (body->reader->stream.code == FUNCTION_SELECT)
        dxf_take_typed_operand(body);
    else
        dxf_take_operand(body, body->reader->boolean_type);
    move_last_operand_first(body);
    return type;
}

static uint32_t read_shuffle(struct body *body)
{
    uint32_t element = member_type(body, take_operand_pair(body), 0);
    return dxf_vector_type(body->reader, element,
                           type_at(body, dxf_take_typed_operand(body))->size);
}

/* A pointer, and a value for it to hold, whose type it returns. */
static uint32_t take_pointer_and_value(struct body *body, bool has_value_type)
{
    uint32_t type = dxf_pointee_type(body->reader, dxf_take_typed_operand(body));
    if (has_value_type)
        require_type(body, dxf_take_typed_operand(body), type);
    else
        dxf_take_operand(body, type);
    return type;
}

static void read_store(struct body *body, bool has_value_type)
{
    take_pointer_and_value(body, has_value_type);
    move_last_operand_first(body);
    add_instruction(body, DXF_IR_STORE, DXF_NONE);
}

/* The short record, which Mesa writes, gives the old value alone. LLVM reads it as the exchange,
 * which gives a pair, and then an extractvalue. */
static void read_compare_exchange(struct body *body)
{
    struct reader *reader = body->reader;
    uint32_t type = take_pointer_and_value(body, reader->stream.code == FUNCTION_COMPARE_EXCHANGE);
    dxf_take_operand(body, type);
    uint32_t pair = dxf_pair_type(reader, type, reader->boolean_type);
    if (dxf_field_count(&reader->stream) >= FIELDS_OF_PAIRED_EXCHANGE) {
        add_result(body, DXF_IR_ATOMIC, pair);
    } else if (DXF_STREAM_PUSH(&reader->stream, body->unnumbered, reader->ir.instructions.count)) {
        add_instruction(body, DXF_IR_ATOMIC, pair);
        start_operands(body);
        add_operand(body, DXF_NONE);
        add_result(body, DXF_IR_EXTRACT_VALUE, type);
    }
}

void dxf_read_instruction(struct body *body)
{
    struct reader *reader = body->reader;
    uint32_t code = reader->stream.code, type;
    uint8_t opcode;
    switch (code) {
    case FUNCTION_CALL:
        read_call(body);
        return;
    case FUNCTION_BINARY:
        type = take_operand_pair(body);
        opcode = dxf_take_binary_opcode(reader, type);
        break;
    case FUNCTION_CAST:
        dxf_take_typed_operand(body);
        type = dxf_take_type(reader);
        opcode = dxf_take_cast_opcode(reader);
        break;
    case FUNCTION_COMPARE:
    case FUNCTION_OLD_COMPARE:
        opcode = DXF_IR_COMPUTE;
        type = read_comparison(body);
        break;
    case FUNCTION_SELECT:
    case FUNCTION_OLD_SELECT:
        opcode = DXF_IR_SELECT;
        type = read_select(body);
        break;
    case FUNCTION_PHI:
        opcode = DXF_IR_PHI;
        type = read_phi(body);
        break;
    case FUNCTION_EXTRACT_VALUE:
        opcode = DXF_IR_EXTRACT_VALUE;
        type = read_extract_value(body);
        break;
    case FUNCTION_INSERT_VALUE:
        opcode = DXF_IR_OTHER;
        type = dxf_take_typed_operand(body);
        dxf_take_typed_operand(body);
        break;
    case FUNCTION_EXTRACT_ELEMENT:
        opcode = DXF_IR_EXTRACT_ELEMENT;
        type = member_type(body, dxf_take_typed_operand(body), 0);
        dxf_take_typed_operand(body);
        break;
    case FUNCTION_INSERT_ELEMENT:
        opcode = DXF_IR_INSERT_ELEMENT;
        type = dxf_take_typed_operand(body);
        dxf_take_operand(body, member_type(body, type, 0));
        dxf_take_typed_operand(body);
        break;
    case FUNCTION_SHUFFLE:
        opcode = DXF_IR_SHUFFLE;
        type = read_shuffle(body);
        break;
    case FUNCTION_GET_ELEMENT_PTR:
    case FUNCTION_OLD_GET_ELEMENT_PTR:
    case FUNCTION_OLD_INBOUNDS_GET_ELEMENT_PTR:
        opcode = DXF_IR_GET_ELEMENT_PTR;
        type = read_get_element_ptr(body);
        break;
    case FUNCTION_ALLOCA:
        opcode = DXF_IR_ALLOCA;
        type = read_alloca(body);
        break;
    case FUNCTION_LOAD:
    case FUNCTION_ATOMIC_LOAD:
        opcode = DXF_IR_LOAD;
        type = read_load(body, code == FUNCTION_LOAD ? LOAD_FLAG_FIELDS : ATOMIC_LOAD_FLAG_FIELDS);
        break;
    case FUNCTION_STORE:
    case FUNCTION_ATOMIC_STORE:
    case FUNCTION_OLD_STORE:
    case FUNCTION_OLD_ATOMIC_STORE:
        read_store(body, code == FUNCTION_STORE || code == FUNCTION_ATOMIC_STORE);
        return;
    case FUNCTION_ATOMIC_UPDATE:
        opcode = DXF_IR_ATOMIC;
        type = take_pointer_and_value(body, false);
        break;
    case FUNCTION_COMPARE_EXCHANGE:
    case FUNCTION_OLD_COMPARE_EXCHANGE:
        read_compare_exchange(body);
        return;
    case FUNCTION_FENCE:
        add_instruction(body, DXF_IR_OTHER, DXF_NONE);
        return;
    case FUNCTION_RETURN:
    case FUNCTION_BRANCH:
    case FUNCTION_SWITCH:
    case FUNCTION_UNREACHABLE:
        dxf_read_terminator(body);
        return;
    default:
        dxf_bitstream_fail(&reader->stream, "DXIL has no instruction with code %u", code);
        return;
    }
    add_result(body, opcode, type);
}
