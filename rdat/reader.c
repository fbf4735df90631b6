/* Finding the tables of an RDAT payload. */
#include "base/error.h"
#include "rdat/rdat.h"

/* Records share strings and arrays, so a small part can stand for a vast dump. */
#define EXPANSION_FACTOR 64
#define EXPANSION_ALLOWANCE ((uint64_t)16 << 20)

static enum dxf_rdat_part part_of_type(uint32_t type)
{
    enum dxf_rdat_part part = 0;
    while (part < DXF_PART_UNKNOWN && dxf_rdat_layout(part)->type != type)
        part++;
    return part;
}

static uint32_t stored_stride(const struct dxf_rdat_section *section)
{
    return section->data.size >= 8 ? dxf_load32(section->data.data + 4) : 0;
}

/* DXC 1.8.2403 to 1.8.2407 number each stage table one lower. The strides give that away. */
static bool is_renumbered(const struct dxf_rdat_section *section)
{
    enum dxf_rdat_part next = part_of_type(section->type + 1);
    return next >= DXF_PART_SIGNATURE_ELEMENTS && next != DXF_PART_UNKNOWN &&
           stored_stride(section) == dxf_rdat_layout(next)->stride &&
           stored_stride(section) != dxf_rdat_layout(part_of_type(section->type))->stride;
}

static bool read_header(struct dxf_arena *arena, struct dxf_rdat *rdat,
                        struct dxf_rdat_section **out, struct dxf_error *error)
{
    struct dxf_cursor header = {.bytes = rdat->bytes};
    uint32_t version = dxf_cursor_u32(&header);
    uint32_t count = dxf_cursor_u32(&header);
    if (header.overrun || count > dxf_cursor_left(&header) / 4)
        return DXF_DAMAGED(error, "the RDAT header at offset 0x0 is cut short");
    if (version < DXF_RDAT_VERSION)
        return DXF_DAMAGED(error, "the RDAT header at offset 0x0 has version 0x%x, not 0x%x",
                           version, DXF_RDAT_VERSION);
    if (count > DXF_RDAT_MAX_PARTS)
        return DXF_DAMAGED(error, "the RDAT header at offset 0x4 lists %u tables; the limit is %d",
                           count, DXF_RDAT_MAX_PARTS);
    struct dxf_rdat_section *sections = DXF_NEW(arena, struct dxf_rdat_section, count);
    if (!sections)
        return DXF_NO_MEMORY(error);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t offset = dxf_cursor_u32(&header);
        struct dxf_cursor cursor = {.bytes = rdat->bytes};
        dxf_cursor_take(&cursor, offset);
        sections[i].type = dxf_cursor_u32(&cursor);
        sections[i].size = dxf_cursor_u32(&cursor);
        sections[i].data = dxf_cursor_take(&cursor, sections[i].size);
        if (cursor.overrun)
            return DXF_DAMAGED(
                error, "RDAT table %u (%s) at offset 0x%x runs past the part's %zu bytes", i,
                dxf_rdat_layout(part_of_type(sections[i].type))->name, offset, rdat->bytes.size);
    }
    rdat->sections = *out = sections;
    rdat->section_count = count;
    return true;
}

static bool read_section(struct dxf_rdat *rdat, struct dxf_rdat_section *section,
                         struct dxf_error *error)
{
    const struct dxf_rdat_layout *layout = dxf_rdat_layout(section->part);
    size_t offset = (size_t)(section->data.data - rdat->bytes.data) - 8;
    if (rdat->parts[section->part]->type)
        return DXF_DAMAGED(error, "RDAT table %s at offset 0x%zx is the second of its type",
                           layout->name, offset);
    rdat->parts[section->part] = section;
    while (section->part == DXF_PART_STRINGS && section->data.size &&
           section->data.data[section->data.size - 1])
        section->data.size--;
    if (!layout->stride)
        return true;

    struct dxf_cursor cursor = {.bytes = section->data};
    section->count = dxf_cursor_u32(&cursor);
    section->stride = dxf_cursor_u32(&cursor);
    section->data = dxf_cursor_take(&cursor, (uint64_t)section->count * section->stride);
    uint32_t shortest =
        section->part == DXF_PART_FUNCTIONS ? DXF_RDAT_SHORT_FUNCTION_STRIDE : layout->stride;
    if (cursor.overrun)
        return DXF_DAMAGED(
            error, "RDAT table %s at offset 0x%zx: %u records of %u bytes do not fit its %u",
            layout->name, offset, section->count, section->stride, section->size);
    if (section->count && section->stride < shortest)
        return DXF_DAMAGED(error,
                           "RDAT table %s at offset 0x%zx has records of %u bytes; they need %u",
                           layout->name, offset, section->stride, shortest);
    return true;
}

static bool read_sections(struct dxf_arena *arena, struct dxf_rdat *rdat, struct dxf_error *error)
{
    static const struct dxf_rdat_section absent = {DXF_PART_UNKNOWN};
    for (uint32_t i = 0; i < DXF_PART_COUNT; i++)
        rdat->parts[i] = &absent;
    struct dxf_rdat_section *sections;
    if (!read_header(arena, rdat, &sections, error))
        return false;
    bool renumbered = false;
    for (uint32_t i = 0; i < rdat->section_count; i++)
        renumbered |= is_renumbered(&sections[i]);
    for (uint32_t i = 0; i < rdat->section_count; i++) {
        uint32_t type = sections[i].type;
        sections[i].part =
            part_of_type(type + (renumbered && type > dxf_rdat_layout(DXF_PART_NODE_INFO)->type));
        if (sections[i].part != DXF_PART_UNKNOWN && !read_section(rdat, &sections[i], error))
            return false;
    }
    return true;
}

