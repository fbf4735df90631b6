/* Metadata blocks. Debug information only takes its place in the numbering. */
#include "loader/shortcuts.h"

enum {
    BITS_PER_NODE = 32 /* a low estimate, to size the vector */
};

/* `bias` is 1 where a field of 0 stands for null, which so becomes DXF_NONE. */
DXF_ALWAYS_INLINE struct dxf_ir_span take_nodes(struct reader *reader, uint32_t bias)
{
    struct dxf_bitstream *stream = &reader->stream;
    dxf_indices *references = &reader->ir.references;
    struct dxf_ir_span span = {references->count, dxf_field_count(stream)};
    if (!DXF_STREAM_RESERVE(stream, *references, span.count))
        return (struct dxf_ir_span){0, 0};
    uint32_t *node = references->at + span.first;
    uint64_t needed = reader->nodes_needed;
    references->count += span.count;
    for (const uint64_t *field = dxf_fields(stream); field != stream->end_of_fields; field++) {
        *node++ = (uint32_t)*field - bias;
        needed = DXF_MAX(needed, (uint64_t)(uint32_t)*field + 1 - bias);
    }
    reader->nodes_needed = needed;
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

static void add_node(struct reader *reader, enum dxf_node_kind kind, struct dxf_ir_span parts)
{
    struct dxf_ir *ir = &reader->ir;
    if (!DXF_STREAM_RESERVE(&reader->stream, ir->nodes, 1))
        return;
    struct dxf_ir_node *node = &ir->nodes.at[ir->nodes.count++];
    node->kind = (uint8_t)kind;
    node->parts = parts;
    if (reader->with_locations)
        dxf_add_debug_node(reader);
}

static void read_node(struct reader *reader)
{
    struct dxf_bitstream *stream = &reader->stream;
    uint32_t code = stream->code;
    enum dxf_node_kind kind = DXF_NODE_OTHER;
    struct dxf_ir_span parts = {0, 0};
    if (code == METADATA_VALUE) {
        kind = DXF_NODE_VALUE;
        dxf_take_type(reader);
        parts.first = (uint32_t)dxf_take_field(stream);
        reader->constants_needed = DXF_MAX(reader->constants_needed, (uint64_t)parts.first + 1);
    } else if (code == METADATA_NODE || code == METADATA_DISTINCT_NODE) {
        kind = DXF_NODE_TUPLE;
        parts = take_nodes(reader, 1);
    } else if (code == METADATA_STRING) {
        kind = DXF_NODE_STRING;
        parts.count = dxf_all_fields_left(stream);
        parts.first = dxf_take_string(reader);
    } else if (code == METADATA_OLD_NODE || code == METADATA_OLD_FUNCTION_NODE) {
        dxf_bitstream_fail(stream, "the metadata has a form from before LLVM 3.7");
        return;
    } else if (code != METADATA_LOCATION &&
               (code < METADATA_FIRST_DEBUG || code > METADATA_LAST_DEBUG)) {
        return;
    }
    add_node(reader, kind, parts);
}

void dxf_read_metadata(struct reader *reader, struct dxf_block *block, bool in_function)
{
    struct dxf_bitstream *stream = &reader->stream;
    /* The names of attachment kinds follow in a block of their own: a sixth of a typical module. */
    if ((reader->ir.named_nodes.count && dxf_block_starts_with(stream, block, METADATA_KIND)) ||
        !DXF_STREAM_RESERVE(stream, reader->ir.nodes, dxf_block_bits(block) / BITS_PER_NODE))
        return;
    block->packed_codes[false] = 1U << METADATA_STRING | 1U << METADATA_NAME;
    for (;;) {
        if (stream->memo && !reader->with_locations)
            dxf_shortcut_nodes(reader, block);
        if (!dxf_bitstream_next(stream, block))
            return;
        if (stream->code == METADATA_NAME && !in_function)
            read_named_node(reader, block);
        else
            read_node(reader);
    }
}

void dxf_finish_metadata(struct reader *reader)
{
    if (reader->nodes_needed > reader->ir.nodes.count)
        dxf_bitstream_fail(&reader->stream, "metadata refers to nothing: there is no node %u",
                           (uint32_t)(reader->nodes_needed - 1));
    if (reader->constants_needed > reader->ir.values.count)
        dxf_bitstream_fail(&reader->stream, "metadata refers to nothing: there is no constant %u",
                           (uint32_t)(reader->constants_needed - 1));
}
