/* The state of reading one function's body, and the forms that operands take. */
#ifndef DXF_LOADER_BODY_H
#define DXF_LOADER_BODY_H

#include "base/text.h"
#include "loader/reader.h"

#define CALL_HAS_TYPE (1 << 15)

struct body {
    struct reader *reader;
    uint64_t block_count;   /* as declared */
    uint64_t ids_needed;    /* one past the highest value id that was used before its definition */
    uint32_t first_operand; /* of the current instruction, in the references */
    uint32_t block_start;   /* the first instruction of the current block */
    uint32_t last_located;  /* the instruction that a location record is for, or DXF_NONE */
    uint32_t operand_count; /* of the current instruction, so far */
    dxf_indices unnumbered; /* instructions whose result only the next one uses, and has no id */
};

/* Each adds the instruction of the current record, for which there must be room. */
void dxf_read_instruction(struct body *body);
void dxf_read_terminator(struct body *body);

static inline bool is_debug_intrinsic(const struct dxf_ir *ir, uint32_t callee)
{
    if (callee >= ir->values.count || ir->values.at[callee].kind != DXF_VALUE_FUNCTION)
        return false;
    const char *name = dxf_ir_string(ir, ir->functions.at[ir->values.at[callee].index].name);
    return name[0] == 'l' && dxf_text_starts_with(name, DXF_IR_DEBUG_PREFIX);
}

static inline const struct dxf_ir_type *type_at(const struct body *body, uint32_t type)
{
    return &body->reader->ir.types.at[type];
}

static inline uint64_t take_field(struct body *body)
{
    return dxf_take_field(&body->reader->stream);
}

static inline uint32_t fields_left(const struct body *body)
{
    return dxf_fields_left(&body->reader->stream);
}

static inline void start_operands(struct body *body)
{
    body->first_operand = body->reader->ir.references.count;
    body->operand_count = 0;
}

/* Room was reserved for the whole record. */
static inline void add_operand(struct body *body, uint32_t operand)
{
    dxf_indices *references = &body->reader->ir.references;
    references->at[references->count++] = operand;
    body->operand_count++;
}

static inline uint32_t next_id(const struct body *body)
{
    return body->reader->ir.values.count - body->reader->local_value_shift;
}

DXF_ALWAYS_INLINE uint32_t use_value(struct body *body, uint32_t id)
{
    body->ids_needed = DXF_MAX(body->ids_needed, (uint64_t)id + 1);
    return dxf_value_index(body->reader, id);
}

/* The validator and the driver cannot read a module whose types do not match. */
DXF_ALWAYS_INLINE void require_type(struct body *body, uint32_t found, uint32_t wanted)
{
    if (!DXF_LIKELY(found == wanted))
        dxf_compare_types(body->reader, found, wanted);
}

/* Most operands count back from the id that the next result gets. */
void dxf_take_operand(struct body *body, uint32_t type);

/* Returns the type, which follows in the record if the value is yet to be defined. */
uint32_t dxf_take_typed_operand(struct body *body);

DXF_ALWAYS_INLINE void add_instruction(struct body *body, uint8_t opcode, uint32_t type)
{
    struct dxf_ir *ir = &body->reader->ir;
    body->last_located = ir->instructions.count;
    ir->instructions.at[ir->instructions.count++] =
        (struct dxf_ir_instruction){opcode, type, {body->first_operand, body->operand_count}};
}

/* An instruction, and its value unless `type` is DXF_NONE. */
DXF_ALWAYS_INLINE void add_result(struct body *body, uint8_t opcode, uint32_t type)
{
    struct dxf_ir *ir = &body->reader->ir;
    ir->values.at[ir->values.count] = (struct dxf_ir_value){
        .kind = DXF_VALUE_INSTRUCTION, .type = type, .index = ir->instructions.count};
    ir->values.count += type != DXF_NONE;
    add_instruction(body, opcode, type);
}

#endif
