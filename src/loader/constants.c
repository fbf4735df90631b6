/* Blocks of constants, in the module and in functions. */
#include "ir/validate.h"
#include "loader/shortcuts.h"

static bool is_float(const struct dxf_ir_type *type)
{
    return type->kind >= DXF_TYPE_HALF && type->kind <= DXF_TYPE_DOUBLE;
}

static uint64_t low_bits(uint64_t bits, uint32_t width)
{
    return width < 64 ? bits & (DXF_BIT(width) - 1) : bits;
}

DXF_ALWAYS_INLINE void set_scalar(struct reader *reader, struct dxf_ir_value *value, uint64_t bits)
{
    const struct dxf_ir_type *type = &reader->ir.types.at[value->type];
    if (type->kind == DXF_TYPE_INTEGER && type->size <= 64) {
        value->kind = DXF_VALUE_INTEGER;
        value->bits = low_bits(bits, type->size);
    } else if (is_float(type)) {
        value->kind = DXF_VALUE_FLOAT;
        value->bits = low_bits(bits, 16U << (type->kind - DXF_TYPE_HALF));
    }
}

/* The element of an array or vector, or else NULL. */
static const struct dxf_ir_type *element_type(const struct dxf_ir *ir, uint32_t index)
{
    const struct dxf_ir_type *type = &ir->types.at[index];
    if (type->kind != DXF_TYPE_ARRAY && type->kind != DXF_TYPE_VECTOR)
        return NULL;
    return &ir->types.at[dxf_ir_part(ir, type->parts, 0)];
}

/* There is room for one reference per field, and one more. */
static void add_part(struct reader *reader, struct dxf_ir_value *value, uint32_t part)
{
    dxf_indices *references = &reader->ir.references;
    if (reader->stream.failed)
        return;
    if (value->parts.count++ == 0)
        value->parts.first = references->count;
    references->at[references->count++] = part;
}

static void take_operands(struct reader *reader, struct dxf_ir_value *value, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        uint32_t id = (uint32_t)dxf_take_field(&reader->stream);
        add_part(reader, value, dxf_value_index(reader, id));
    }
}

static void take_typed_operand(struct reader *reader, struct dxf_ir_value *value)
{
    dxf_take_type(reader);
    take_operands(reader, value, 1);
}

static void read_data(struct reader *reader, struct dxf_ir_value *value)
{
    struct dxf_bitstream *stream = &reader->stream;
    const struct dxf_ir_type *element = element_type(&reader->ir, value->type);
    if (!element) {
        dxf_bitstream_fail(stream, "constant data has a type that is no array or vector");
        return;
    }
    uint64_t any_bits = 0;
    for (uint32_t i = 0; i < dxf_field_count(stream); i++)
        any_bits |= dxf_fields(stream)[i];
    if (!any_bits) {
        value->kind = DXF_VALUE_ZERO;
    } else if (element->kind == DXF_TYPE_INTEGER) {
        value->kind = DXF_VALUE_DATA;
        for (uint32_t i = 0; i < dxf_field_count(stream); i++)
            add_part(reader, value, (uint32_t)low_bits(dxf_fields(stream)[i], element->size));
        if (stream->code == CONSTANT_C_STRING)
            add_part(reader, value, 0);
    }
}

/* DXF_IR_OTHER for a record that is no expression. */
static uint8_t read_expression(struct reader *reader, struct dxf_ir_value *value)
{
    struct dxf_bitstream *stream = &reader->stream;
    uint8_t opcode = DXF_IR_OTHER;
    switch (stream->code) {
    case CONSTANT_BINARY:
        opcode = dxf_take_binary_opcode(reader, value->type);
        take_operands(reader, value, 2);
        return opcode;
    case CONSTANT_CAST:
        opcode = dxf_take_cast_opcode(reader);
        take_typed_operand(reader, value);
        return opcode;
    case CONSTANT_GET_ELEMENT_PTR:
    case CONSTANT_INBOUNDS_GET_ELEMENT_PTR:
        if (dxf_field_count(stream) % 2)
            dxf_take_type(reader);
        do
            take_typed_operand(reader, value);
        while (dxf_fields_left(stream));
        return DXF_IR_GET_ELEMENT_PTR;
    case CONSTANT_SELECT:
        take_operands(reader, value, 3);
        return DXF_IR_SELECT;
    case CONSTANT_EXTRACT_ELEMENT:
        take_typed_operand(reader, value);
        take_typed_operand(reader, value);
        return DXF_IR_EXTRACT_ELEMENT;
    case CONSTANT_INSERT_ELEMENT:
        take_operands(reader, value, 2);
        take_typed_operand(reader, value);
        return DXF_IR_INSERT_ELEMENT;
    case CONSTANT_RESIZING_SHUFFLE:
        dxf_take_type(reader);
        /* fall through */
    case CONSTANT_SHUFFLE:
        take_operands(reader, value, 3);
        return DXF_IR_SHUFFLE;
    case CONSTANT_COMPARE:
        dxf_take_type(reader);
        take_operands(reader, value, 2);
        return DXF_IR_COMPUTE;
    default:
        return DXF_IR_OTHER;
    }
}

