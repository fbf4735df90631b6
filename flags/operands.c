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