/* Takes from `budget` the bytes that a field stands for, and stops once it is spent. */
static void charge(const struct dxf_rdat *rdat, const struct dxf_rdat_value *value, int64_t *budget)
{
    *budget -= (int64_t)(strlen(value->string) + value->bytes.size + (size_t)value->count * 4);
    for (uint32_t i = 0; i < value->count && *budget >= 0; i++) {
        uint32_t item = dxf_rdat_item(value, i);
        const char *name =
            value->encoding == DXF_AS_STRINGS
                ? dxf_rdat_string(rdat, item)
                : dxf_rdat_value(dxf_rdat_row(rdat, value->table, item), DXF_RDAT_NAME).string;
        *budget -= (int64_t)strlen(name);
    }
}

static bool check_expansion(const struct dxf_rdat *rdat, struct dxf_error *error)
{
    uint64_t size = rdat->bytes.size;
    uint64_t limit = size * EXPANSION_FACTOR + EXPANSION_ALLOWANCE;
    int64_t budget = (int64_t)limit;
    for (enum dxf_rdat_part part = 0; part < DXF_PART_UNKNOWN; part++) {
        for (uint32_t i = 0; i < rdat->parts[part]->count; i++) {
            struct dxf_rdat_row row = dxf_rdat_row(rdat, part, i);
            for (const struct dxf_rdat_slot *slot = NULL; (slot = dxf_rdat_next_slot(row, slot));) {
                struct dxf_rdat_value value = dxf_rdat_slot_value(row, slot);
                charge(rdat, &value, &budget);
            }
            if (budget < 0)
                return DXF_DAMAGED(
                    error,
                    "RDAT table %s at offset 0x%zx: the records refer to more than the limit of "
                    "%u MB of names and arrays",
                    dxf_rdat_layout(part)->name, (size_t)(row.data - rdat->bytes.data),
                    (unsigned)(limit >> 20));
        }
    }
    return true;
}

static const char *name_of(const struct dxf_rdat_row *row)
{
    return dxf_rdat_string(row->rdat, (uint32_t)dxf_rdat_number(row, DXF_RDAT_NAME));
}

static struct dxf_rdat_function read_function(struct dxf_rdat_row row)
{
    return (struct dxf_rdat_function){
        .name = name_of(&row),
        .answer = {.bits = dxf_rdat_number(&row, DXF_RDAT_FEATURES),
                   .stages = (uint32_t)dxf_rdat_number(&row, DXF_RDAT_STAGES),
                   .min_target = (uint32_t)dxf_rdat_number(&row, DXF_RDAT_MIN_TARGET)},
        .wave_min = (uint32_t)dxf_rdat_number(&row, DXF_RDAT_WAVE_MIN),
        .wave_max = (uint32_t)dxf_rdat_number(&row, DXF_RDAT_WAVE_MAX),
    };
}

static struct dxf_subobject read_subobject(struct dxf_rdat_row row)
{
    return (struct dxf_subobject){
        .name = name_of(&row),
        .kind = (uint32_t)dxf_rdat_number(&row, DXF_RDAT_SUBOBJECT_KIND),
        .flags = (uint32_t)(dxf_rdat_number(&row, DXF_RDAT_CONFIG_FLAGS) |
                            dxf_rdat_number(&row, DXF_RDAT_PIPELINE_FLAGS)),
        .root_signature = dxf_rdat_value(row, DXF_RDAT_ROOT_SIGNATURE).bytes,
    };
}

bool dxf_rdat_read(struct dxf_arena *arena, struct dxf_bytes payload, struct dxf_rdat *rdat,
                   struct dxf_error *error)
{
    /* A part this small stands for little at worst, which spares most libraries the count. */
    const size_t surely_within_limit = 2048;
    *rdat = (struct dxf_rdat){.bytes = payload};
    if (!read_sections(arena, rdat, error) ||
        (payload.size > surely_within_limit && !check_expansion(rdat, error)))
        return false;

    uint32_t function_count = rdat->parts[DXF_PART_FUNCTIONS]->count;
    uint32_t subobject_count = rdat->parts[DXF_PART_SUBOBJECTS]->count;
    struct dxf_rdat_function *functions = DXF_NEW(arena, struct dxf_rdat_function, function_count);
    struct dxf_subobject *subobjects = DXF_NEW(arena, struct dxf_subobject, subobject_count);
    if (!functions || !subobjects)
        return DXF_NO_MEMORY(error);
    for (uint32_t i = 0; i < function_count; i++)
        functions[i] = read_function(dxf_rdat_row(rdat, DXF_PART_FUNCTIONS, i));
    for (uint32_t i = 0; i < subobject_count; i++)
        subobjects[i] = read_subobject(dxf_rdat_row(rdat, DXF_PART_SUBOBJECTS, i));
    rdat->functions = functions;
    rdat->function_count = function_count;
    rdat->subobjects = subobjects;
    rdat->subobject_count = subobject_count;
    return true;
}
