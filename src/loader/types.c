/* The type table. */
#include "loader/abbreviations.h"
#include "loader/reader.h"

enum {
    BITS_PER_TYPE = 24, /* a low estimate, to size the vectors */
    MAX_INTEGER_WIDTH = 1 << 23,
    COMPARED_DEPTH = 4
};

void dxf_lacks_type(struct reader *reader, uint64_t type)
{
    dxf_bitstream_fail(&reader->stream, "type %llu is not defined", (unsigned long long)type);
}

void dxf_lacks_pointer(struct reader *reader, uint32_t type)
{
    dxf_bitstream_fail(&reader->stream, "type %u is used as a pointer, but is none", type);
}

/* The next type, to be filled in place and then counted; NULL when memory ran out. */
DXF_ALWAYS_INLINE struct dxf_ir_type *start_type(struct reader *reader)
{
    if (!DXF_STREAM_RESERVE(&reader->stream, reader->type_details, 1) ||
        !DXF_STREAM_RESERVE(&reader->stream, reader->ir.types, 1))
        return NULL;
    reader->type_details.at[reader->ir.types.count] = (struct type_detail){.pointer = DXF_NONE};
    struct dxf_ir_type *type = &reader->ir.types.at[reader->ir.types.count];
    *type = (struct dxf_ir_type){.kind = DXF_TYPE_OTHER};
    return type;
}

static uint32_t count_type(struct reader *reader)
{
    reader->type_details.count++;
    return reader->ir.types.count++;
}

static uint32_t add_type(struct reader *reader, enum dxf_type_kind kind, uint32_t size,
                         const uint32_t *parts, uint32_t count)
{
    dxf_indices *references = &reader->ir.references;
    struct dxf_ir_type *type = start_type(reader);
    if (!type || !DXF_STREAM_RESERVE(&reader->stream, *references, count))
        return 0;
    type->kind = (uint8_t)kind;
    type->size = size;
    type->parts = (struct dxf_ir_span){references->count, count};
    for (uint32_t i = 0; i < count; i++)
        references->at[references->count++] = parts[i];
    return count_type(reader);
}

uint32_t dxf_vector_type(struct reader *reader, uint32_t element, uint32_t length)
{
    return add_type(reader, DXF_TYPE_VECTOR, length, &element, 1);
}

uint32_t dxf_pair_type(struct reader *reader, uint32_t first, uint32_t second)
{
    const uint32_t parts[] = {first, second};
    return add_type(reader, DXF_TYPE_STRUCT, 0, parts, 2);
}

uint32_t dxf_pointer_type(struct reader *reader, uint32_t pointee, uint32_t address_space)
{
    uint32_t pointer = reader->type_details.at[pointee].pointer;
    if (pointer != DXF_NONE && reader->ir.types.at[pointer].size == address_space)
        return pointer;
    pointer = add_type(reader, DXF_TYPE_POINTER, address_space, &pointee, 1);
    reader->type_details.at[pointee].pointer = pointer;
    return pointer;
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
    if (!DXF_STREAM_RESERVE(&reader->stream, *references, count))
        return parts;
    references->count += count;
    uint32_t *part = references->at + parts.first;
    struct dxf_packed packed = reader->stream.packed;
    for (; count > packed.count; count--)
        *part++ = dxf_take_type(reader);
    for (struct bits bits = bits_at(&reader->stream, packed.position); count; count--)
        *part++ = dxf_checked_type(reader, unpack(&bits, packed.width));
    return parts;
}

static bool are_all_values(const struct reader *reader, struct dxf_ir_span types)
{
    for (uint32_t i = 0; i < types.count && !reader->stream.failed; i++) {
        if (reader->type_details.at[dxf_ir_part(&reader->ir, types, i)].holds_no_value)
            return false;
    }
    return true;
}

static uint32_t take_size(struct dxf_bitstream *stream)
{
    uint64_t size = dxf_take_field(stream);
    return (uint32_t)DXF_MIN(size, UINT32_MAX);
}

/* What one record of the table leaves for later ones. */
struct table {
    uint32_t name; /* for the next named struct */
    bool points_ahead, has_valueless;
};

static void read_integer_type(struct reader *reader, struct dxf_ir_type *type)
{
    type->kind = DXF_TYPE_INTEGER;
    type->size = take_size(&reader->stream);
    if (type->size == 0 || type->size >= MAX_INTEGER_WIDTH)
        dxf_bitstream_fail(&reader->stream, "an integer type has %u bits", type->size);
    if (type->size == 1)
        reader->boolean_type = DXF_MIN(reader->boolean_type, reader->ir.types.count);
    if (type->size == 32)
        reader->default_constant_type =
            DXF_MIN(reader->default_constant_type, reader->ir.types.count);
}

