/* The end of PSV0: which outputs depend on ViewID and on which inputs, from dx.viewIdState. */
#include "dxil/metadata.h"
#include "parts/elements.h"
#include "parts/psv.h"

/* The outputs of one stream or of the third signature: which depend on ViewID, and on which inputs.
 * Each is an offset in the part, or 0 where it has no such table. */
struct dependence {
    uint32_t view_id_mask, table;
};

/* A bit for each of the four scalars of a vector. */
static uint32_t mask_words(uint32_t vectors)
{
    return (vectors + 7) / 8;
}

static uint32_t reserve_words(struct dxf_writer *out, uint32_t count)
{
    return count ? dxf_writer_bytes(out, NULL, (size_t)count * 4) : 0;
}

/* `slots` has one for each stream, then one for the third signature. */
static void reserve_dependences(const struct dxf_parts_source *source,
                                struct dxf_psv_vectors vectors, struct dxf_writer *out,
                                uint32_t stream_count, struct dependence *slots)
{
    bool uses_view_id = dxf_has_view_id(source->features);
    uint32_t stage = source->module->stage;
    struct dependence *third = &slots[DXF_STREAM_COUNT];
    for (uint32_t i = 0; uses_view_id && i < stream_count; i++)
        slots[i].view_id_mask = reserve_words(out, mask_words(vectors.outputs[i]));
    if (uses_view_id && (stage == DXF_STAGE_HULL || stage == DXF_STAGE_MESH))
        third->view_id_mask = reserve_words(out, mask_words(vectors.third));

    uint32_t inputs = vectors.inputs * 4;
    for (uint32_t i = 0; stage != DXF_STAGE_MESH && i < stream_count; i++)
        slots[i].table = reserve_words(out, inputs * mask_words(vectors.outputs[i]));
    if (stage == DXF_STAGE_HULL)
        third->table = reserve_words(out, inputs * mask_words(vectors.third));
    else if (stage == DXF_STAGE_DOMAIN)
        third->table = reserve_words(out, vectors.third * 4 * mask_words(vectors.outputs[0]));
}

/* Moves every stream to the place of the last that has one. */
static void overlap_streams(struct dependence *slots)
{
    struct dependence last = {0};
    for (uint32_t i = DXF_STREAM_COUNT; i-- > 0;) {
        if (slots[i].view_id_mask)
            slots[i].view_id_mask = last.view_id_mask =
                DXF_MAX(last.view_id_mask, slots[i].view_id_mask);
        if (slots[i].table)
            slots[i].table = last.table = DXF_MAX(last.table, slots[i].table);
    }
}

/* The words of dx.viewIdState that are yet to be read. */
struct view_state {
    const uint32_t *words;
    uint32_t left;
};

static struct view_state read_view_state(const struct dxf_ir *ir)
{
    struct dxf_metadata metadata = {ir};
    struct dxf_ir_span named = dxf_metadata_named(ir, "dx.viewIdState");
    uint32_t id = dxf_metadata_value(&metadata, dxf_metadata_tuple(&metadata, named, 0), 0);
    if (id == DXF_NONE || metadata.malformed || ir->values.at[id].kind != DXF_VALUE_DATA)
        return (struct view_state){0};
    struct dxf_ir_span parts = ir->values.at[id].parts;
    return (struct view_state){ir->references.at + parts.first, parts.count};
}

static uint32_t next_word(struct view_state *state)
{
    if (!state->left)
        return 0;
    state->left--;
    return *state->words++;
}

static void copy_words(struct dxf_writer *out, struct view_state *state, uint32_t offset,
                       uint64_t count)
{
    for (size_t at = offset; offset && count && state->left; count--, at += 4) {
        uint32_t word = next_word(state);
        if (at + 4 <= out->bytes.count)
            dxf_store32(out->bytes.at + at, word);
    }
}

static void copy_dependence(struct dxf_writer *out, struct view_state *state,
                            struct dependence slot, uint32_t sources, uint32_t targets)
{
    uint64_t words = ((uint64_t)targets + 31) / 32;
    copy_words(out, state, slot.view_id_mask, words);
    copy_words(out, state, slot.table, words * sources);
}

void dxf_psv_write_dependences(const struct dxf_parts_source *source,
                               struct dxf_psv_vectors vectors, struct dxf_writer *out)
{
    uint32_t stage = source->module->stage;
    uint32_t stream_count = stage == DXF_STAGE_GEOMETRY ? DXF_STREAM_COUNT : 1;
    struct dependence slots[DXF_STREAM_COUNT + 1] = {{0}};
    uint32_t start = out->bytes.count;
    reserve_dependences(source, vectors, out, stream_count, slots);
    if (out->bytes.count == start)
        return;
    if (dxf_in_force(source, DXF_RULE_PSV_GS_STREAM_OVERLAP))
        overlap_streams(slots);

    struct view_state state = read_view_state(source->module->ir);
    uint32_t inputs = next_word(&state);
    uint32_t outputs = 0;
    for (uint32_t i = 0; i < stream_count; i++) {
        outputs = next_word(&state);
        copy_dependence(out, &state, slots[i], inputs, outputs);
    }
    uint32_t third = next_word(&state);
    if (stage == DXF_STAGE_DOMAIN)
        copy_dependence(out, &state, slots[DXF_STREAM_COUNT], third, outputs);
    else
        copy_dependence(out, &state, slots[DXF_STREAM_COUNT], inputs, third);
}
