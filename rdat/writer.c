#include "rdat/writer.h"

void dxf_rdat_writer_init(struct dxf_rdat_writer *writer, struct dxf_arena *arena,
                          struct dxf_rdat_dialect dialect)
{
    *writer = (struct dxf_rdat_writer){.arena = arena, .dialect = dialect, .array = {arena}};
    for (size_t i = 0; i < DXF_COUNT(writer->parts); i++)
        writer->parts[i].arena = arena;
    dxf_rdat_add_string(writer, "");
}

void dxf_rdat_set(struct dxf_rdat_draft *draft, enum dxf_rdat_field_id field, uint64_t value)
{
    const struct dxf_rdat_slot *slot = dxf_rdat_slot(draft->part, field);
    if (slot->kinds && !dxf_load32(draft->bytes))
        dxf_store32(draft->bytes, dxf_lowest_bit(slot->kinds));
    uint64_t bits = (value & UINT64_MAX >> (64 - slot->bits)) << slot->shift;
    uint8_t *at = draft->bytes + slot->offset;
    if (slot->bits == 32) {
        dxf_store32(at, dxf_load32(at) | (uint32_t)bits);
        return;
    }
    for (; bits; bits >>= 8)
        *at++ |= (uint8_t)bits;
}

/* Returns the byte offset of `data` in a part. */
static uint32_t place(struct dxf_rdat_writer *writer, enum dxf_rdat_part part, const void *data,
                      size_t size, bool shared)
{
    uint32_t end = writer->parts[part].bytes.count;
    uint32_t offset =
        shared ? dxf_map_intern(writer->arena, &writer->positions[part], data, size, end) : end;
    if (offset == end)
        dxf_writer_bytes(&writer->parts[part], data, size);
    return offset;
}

uint32_t dxf_rdat_add_string(struct dxf_rdat_writer *writer, const char *string)
{
    return place(writer, DXF_PART_STRINGS, string, strlen(string) + 1, true);
}

uint32_t dxf_rdat_add_array(struct dxf_rdat_writer *writer, const uint32_t *items, uint32_t count)
{
    struct dxf_writer *array = &writer->array;
    array->bytes.count = 0;
    dxf_writer_u32(array, count);
    for (uint32_t i = 0; i < count; i++)
        dxf_writer_u32(array, items[i]);
    return place(writer, DXF_PART_ARRAYS, array->bytes.at, array->bytes.count, true) / 4;
}

static uint32_t stride_of(const struct dxf_rdat_writer *writer, enum dxf_rdat_part part)
{
    bool is_short = part == DXF_PART_FUNCTIONS && !writer->dialect.long_functions;
    return is_short ? DXF_RDAT_SHORT_FUNCTION_STRIDE : dxf_rdat_layout(part)->stride;
}

uint32_t dxf_rdat_add_record(struct dxf_rdat_writer *writer, const struct dxf_rdat_draft *draft)
{
    /* A resource has an ID of its own and a function a name, so neither ever has an equal. */
    bool shared = writer->dialect.shares_records && draft->part > DXF_PART_FUNCTIONS;
    uint32_t stride = stride_of(writer, draft->part);
    return place(writer, draft->part, draft->bytes, stride, shared) / stride;
}

static uint32_t copy_strings(struct dxf_rdat_writer *writer, const struct dxf_rdat *from,
                             const struct dxf_rdat_value *value)
{
    uint32_t *offsets = DXF_NEW(writer->arena, uint32_t, value->count);
    if (!offsets)
        return DXF_RDAT_NULL;
    for (uint32_t i = 0; i < value->count; i++)
        offsets[i] = dxf_rdat_add_string(writer, dxf_rdat_string(from, dxf_rdat_item(value, i)));
    return dxf_rdat_add_array(writer, offsets, value->count);
}

void dxf_rdat_copy_subobject(struct dxf_rdat_writer *writer, struct dxf_rdat_row row)
{
    struct dxf_rdat_draft draft = {.part = row.part};
    for (const struct dxf_rdat_slot *slot = NULL; (slot = dxf_rdat_next_slot(row, slot));) {
        struct dxf_rdat_value value = dxf_rdat_slot_value(row, slot);
        uint64_t stored = value.stored;
        if (value.encoding == DXF_AS_STRING)
            stored = dxf_rdat_add_string(writer, value.string);
        else if (value.encoding == DXF_AS_STRINGS)
            stored = copy_strings(writer, row.rdat, &value);
        else if (value.encoding == DXF_AS_BYTES)
            stored = (uint64_t)value.bytes.size << 32 |
                     place(writer, DXF_PART_BYTES, value.bytes.data, value.bytes.size,
                           writer->dialect.shares_bytes);
        dxf_rdat_set(&draft, value.field, stored);
    }
    dxf_rdat_add_record(writer, &draft);
}

static void write_part(const struct dxf_rdat_writer *writer, enum dxf_rdat_part part,
                       struct dxf_writer *out)
{
    struct dxf_bytes data = dxf_writer_result(&writer->parts[part]);
    uint32_t stride = stride_of(writer, part);
    bool renumbered = writer->dialect.renumbers_stages && part >= DXF_PART_SIGNATURE_ELEMENTS;
    dxf_writer_u32(out, dxf_rdat_layout(part)->type - renumbered);
    uint32_t size_at = dxf_writer_u32(out, 0);
    if (stride) {
        dxf_writer_u32(out, (uint32_t)data.size / stride);
        dxf_writer_u32(out, stride);
    }
    dxf_writer_bytes(out, data.data, data.size);
    dxf_writer_bytes(out, NULL, (0 - data.size) % 4);
    dxf_writer_patch_u32(out, size_at, out->bytes.count - size_at - 4);
}

struct dxf_bytes dxf_rdat_finish(struct dxf_rdat_writer *writer)
{
    const size_t most_overhead_per_part = 24;
    size_t size = 8;
    uint32_t count = 0;
    for (size_t i = 0; i < DXF_COUNT(writer->parts); i++) {
        count += writer->parts[i].bytes.count != 0;
        size += writer->parts[i].bytes.count + most_overhead_per_part;
    }
    struct dxf_writer out = {writer->arena};
    if (!DXF_RESERVE(writer->arena, out.bytes, size))
        return dxf_writer_result(&out);
    dxf_writer_u32(&out, DXF_RDAT_VERSION);
    dxf_writer_u32(&out, count);
    uint32_t offset_at = dxf_writer_bytes(&out, NULL, (size_t)count * 4);
    for (enum dxf_rdat_part part = 0; part < DXF_PART_UNKNOWN; part++) {
        if (!writer->parts[part].bytes.count)
            continue;
        dxf_writer_patch_u32(&out, offset_at, out.bytes.count);
        offset_at += 4;
        write_part(writer, part, &out);
    }
    return dxf_writer_result(&out);
}
