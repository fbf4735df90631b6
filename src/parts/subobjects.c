#include "parts/subobjects.h"

#include "base/map.h"
#include "base/text.h"

static bool fits(struct dxf_bytes bytes, uint32_t offset, uint64_t size)
{
    return size == 0 || (offset <= bytes.size && size <= bytes.size - offset);
}

/* A descriptor table, root constants or a root descriptor. */
static bool is_root_parameter(struct dxf_bytes bytes, uint32_t version, const uint8_t *parameter)
{
    enum {
        TABLE,
        CONSTANTS,
        LAST_TYPE = 4
    };
    uint32_t type = dxf_load32(parameter);
    uint32_t offset = dxf_load32(parameter + 8);
    uint32_t flags_size = version > 1 ? 4 : 0;
    if (type != TABLE)
        return type <= LAST_TYPE && fits(bytes, offset, type == CONSTANTS ? 12 : 8 + flags_size);
    return fits(bytes, offset, 8) &&
           fits(bytes, dxf_load32(bytes.data + offset + 4),
                (uint64_t)dxf_load32(bytes.data + offset) * (20 + flags_size));
}

static bool is_root_signature(struct dxf_bytes bytes)
{
    enum {
        NEWEST_VERSION = 3,
        PARAMETER_SIZE = 12,
        SHORTEST_SAMPLER = 52
    };
    struct dxf_cursor header = {.bytes = bytes};
    uint32_t version = dxf_cursor_u32(&header);
    uint32_t parameter_count = dxf_cursor_u32(&header);
    uint32_t parameters = dxf_cursor_u32(&header);
    uint32_t sampler_count = dxf_cursor_u32(&header);
    uint32_t samplers = dxf_cursor_u32(&header);
    dxf_cursor_u32(&header);
    bool sound = !header.overrun && version >= 1 && version <= NEWEST_VERSION &&
                 fits(bytes, parameters, (uint64_t)parameter_count * PARAMETER_SIZE) &&
                 fits(bytes, samplers, (uint64_t)sampler_count * SHORTEST_SAMPLER);
    for (size_t i = 0; sound && i < parameter_count; i++)
        sound = is_root_parameter(bytes, version, bytes.data + parameters + i * PARAMETER_SIZE);
    return sound;
}

static const char *field_fault(const struct dxf_rdat *rdat, const struct dxf_rdat_value *value)
{
    bool broken = value->broken;
    for (uint32_t i = 0; i < value->count; i++)
        broken |= dxf_rdat_item(value, i) >= rdat->parts[DXF_PART_STRINGS]->data.size;
    if (broken)
        return "refers to nothing";
    if (value->encoding == DXF_AS_CONSTANT && !dxf_rdat_value_name(value->field, value->stored))
        return "is of no known value";
    if (value->field == DXF_RDAT_ROOT_SIGNATURE && !is_root_signature(value->bytes))
        return "is no serialized root signature";
    return NULL;
}

const char *dxf_subobjects_fault(struct dxf_arena *arena, const struct dxf_rdat *rdat)
{
    struct dxf_map names = {0};
    for (uint32_t i = 0; i < rdat->subobject_count; i++) {
        const char *name = rdat->subobjects[i].name;
        struct dxf_rdat_row row = dxf_rdat_row(rdat, DXF_PART_SUBOBJECTS, i);
        for (const struct dxf_rdat_slot *slot = NULL; (slot = dxf_rdat_next_slot(row, slot));) {
            struct dxf_rdat_value value = dxf_rdat_slot_value(row, slot);
            const char *fault = field_fault(rdat, &value);
            if (fault)
                return dxf_text_format(arena, "subobject `%s`: its field %s %s", name,
                                       dxf_rdat_meaning(value.field)->name, fault);
        }
        if (dxf_map_intern(arena, &names, name, strlen(name), i) != i)
            return dxf_text_format(arena, "subobject `%s` is defined twice", name);
    }
    return NULL;
}
