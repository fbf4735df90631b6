/* A function's block: its arguments, constants, instructions and their locations. */
#include "loader/body.h"
#include "loader/shortcuts.h"

static void add_arguments(struct reader *reader, uint32_t function_value)
{
    struct dxf_ir *ir = &reader->ir;
    uint32_t type = dxf_pointee_type(reader, ir->values.at[function_value].type);
    struct dxf_ir_span parts = ir->types.at[type].parts;
    if (!dxf_bitstream_charge(&reader->stream, parts.count) ||
        !DXF_STREAM_RESERVE(&reader->stream, ir->values, parts.count))
        return;
    for (uint32_t i = 1; i < parts.count; i++)
        ir->values.at[ir->values.count++] = (struct dxf_ir_value){
            .kind = DXF_VALUE_ARGUMENT, .type = dxf_ir_part(ir, parts, i), .index = i - 1};
}

static void read_nested_block(struct reader *reader)
{
    struct dxf_block block;
    dxf_bitstream_enter(&reader->stream, &block);
    if (block.id == BLOCK_CONSTANTS) {
        uint32_t first = reader->ir.values.count;
        dxf_read_constants(reader, &block);
        dxf_finish_constants(reader, first);
    } else if (block.id == BLOCK_METADATA && reader->with_locations) {
        dxf_read_metadata(reader, &block, true);
    }
}

/* Gives each instruction so far an entry, and the last its `location`. */
static void locate(struct body *body, uint32_t location)
{
    struct reader *reader = body->reader;
    dxf_indices *locations = &reader->ir.instruction_locations;
    while (locations->count < reader->ir.instructions.count) {
        if (!DXF_STREAM_PUSH(&reader->stream, *locations, DXF_NONE))
            return;
    }
    if (body->last_located != DXF_NONE)
        locations->at[body->last_located] = location;
    body->last_located = DXF_NONE;
}

/* A record gives one value, up to two instructions, and a reference per field. One that is too
 * short, or implies a type, gives a few references more. */
static bool make_room(struct body *body)
{
    enum {
        SPARE_REFERENCES = 8
    };
    struct dxf_bitstream *stream = &body->reader->stream;
    struct dxf_ir *ir = &body->reader->ir;
    start_operands(body);
    return DXF_STREAM_RESERVE(stream, ir->values, 1) &&
           DXF_STREAM_RESERVE(stream, ir->instructions, 2) &&
           DXF_STREAM_RESERVE(stream, ir->references, dxf_field_count(stream) + SPARE_REFERENCES);
}

static void read_records(struct body *body, struct dxf_block *block)
{
    struct reader *reader = body->reader;
    struct dxf_bitstream *stream = &reader->stream;
    uint32_t location = DXF_NONE;
    for (;;) {
        if (stream->memo)
            dxf_shortcut_calls(body, block);
        if (!dxf_bitstream_next(stream, block))
            break;
        if (stream->code == DXF_NESTED_BLOCK) {
            read_nested_block(reader);
        } else if (stream->code == FUNCTION_BLOCK_COUNT) {
            if (body->block_count)
                dxf_bitstream_fail(stream, "a function declares its blocks twice");
            body->block_count = dxf_take_field(stream);
        } else if (stream->code != FUNCTION_LOCATION && stream->code != FUNCTION_SAME_LOCATION) {
            if (make_room(body))
                dxf_read_instruction(body);
        } else if (reader->with_locations) {
            if (stream->code == FUNCTION_LOCATION)
                location = dxf_take_location(reader);
            locate(body, location);
        }
    }
    if (reader->with_locations)
        locate(body, DXF_NONE);
}

/* These values come after the numbered ones, to keep ids and indices in step. */
static void add_unnumbered_values(struct body *body)
{
    struct dxf_ir *ir = &body->reader->ir;
    if (!DXF_STREAM_RESERVE(&body->reader->stream, ir->values, body->unnumbered.count))
        return;
    for (uint32_t i = 0; i < body->unnumbered.count; i++) {
        uint32_t index = body->unnumbered.at[i];
        ir->references.at[ir->instructions.at[index + 1].operands.first] = ir->values.count;
        ir->values.at[ir->values.count++] = (struct dxf_ir_value){
            .kind = DXF_VALUE_INSTRUCTION, .type = ir->instructions.at[index].type, .index = index};
    }
}

void dxf_read_body(struct reader *reader, struct function_body *source)
{
    struct dxf_bitstream *stream = &reader->stream;
    struct dxf_ir *ir = &reader->ir;
    struct dxf_ir_function *function = &ir->functions.at[ir->values.at[source->value].index];
    uint32_t module_node_count = ir->nodes.count;
    struct body body = {
        .reader = reader, .block_start = ir->instructions.count, .last_located = DXF_NONE};
    function->blocks.first = ir->blocks.count;
    function->instructions.first = ir->instructions.count;
    reader->local_value_shift = ir->values.count - reader->module_value_count;

    add_arguments(reader, source->value);
    read_records(&body, &source->block);

    function->blocks.count = ir->blocks.count - function->blocks.first;
    function->instructions.count = ir->instructions.count - function->instructions.first;
    if (!body.block_count || function->blocks.count != body.block_count ||
        body.block_start != ir->instructions.count)
        dxf_bitstream_fail(stream, "a function does not have the blocks that it declares");
    if (body.ids_needed > ir->values.count - reader->local_value_shift)
        dxf_bitstream_fail(stream, "a function uses a value that it never defines");
    if (!stream->failed)
        add_unnumbered_values(&body);
    ir->nodes.count = module_node_count;
    reader->debug_nodes.count = DXF_MIN(reader->debug_nodes.count, module_node_count);
}
