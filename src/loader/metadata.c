/* Metadata blocks. Debug information only takes its place in the numbering. */
#include "ir/validate.h"
#include "loader/reader.h"

enum {
    BITS_PER_NODE = 32 /* a low estimate, to size the vector */
};

/* `bias` is 1 where a field of 0 stands for null, which so becomes DXF_NONE. */
static struct dxf_ir_span take_nodes(struct reader *reader, uint32_t bias)
{
    struct dxf_bitstream *stream = &reader->stream;
    dxf_indices *references = &reader->ir.references;
    struct dxf_ir_span span = {references->count, stream->fields.count};
    if (!DXF_STREAM_RESERVE(stream, *references, span.count))
        return (struct dxf_ir_span){0, 0};
    for (uint32_t i = 0; i < span.count; i++)
        references->at[span.first + i] = (uint32_t)stream->fields.at[i] - bias;
    references->count += span.count;
    return span;
}

static void read_named_node(struct reader *reader, struct dxf_block *block)
{
    struct dxf_bitstream *stream = &reader->stream;
    struct dxf_ir_named_node named = {.name = dxf_take_string(reader)};
    if (!dxf_bitstream_next(stream, block) || stream->code != METADATA_NAMED_NODE) {
        dxf_bitstream_fail(stream, "a metadata name is not followed by its nodes");
        return;
    }
    named.nodes = take_nodes(reader, 0);
    (void)DXF_STREAM_PUSH(stream, reader->ir.named_nodes, named);
}

static void read_node(struct reader *reader)
{
    struct dxf_bitstream *stream = &reader->stream;
    struct dxf_ir_node node = {.kind = DXF_NODE_OTHER};
    switch (stream->code) {
    case METADATA_STRING:
        node.kind = DXF_NODE_STRING;
        node.parts.count = stream->fields.count;
        node.parts.first = dxf_take_string(reader);
        break;
    case METADATA_VALUE:
        node.kind = DXF_NODE_VALUE;
        dxf_take_type(reader);
        node.parts.first = (uint32_t)dxf_take_field(stream);
        break;
    case METADATA_NODE:
    case METADATA_DISTINCT_NODE:
        node.kind = DXF_NODE_TUPLE;
        node.parts = take_nodes(reader, 1);
        break;
    case METADATA_OLD_NODE:
    case METADATA_OLD_FUNCTION_NODE:
        dxf_bitstream_fail(stream, "the metadata has a form from before LLVM 3.7");
        return;
    case METADATA_LOCATION:
        break;
    default:
        if (stream->code < METADATA_FIRST_DEBUG || stream->code > METADATA_LAST_DEBUG)
            return;
    }
    if (DXF_STREAM_PUSH(stream, reader->ir.nodes, node) && reader->with_locations)
        dxf_add_debug_node(reader);
}

void dxf_read_metadata(struct reader *reader, struct dxf_block *block, bool in_function)
{
    struct dxf_bitstream *stream = &reader->stream;
    size_t estimate = dxf_block_bits(block) / BITS_PER_NODE;
    if (!dxf_bitstream_next(stream, block))
        return;
    /* The names of attachment kinds follow in a block of their own: a sixth of a typical module. */
    if (stream->code == METADATA_KIND && reader->ir.named_nodes.count)
        return;
    if (!DXF_STREAM_RESERVE(stream, reader->ir.nodes, estimate))
        return;
    do {
        if (stream->code == METADATA_NAME && !in_function)
            read_named_node(reader, block);
        else
            read_node(reader);
    } while (dxf_bitstream_next(stream, block));
}

void dxf_finish_metadata(struct reader *reader)
{
    const struct dxf_ir *ir = &reader->ir;
    for (uint32_t i = 0; i < ir->nodes.count; i++) {
        if (!dxf_ir_node_is_valid(ir, &ir->nodes.at[i]))
            dxf_bitstream_fail(&reader->stream, "metadata node %u refers to nothing", i);
    }
    for (uint32_t i = 0; i < ir->named_nodes.count; i++) {
        if (!dxf_ir_all_below(ir, ir->named_nodes.at[i].nodes, ir->nodes.count))
            dxf_bitstream_fail(&reader->stream, "named metadata node %u refers to nothing", i);
    }
}
