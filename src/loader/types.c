/* The type table. */
#include "loader/reader.h"

enum {
    BITS_PER_TYPE = 24, /* a low estimate, to size the vectors */
    MAX_INTEGER_WIDTH = 1 << 23,
    COMPARED_DEPTH = 4
};

static const struct type_detail no_detail = {.pointer = DXF_NONE};

static uint32_t add_type(struct reader *reader, struct dxf_ir_type type, struct type_detail detail)
{
    if (!DXF_STREAM_PUSH(&reader->stream, reader->type_details, detail) ||
        !DXF_STREAM_PUSH(&reader->stream, reader->ir.types, type))
        return 0;
    return reader->ir.types.count - 1;
}

static uint32_t add_compound(struct reader *reader, struct dxf_ir_type type, const uint32_t *parts,
                             uint32_t count)
{
    dxf_indices *references = &reader->ir.references;
    type.parts = (struct dxf_ir_span){references->count, count};
    for (uint32_t i = 0; i < count; i++) {
        if (!DXF_STREAM_PUSH(&reader->stream, *references, parts[i]))
            return 0;
    }
    return add_type(reader, type, no_detail);
}

uint32_t dxf_vector_type(struct reader *reader, uint32_t element, uint32_t length)
{
    struct dxf_ir_type type = {.kind = DXF_TYPE_VECTOR, .size = length};
    return add_compound(reader, type, &element, 1);
}

uint32_t dxf_pair_type(struct reader *reader, uint32_t first, uint32_t second)
{
    const uint32_t parts[] = {first, second};
    return add_compound(reader, (struct dxf_ir_type){.kind = DXF_TYPE_STRUCT}, parts, 2);
}

uint32_t dxf_pointer_type(struct reader *reader, uint32_t pointee, uint32_t address_space)
{
    uint32_t pointer = reader->type_details.at[pointee].pointer;
    if (pointer != DXF_NONE && reader->ir.types.at[pointer].size == address_space)
        return pointer;
    struct dxf_ir_type type = {.kind = DXF_TYPE_POINTER, .size = address_space};
    pointer = add_compound(reader, type, &pointee, 1);
    reader->type_details.at[pointee].pointer = pointer;
    return pointer;
}

uint32_t dxf_pointee_type(struct reader *reader, uint32_t pointer)
{
    const struct dxf_ir_type *type = &reader->ir.types.at[pointer];
    if (type->kind == DXF_TYPE_POINTER)
        return dxf_ir_part(&reader->ir, type->parts, 0);
    dxf_bitstream_fail(&reader->stream, "type %u is used as a pointer, but is none", pointer);
    return 0;
}

/* A type can be listed twice, or be listed and implied. To take constant time this looks only so
 * deep, and not into the parts of a function or an unnamed struct. */
void dxf_compare_types(struct reader *reader, uint32_t found, uint32_t wanted)
{
    const struct dxf_ir *ir = &reader->ir;
    uint32_t a = found, b = wanted;
    for (int depth = 0; depth < COMPARED_DEPTH && a != b; depth++) {
        const struct dxf_ir_type *x = &ir->types.at[a], *y = &ir->types.at[b];
        if (x->kind != y->kind || x->size != y->size || x->parts.count != y->parts.count ||
            x->name != y->name) {
            dxf_bitstream_fail(&reader->stream, "an operand has type %u in place of type %u", found,
                               wanted);
            return;
        }
        if (x->parts.count != 1)
            return;
        a = dxf_ir_part(ir, x->parts, 0);
        b = dxf_ir_part(ir, y->parts, 0);
    }
}

/* Only a pointer may name a later type, so no type holds itself. */
static struct dxf_ir_span take_parts(struct reader *reader, uint32_t count)
{
    dxf_indices *references = &reader->ir.references;
    struct dxf_ir_span parts = {references->count, count};
    if (DXF_STREAM_RESERVE(&reader->stream, *references, count)) {
        for (uint32_t i = 0; i < count; i++)
            references->at[references->count++] = dxf_take_type(reader);
    }
    return parts;
}

static uint32_t take_size(struct dxf_bitstream *stream)
{
    uint64_t size = dxf_take_field(stream);
    return (uint32_t)DXF_MIN(size, UINT32_MAX);
}

