/* What the files of the stream reader share. After a failure the accessors give index 0, which the
 * type and value tables have by the time they are used, so a record is read straight through. */
#ifndef DXF_LOADER_READER_H
#define DXF_LOADER_READER_H

#include "ir/ir.h"
#include "loader/bitstream.h"

/* What only the reader needs to know about a type. */
struct type_detail {
    uint32_t pointer; /* the last one seen or made to this type, or DXF_NONE */
    bool is_variadic;
    bool takes_only_values; /* a function, none of whose parameters is a label or metadata */
    bool holds_no_value;    /* label and metadata */
};

struct function_body {
    uint32_t value; /* the function */
    struct dxf_block block;
};

/* The ids of module-level values and nodes are their indices in the IR. Those of a function follow
 * the module's, so their indices are higher by the values of the functions before it. */
struct reader {
    struct dxf_bitstream stream;
    struct dxf_ir ir;
    bool with_locations;
    DXF_VECTOR(struct type_detail) type_details;
    uint32_t boolean_type, default_constant_type;
    DXF_VECTOR(struct function_body) bodies;
    uint32_t bodies_found;
    uint32_t module_value_count, local_value_shift;
    uint64_t nodes_needed, constants_needed;   /* one past the highest that metadata refers to */
    bool has_compound_constants;               /* that are not yet finished */
    DXF_VECTOR(struct debug_node) debug_nodes; /* with locations, one for each node */
};

void dxf_read_types(struct reader *reader, struct dxf_block *block);
/* Instructions imply types that the table need not list, so these may add one. */
uint32_t dxf_pointer_type(struct reader *reader, uint32_t pointee, uint32_t address_space);
uint32_t dxf_vector_type(struct reader *reader, uint32_t element, uint32_t length);
uint32_t dxf_pair_type(struct reader *reader, uint32_t first, uint32_t second);
/* Fails unless two different indices may be one type. */
void dxf_compare_types(struct reader *reader, uint32_t found, uint32_t wanted);

DXF_COLD void dxf_lacks_type(struct reader *reader, uint64_t type);
DXF_COLD void dxf_lacks_pointer(struct reader *reader, uint32_t type);

void dxf_read_constants(struct reader *reader, struct dxf_block *block);
/* Call it once the constants from index `first` on can refer to no later one. */
void dxf_finish_constants(struct reader *reader, uint32_t first);

void dxf_read_metadata(struct reader *reader, struct dxf_block *block, bool in_function);
void dxf_finish_metadata(struct reader *reader);

/* Keeps what a location needs of the current metadata record. */
void dxf_add_debug_node(struct reader *reader);
/* Reads an instruction's location record, and returns its index or DXF_NONE. */
uint32_t dxf_take_location(struct reader *reader);

void dxf_read_body(struct reader *reader, struct function_body *source);

/* Stores the rest of the record as a string, and returns its offset. */
uint32_t dxf_take_string(struct reader *reader);

static inline uint32_t dxf_checked_type(struct reader *reader, uint64_t type)
{
    if (type < reader->ir.types.count)
        return (uint32_t)type;
    dxf_lacks_type(reader, type);
    return 0;
}

static inline uint32_t dxf_take_type(struct reader *reader)
{
    return dxf_checked_type(reader, dxf_take_field(&reader->stream));
}

static inline uint32_t dxf_pointee_type(struct reader *reader, uint32_t pointer)
{
    const struct dxf_ir_type *type = &reader->ir.types.at[pointer];
    if (type->kind == DXF_TYPE_POINTER)
        return reader->ir.references.at[type->parts.first];
    dxf_lacks_pointer(reader, pointer);
    return 0;
}

/* Not checked, for the value may come later. */
static inline uint32_t dxf_value_index(const struct reader *reader, uint32_t id)
{
    return id < reader->module_value_count ? id : id + reader->local_value_shift;
}

static inline uint64_t dxf_decode_signed(uint64_t field)
{
    if (field == 1)
        return DXF_BIT(63);
    return field & 1 ? 0 - (field >> 1) : field >> 1;
}

static inline uint8_t dxf_take_cast_opcode(struct reader *reader)
{
    uint64_t code = dxf_take_field(&reader->stream);
    if (code > CAST_ADDRESS_SPACE)
        dxf_bitstream_fail(&reader->stream, "a cast has an unknown operation");
    if (code >= CAST_FLOAT_TO_UNSIGNED && code <= CAST_SIGNED_TO_FLOAT)
        return DXF_IR_INT_FLOAT_CAST;
    return code >= CAST_BITS ? DXF_IR_POINTER_CAST : DXF_IR_COMPUTE;
}

static inline uint8_t dxf_take_binary_opcode(struct reader *reader, uint32_t type)
{
    uint64_t code = dxf_take_field(&reader->stream);
    if (code > BINARY_LAST)
        dxf_bitstream_fail(&reader->stream, "a binary operator has an unknown operation");
    if (code == BINARY_AND || code == BINARY_OR)
        return code == BINARY_AND ? DXF_IR_AND : DXF_IR_OR;
    if (code != BINARY_DIVIDE)
        return DXF_IR_COMPUTE;
    const struct dxf_ir *ir = &reader->ir;
    if (ir->types.at[type].kind == DXF_TYPE_VECTOR)
        type = dxf_ir_part(ir, ir->types.at[type].parts, 0);
    return ir->types.at[type].kind == DXF_TYPE_INTEGER ? DXF_IR_COMPUTE : DXF_IR_FDIV;
}

#endif
