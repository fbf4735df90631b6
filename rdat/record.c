/* Reading the fields of a record. */
#include "rdat/rdat.h"

struct dxf_rdat_row dxf_rdat_row(const struct dxf_rdat *rdat, enum dxf_rdat_part part,
                                 uint32_t index)
{
    const struct dxf_rdat_section *table = rdat->parts[part];
    const uint8_t *data =
        index < table->count ? table->data.data + (size_t)index * table->stride : NULL;
    return (struct dxf_rdat_row){rdat, part, index, data};
}

bool dxf_rdat_has_slot(struct dxf_rdat_row row, const struct dxf_rdat_slot *slot)
{
    if (!row.data || slot->offset + dxf_rdat_slot_size(slot) > row.rdat->parts[row.part]->stride)
        return false;
    uint32_t kind = dxf_load32(row.data);
    return !slot->kinds || (kind < 16 && (slot->kinds >> kind & 1));
}

const struct dxf_rdat_slot *dxf_rdat_next_slot(struct dxf_rdat_row row,
                                               const struct dxf_rdat_slot *slot)
{
    const struct dxf_rdat_layout *layout = dxf_rdat_layout(row.part);
    for (uint32_t i = slot ? (uint32_t)(slot - layout->slots) + 1 : 0; i < layout->slot_count;
         i++) {
        if (dxf_rdat_has_slot(row, &layout->slots[i]))
            return &layout->slots[i];
    }
    return NULL;
}

static uint64_t stored_in(const uint8_t *record, const struct dxf_rdat_slot *slot)
{
    const uint8_t *at = record + slot->offset;
    if (slot->bits >= 32)
        return slot->bits == 32 ? dxf_load32(at) : dxf_load64(at);
    uint32_t word = dxf_rdat_slot_size(slot) == 1 ? *at : dxf_load16(at);
    return word >> slot->shift & (DXF_BIT(slot->bits) - 1);
}

const char *dxf_rdat_string(const struct dxf_rdat *rdat, uint32_t offset)
{
    struct dxf_bytes strings = rdat->parts[DXF_PART_STRINGS]->data;
    return offset < strings.size ? (const char *)strings.data + offset : "";
}

static void follow_bytes(const struct dxf_rdat *rdat, struct dxf_rdat_value *value)
{
    struct dxf_cursor cursor = {.bytes = rdat->parts[DXF_PART_BYTES]->data};
    dxf_cursor_take(&cursor, (uint32_t)value->stored);
    value->bytes = dxf_cursor_take(&cursor, value->stored >> 32);
    value->broken = cursor.overrun;
}

static void follow_array(const struct dxf_rdat *rdat, struct dxf_rdat_value *value)
{
    struct dxf_cursor cursor = {.bytes = rdat->parts[DXF_PART_ARRAYS]->data};
    dxf_cursor_take(&cursor, value->stored * 4);
    struct dxf_bytes items = dxf_cursor_take(&cursor, (uint64_t)dxf_cursor_u32(&cursor) * 4);
    value->items = items.data;
    value->count = (uint32_t)(items.size / 4);
    value->broken = cursor.overrun;
}

static void follow_record(struct dxf_rdat_row row, const struct dxf_rdat_slot *slot,
                          struct dxf_rdat_value *value)
{
    if (slot->field == DXF_RDAT_SHADER_INFO)
        value->table = dxf_rdat_info_table(
            (uint32_t)stored_in(row.data, dxf_rdat_slot(row.part, DXF_RDAT_STAGE)));
    value->items = row.data + slot->offset;
    value->broken = value->stored >= row.rdat->parts[value->table]->count;
    value->count = !value->broken;
}

static struct dxf_rdat_value empty_value(enum dxf_rdat_field_id field)
{
    const struct dxf_rdat_meaning *meaning = dxf_rdat_meaning(field);
    return (struct dxf_rdat_value){
        .field = field, .encoding = meaning->encoding, .string = "", .table = meaning->target};
}

struct dxf_rdat_value dxf_rdat_slot_value(struct dxf_rdat_row row, const struct dxf_rdat_slot *slot)
{
    struct dxf_rdat_value value = empty_value(slot->field);
    value.stored = stored_in(row.data, slot);
    if (value.encoding == DXF_AS_STRING) {
        value.string = dxf_rdat_string(row.rdat, (uint32_t)value.stored);
        value.broken = value.stored >= row.rdat->parts[DXF_PART_STRINGS]->data.size;
    } else if (value.encoding == DXF_AS_BYTES) {
        follow_bytes(row.rdat, &value);
    } else if (value.encoding == DXF_AS_RECORD && value.stored != DXF_RDAT_NULL) {
        follow_record(row, slot, &value);
    } else if (value.encoding >= DXF_AS_NUMBERS && value.stored != DXF_RDAT_NULL) {
        follow_array(row.rdat, &value);
    }
    return value;
}

uint64_t dxf_rdat_number(const struct dxf_rdat_row *row, enum dxf_rdat_field_id field)
{
    const struct dxf_rdat_slot *slot = dxf_rdat_slot(row->part, field);
    return slot && dxf_rdat_has_slot(*row, slot) ? stored_in(row->data, slot) : 0;
}

struct dxf_rdat_value dxf_rdat_value(struct dxf_rdat_row row, enum dxf_rdat_field_id field)
{
    const struct dxf_rdat_slot *slot = dxf_rdat_slot(row.part, field);
    return slot && dxf_rdat_has_slot(row, slot) ? dxf_rdat_slot_value(row, slot)
                                                : empty_value(field);
}