/* `name` is for the next named struct. */
static void read_type(struct reader *reader, uint32_t *name)
{
    struct dxf_bitstream *stream = &reader->stream;
    struct dxf_ir_type type = {.kind = DXF_TYPE_OTHER};
    struct type_detail detail = no_detail;
    switch (stream->code) {
    case TYPE_VOID:
        type.kind = DXF_TYPE_VOID;
        break;
    case TYPE_HALF:
        type.kind = DXF_TYPE_HALF;
        break;
    case TYPE_FLOAT:
        type.kind = DXF_TYPE_FLOAT;
        break;
    case TYPE_DOUBLE:
        type.kind = DXF_TYPE_DOUBLE;
        break;
    case TYPE_INTEGER:
        type.kind = DXF_TYPE_INTEGER;
        type.size = take_size(stream);
        if (type.size == 0 || type.size >= MAX_INTEGER_WIDTH)
            dxf_bitstream_fail(stream, "an integer type has %u bits", type.size);
        break;
    case TYPE_POINTER:
        type.kind = DXF_TYPE_POINTER;
        type.parts = (struct dxf_ir_span){reader->ir.references.count, 1};
        (void)DXF_STREAM_PUSH(stream, reader->ir.references, take_size(stream));
        type.size = dxf_fields_left(stream) ? take_size(stream) : 0;
        break;
    case TYPE_ARRAY:
    case TYPE_VECTOR:
        type.kind = stream->code == TYPE_ARRAY ? DXF_TYPE_ARRAY : DXF_TYPE_VECTOR;
        type.size = take_size(stream);
        type.parts = take_parts(reader, 1);
        break;
    case TYPE_OPAQUE:
    case TYPE_NAMED_STRUCT:
        type.name = *name;
        *name = 0;
        /* fall through */
    case TYPE_UNNAMED_STRUCT:
        type.kind = DXF_TYPE_STRUCT;
        type.packed = dxf_take_field(stream) && stream->code != TYPE_OPAQUE;
        type.parts = take_parts(reader, dxf_fields_left(stream));
        break;
    case TYPE_FUNCTION:
        type.kind = DXF_TYPE_FUNCTION;
        detail.is_variadic = dxf_take_field(stream);
        type.parts = take_parts(reader, DXF_MAX(dxf_fields_left(stream), 1));
        break;
    case TYPE_LABEL:
    case TYPE_METADATA:
        detail.holds_no_value = true;
        break;
    case TYPE_X86_FP80:
    case TYPE_FP128:
    case TYPE_PPC_FP128:
    case TYPE_X86_MMX:
        break;
    default:
        dxf_bitstream_fail(stream, "a type has the unknown code %u", stream->code);
    }
    add_type(reader, type, detail);
}

static void link_pointers(struct reader *reader)
{
    const struct dxf_ir *ir = &reader->ir;
    for (uint32_t i = 0; i < ir->types.count && !reader->stream.failed; i++) {
        if (ir->types.at[i].kind != DXF_TYPE_POINTER)
            continue;
        uint32_t pointee = dxf_ir_part(ir, ir->types.at[i].parts, 0);
        if (pointee < ir->types.count)
            reader->type_details.at[pointee].pointer = i;
        else
            dxf_bitstream_fail(&reader->stream, "type %u points to a type that is not defined", i);
    }
}

static uint32_t integer_type(struct reader *reader, uint32_t width)
{
    for (uint32_t i = 0; i < reader->ir.types.count; i++) {
        if (reader->ir.types.at[i].kind == DXF_TYPE_INTEGER && reader->ir.types.at[i].size == width)
            return i;
    }
    return add_type(reader, (struct dxf_ir_type){.kind = DXF_TYPE_INTEGER, .size = width},
                    no_detail);
}

void dxf_read_types(struct reader *reader, struct dxf_block *block)
{
    struct dxf_bitstream *stream = &reader->stream;
    if (reader->ir.types.count)
        dxf_bitstream_fail(stream, "there is a second type table");
    size_t estimate = dxf_block_bits(block) / BITS_PER_TYPE;
    if (!DXF_STREAM_RESERVE(stream, reader->ir.types, estimate) ||
        !DXF_STREAM_RESERVE(stream, reader->type_details, estimate))
        return;
    uint32_t name = 0;
    while (dxf_bitstream_next(stream, block)) {
        if (stream->code == TYPE_STRUCT_NAME)
            name = dxf_take_string(reader);
        else if (stream->code != TYPE_COUNT && stream->code != DXF_NESTED_BLOCK)
            read_type(reader, &name);
    }
    link_pointers(reader);
    reader->boolean_type = integer_type(reader, 1);
    reader->default_constant_type = integer_type(reader, 32);
}
