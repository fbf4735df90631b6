#include "flags/operands.h"

static bool is_among(const uint32_t *values, uint32_t count, uint32_t value)
{
    for (uint32_t i = 0; i < count; i++) {
        if (values[i] == value)
            return true;
    }
    return false;
}

/* The values that a phi or select chooses from; none for anything else. */
static struct dxf_ir_span choices_of(const struct dxf_ir *ir, uint32_t value)
{
    const struct dxf_ir_instruction *phi = dxf_made_by(ir, value, DXF_IR_PHI);
    const struct dxf_ir_instruction *select = dxf_made_by(ir, value, DXF_IR_SELECT);
    if (select)
        return (struct dxf_ir_span){select->operands.first + 1, select->operands.count - 1};
    return phi ? phi->operands : (struct dxf_ir_span){0};
}

void dxf_find_sources(const struct dxf_ir *ir, uint32_t value, struct dxf_sources *sources)
{
    uint32_t visited[DXF_MAX_SOURCES];
    struct dxf_ir_span pending[DXF_MAX_SOURCES];
    uint32_t visited_count = 0;
    uint32_t depth = 0;
    sources->count = 0;
    sources->incomplete = value == DXF_NONE;
    for (uint32_t steps = 0; !sources->incomplete; steps++) {
        if (!is_among(visited, visited_count, value)) {
            visited[visited_count++] = value;
            pending[depth] = choices_of(ir, value);
            if (pending[depth++].count == 0)
                sources->values[sources->count++] = value;
        }
        while (depth && pending[depth - 1].count == 0)
            depth--;
        if (depth == 0)
            return;
        value = ir->references.at[pending[depth - 1].first++];
        pending[depth - 1].count--;
        sources->incomplete = steps + 1 == DXF_MAX_SOURCES;
    }
}

/* The values that reach the traced one, each with the bits that the masks on its way let through.
 */
struct inflows {
    struct inflow {
        uint32_t value, mask;
    } at[DXF_MAX_SOURCES];
    uint32_t count;
    struct dxf_bit_trace trace;
};

static void flow_in(const struct dxf_ir *ir, struct inflows *inflows, uint32_t value, uint32_t mask)
{
    uint64_t constant;
    if (dxf_integer(ir, value, &constant)) {
        inflows->trace.written |= (uint32_t)constant & mask;
        return;
    }
    for (uint32_t i = 0; i < inflows->count; i++)
        mask &= inflows->at[i].value == value ? ~inflows->at[i].mask : UINT32_MAX;
    if (mask && inflows->count < DXF_MAX_SOURCES)
        inflows->at[inflows->count++] = (struct inflow){value, mask};
    else
        inflows->trace.unknown |= mask;
}

static void follow(const struct dxf_ir *ir, struct inflows *inflows, struct inflow inflow)
{
    const struct dxf_ir_instruction *either = dxf_made_by(ir, inflow.value, DXF_IR_OR);
    const struct dxf_ir_instruction *both = dxf_made_by(ir, inflow.value, DXF_IR_AND);
    for (uint32_t side = 0; both && side < 2; side++) {
        uint64_t mask;
        if (dxf_integer(ir, dxf_ir_part(ir, both->operands, side), &mask)) {
            flow_in(ir, inflows, dxf_ir_part(ir, both->operands, 1 - side),
                    inflow.mask & (uint32_t)mask);
            return;
        }
    }
    struct dxf_ir_span inputs = either ? either->operands : choices_of(ir, inflow.value);
    if (inputs.count == 0 || inputs.count > DXF_MAX_SOURCES)
        inflows->trace.unknown |= inflow.mask;
    for (uint32_t i = 0; i < DXF_MIN(inputs.count, DXF_MAX_SOURCES); i++)
        flow_in(ir, inflows, dxf_ir_part(ir, inputs, i), inflow.mask);
}

struct dxf_bit_trace dxf_trace_bits(const struct dxf_ir *ir, uint32_t value)
{
    struct inflows inflows = {0};
    flow_in(ir, &inflows, value, UINT32_MAX);
    for (uint32_t i = 0; i < inflows.count; i++)
        follow(ir, &inflows, inflows.at[i]);
    return inflows.trace;
}
