/* The instructions that end a basic block. */
#include "loader/body.h"

/* The successors are every `step`-th field from `first` to before `end`. */
static struct dxf_ir_span add_successors(struct body *body, uint32_t first, uint32_t end,
                                         uint32_t step)
{
    struct dxf_bitstream *stream = &body->reader->stream;
    dxf_indices *references = &body->reader->ir.references;
    uint32_t start = references->count;
    for (uint32_t i = first; i < end; i += step) {
        if (dxf_fields(stream)[i] >= body->block_count)
            dxf_bitstream_fail(stream, "a branch leads to a block that does not exist");
        references->at[references->count++] = (uint32_t)dxf_fields(stream)[i];
    }
    return (struct dxf_ir_span){start, references->count - start};
}

/* A block, or two blocks and a condition. */
static struct dxf_ir_span read_branch(struct body *body)
{
    take_field(body);
    if (!fields_left(body))
        return add_successors(body, 0, dxf_field_count(&body->reader->stream), 1);
    take_field(body);
    dxf_take_operand(body, body->reader->boolean_type);
    return add_successors(body, 0, 2, 1);
}

/* A type, the selector and the default block, then a value and a block for each case. */
static struct dxf_ir_span read_switch(struct body *body)
{
    dxf_take_operand(body, dxf_take_type(body->reader));
    take_field(body);
    while (fields_left(body)) {
        add_operand(body, use_value(body, (uint32_t)take_field(body)));
        take_field(body);
    }
    return add_successors(body, 2, dxf_field_count(&body->reader->stream), 2);
}

void dxf_read_terminator(struct body *body)
{
    struct dxf_bitstream *stream = &body->reader->stream;
    struct dxf_ir *ir = &body->reader->ir;
    struct dxf_ir_block block = {.instructions.first = body->block_start};
    if (stream->code == FUNCTION_BRANCH)
        block.successors = read_branch(body);
    else if (stream->code == FUNCTION_SWITCH)
        block.successors = read_switch(body);
    else if (stream->code == FUNCTION_RETURN && fields_left(body))
        dxf_take_typed_operand(body);
    add_instruction(body, stream->code == FUNCTION_RETURN ? DXF_IR_RETURN : DXF_IR_OTHER, DXF_NONE);
    block.instructions.count = ir->instructions.count - body->block_start;
    body->block_start = ir->instructions.count;
    (void)DXF_STREAM_PUSH(stream, ir->blocks, block);
}