static void read_constant(struct reader *reader, struct dxf_ir_value *value)
{
    struct dxf_bitstream *stream = &reader->stream;
    switch (stream->code) {
    case CONSTANT_NULL:
        value->kind = DXF_VALUE_ZERO;
        set_scalar(reader, value, 0);
        break;
    case CONSTANT_INTEGER:
    case CONSTANT_WIDE_INTEGER:
        if (reader->ir.types.at[value->type].kind != DXF_TYPE_INTEGER)
            dxf_bitstream_fail(stream, "an integer constant has a type that is no integer");
        set_scalar(reader, value, dxf_decode_signed(dxf_take_field(stream)));
        break;
    case CONSTANT_FLOAT:
        if (is_float(&reader->ir.types.at[value->type]))
            set_scalar(reader, value, dxf_take_field(stream));
        break;
    case CONSTANT_AGGREGATE:
        value->kind = DXF_VALUE_AGGREGATE;
        reader->has_compound_constants = true;
        take_operands(reader, value, DXF_MAX(dxf_field_count(stream), 1));
        break;
    case CONSTANT_STRING:
    case CONSTANT_C_STRING:
    case CONSTANT_DATA:
        read_data(reader, value);
        break;
    case CONSTANT_OLD_INLINE_ASM:
    case CONSTANT_INLINE_ASM:
    case CONSTANT_BLOCK_ADDRESS:
        break;
    default: /* LLVM takes an unknown code as undef. */
        value->opcode = read_expression(reader, value);
        value->kind = value->opcode == DXF_IR_OTHER ? DXF_VALUE_UNDEF : DXF_VALUE_EXPRESSION;
        reader->has_compound_constants |= value->kind == DXF_VALUE_EXPRESSION;
    }
}

void dxf_read_constants(struct reader *reader, struct dxf_block *block)
{
    struct dxf_bitstream *stream = &reader->stream;
    struct dxf_ir *ir = &reader->ir;
    uint32_t type = reader->default_constant_type;
    for (;;) {
        if (stream->memo)
            type = dxf_shortcut_constants(reader, block, type);
        if (!dxf_bitstream_next(stream, block))
            return;
        if (stream->code == CONSTANT_SET_TYPE) {
            type = dxf_take_type(reader);
        } else if (stream->code != DXF_NESTED_BLOCK && DXF_STREAM_RESERVE(stream, ir->values, 1) &&
                   DXF_STREAM_RESERVE(stream, ir->references, dxf_field_count(stream) + 1)) {
            struct dxf_ir_value *value = &ir->values.at[ir->values.count++];
            *value = (struct dxf_ir_value){.kind = DXF_VALUE_OTHER_CONSTANT, .type = type};
            read_constant(reader, value);
        }
    }
}

static bool is_zero(const struct dxf_ir_value *value)
{
    return value->kind == DXF_VALUE_ZERO ||
           ((value->kind == DXF_VALUE_INTEGER || value->kind == DXF_VALUE_FLOAT) && !value->bits);
}

/* LLVM, and so the validator, keeps an aggregate in its simplest form however it was written. */
static void simplify_aggregate(struct dxf_ir *ir, struct dxf_ir_value *value)
{
    uint32_t *parts = ir->references.at + value->parts.first;
    uint64_t kinds = 0;
    bool all_zero = true;
    for (uint32_t i = 0; i < value->parts.count; i++) {
        kinds |= DXF_BIT(ir->values.at[parts[i]].kind);
        all_zero &= is_zero(&ir->values.at[parts[i]]);
    }
    const struct dxf_ir_type *element = element_type(ir, value->type);
    struct dxf_ir_value simple = {.type = value->type};
    if (all_zero) {
        simple.kind = DXF_VALUE_ZERO;
    } else if (kinds == DXF_BIT(DXF_VALUE_UNDEF)) {
        simple.kind = DXF_VALUE_UNDEF;
    } else if (element && kinds == DXF_BIT(DXF_VALUE_FLOAT)) {
        simple.kind = DXF_VALUE_OTHER_CONSTANT;
    } else if (element && kinds == DXF_BIT(DXF_VALUE_INTEGER) && element->size % 8 == 0) {
        simple.kind = DXF_VALUE_DATA;
        simple.parts = value->parts;
        for (uint32_t i = 0; i < value->parts.count; i++)
            parts[i] = (uint32_t)ir->values.at[parts[i]].bits;
    } else {
        return;
    }
    *value = simple;
}

void dxf_finish_constants(struct reader *reader, uint32_t first)
{
    struct dxf_ir *ir = &reader->ir;
    if (!reader->has_compound_constants)
        return;
    reader->has_compound_constants = false;
    for (uint32_t i = first; i < ir->values.count && !reader->stream.failed; i++) {
        struct dxf_ir_value *value = &ir->values.at[i];
        if (value->kind != DXF_VALUE_AGGREGATE && value->kind != DXF_VALUE_EXPRESSION)
            continue;
        for (uint32_t part = 0; part < value->parts.count; part++) {
            if (!dxf_ir_is_constant(ir, dxf_ir_part(ir, value->parts, part))) {
                dxf_bitstream_fail(&reader->stream, "a constant has an operand that is none");
                return;
            }
        }
        if (value->kind == DXF_VALUE_AGGREGATE)
            simplify_aggregate(ir, value);
    }
}