static void read_pointer_type(struct reader *reader, struct table *table, struct dxf_ir_type *type)
{
    struct dxf_bitstream *stream = &reader->stream;
    uint32_t pointee = take_size(stream);
    type->kind = DXF_TYPE_POINTER;
    type->parts = (struct dxf_ir_span){reader->ir.references.count, 1};
    (void)DXF_STREAM_PUSH(stream, reader->ir.references, pointee);
    type->size = dxf_fields_left(stream) ? take_size(stream) : 0;
    if (pointee < reader->ir.types.count)
        reader->type_details.at[pointee].pointer = reader->ir.types.count;
    else
        table->points_ahead = true;
}

static void read_type(struct reader *reader, struct table *table)
{
    struct dxf_bitstream *stream = &reader->stream;
    struct dxf_ir_type *type = start_type(reader);
    if (!type)
        return;
    struct type_detail *detail = &reader->type_details.at[reader->ir.types.count];
    switch (stream->code) {
    case TYPE_VOID:
        type->kind = DXF_TYPE_VOID;
        break;
    case TYPE_HALF:
        type->kind = DXF_TYPE_HALF;
        break;
    case TYPE_FLOAT:
        type->kind = DXF_TYPE_FLOAT;
        break;
    case TYPE_DOUBLE:
        type->kind = DXF_TYPE_DOUBLE;
        break;
    case TYPE_INTEGER:
        read_integer_type(reader, type);
        break;
    case TYPE_POINTER:
        read_pointer_type(reader, table, type);
        break;
    case TYPE_ARRAY:
    case TYPE_VECTOR:
        type->kind = stream->code == TYPE_ARRAY ? DXF_TYPE_ARRAY : DXF_TYPE_VECTOR;
        type->size = take_size(stream);
        type->parts = take_parts(reader, 1);
        break;
    case TYPE_OPAQUE:
    case TYPE_NAMED_STRUCT:
        type->name = table->name;
        table->name = 0;
        /* fall through */
    case TYPE_UNNAMED_STRUCT:
        type->kind = DXF_TYPE_STRUCT;
        type->packed = dxf_take_field(stream) && stream->code != TYPE_OPAQUE;
        type->parts = take_parts(reader, dxf_all_fields_left(stream));
        break;
    case TYPE_FUNCTION:
        type->kind = DXF_TYPE_FUNCTION;
        detail->is_variadic = dxf_take_field(stream);
        type->parts = take_parts(reader, DXF_MAX(dxf_all_fields_left(stream), 1));
        detail->takes_only_values = !table->has_valueless || are_all_values(reader, type->parts);
        break;
    case TYPE_LABEL:
    case TYPE_METADATA:
        detail->holds_no_value = table->has_valueless = true;
        break;
    case TYPE_X86_FP80:
    case TYPE_FP128:
    case TYPE_PPC_FP128:
    case TYPE_X86_MMX:
        break;
    default:
        dxf_bitstream_fail(stream, "a type has the unknown code %u", stream->code);
    }
    count_type(reader);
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

void dxf_read_types(struct reader *reader, struct dxf_block *block)
{
    struct dxf_bitstream *stream = &reader->stream;
    if (reader->ir.types.count)
        dxf_bitstream_fail(stream, "there is a second type table");
    size_t estimate = dxf_block_bits(block) / BITS_PER_TYPE;
    if (!DXF_STREAM_RESERVE(stream, reader->ir.types, estimate) ||
        !DXF_STREAM_RESERVE(stream, reader->type_details, estimate))
        return;
    struct table table = {0};
    reader->boolean_type = reader->default_constant_type = DXF_NONE;
    block->packed_codes[false] = 1U << TYPE_STRUCT_NAME;
    block->packed_codes[true] =
        1U << TYPE_FUNCTION | 1U << TYPE_NAMED_STRUCT | 1U << TYPE_UNNAMED_STRUCT;
    while (dxf_bitstream_next(stream, block)) {
        if (stream->code == TYPE_STRUCT_NAME)
            table.name = dxf_take_string(reader);
        else if (stream->code != TYPE_COUNT && stream->code != DXF_NESTED_BLOCK)
            read_type(reader, &table);
    }
    if (table.points_ahead)
        link_pointers(reader);
    if (reader->boolean_type == DXF_NONE)
        reader->boolean_type = add_type(reader, DXF_TYPE_INTEGER, 1, NULL, 0);
    if (reader->default_constant_type == DXF_NONE)
        reader->default_constant_type = add_type(reader, DXF_TYPE_INTEGER, 32, NULL, 0);
}
