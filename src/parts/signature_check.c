/* ISG1, OSG1 and PSG1: a row for each semantic index of each element, in an order of their own. */
#include "parts/checks.h"
#include "parts/elements.h"
#include "parts/words.h"

#define MOST_ROWS 4096

enum row_offset {
    ROW_STREAM = 0,
    ROW_NAME = 4,
    ROW_INDEX = 8,
    ROW_SYSTEM_VALUE = 12,
    ROW_COMPONENT_TYPE = 16,
    ROW_REGISTER = 20,
    ROW_MASK = 24,
    ROW_SIZE = 32
};

/* The semantic kinds that bear on no requirement, and so are not among DXIL's shared constants. */
enum {
    VERTEX_ID = 1,
    INSTANCE_ID,
    CLIP_DISTANCE = 6,
    CULL_DISTANCE,
    PRIMITIVE_ID = 10,
    IS_FRONT_FACE = 13,
    COVERAGE,
    TARGET = 16,
    TESS_FACTOR = 25,
    INSIDE_TESS_FACTOR,
    CULL_PRIMITIVE = 30
};

/* D3D_NAME by semantic kind. Those that no signature part holds are 0, like an arbitrary one. */
static const uint8_t system_values[] = {
    [VERTEX_ID] = 6,
    [INSTANCE_ID] = 8,
    [DXF_SEMANTIC_POSITION] = 1,
    [DXF_SEMANTIC_RENDER_TARGET_INDEX] = 4,
    [DXF_SEMANTIC_VIEWPORT_INDEX] = 5,
    [CLIP_DISTANCE] = 2,
    [CULL_DISTANCE] = 3,
    [PRIMITIVE_ID] = 7,
    [DXF_SEMANTIC_SAMPLE_INDEX] = 10,
    [IS_FRONT_FACE] = 9,
    [COVERAGE] = 66,
    [DXF_SEMANTIC_INNER_COVERAGE] = 70,
    [TARGET] = 64,
    [DXF_SEMANTIC_DEPTH] = 65,
    [DXF_SEMANTIC_DEPTH_LESS_EQUAL] = 68,
    [DXF_SEMANTIC_DEPTH_GREATER_EQUAL] = 67,
    [DXF_SEMANTIC_STENCIL_REF] = 69,
    [DXF_SEMANTIC_BARYCENTRICS] = 23,
    [DXF_SEMANTIC_SHADING_RATE] = 24,
    [CULL_PRIMITIVE] = 25,
};

struct signature_part {
    struct dxf_findings *findings;
    const struct dxf_parts_source *source;
    enum dxf_signature_kind kind;
    const struct dxf_part *part;
    const uint8_t *rows;
    uint32_t count, next; /* the search goes on from the last match, which is usually right */
    uint8_t *matched;
};

static uint32_t system_value_of(const struct dxf_entry *entry, const struct dxf_element *element,
                                uint32_t row)
{
    enum {
        ISOLINE = 1,
        TRIANGLE,
        QUAD
    };
    enum {
        QUAD_EDGE = 11,
        QUAD_INSIDE,
        TRIANGLE_EDGE,
        TRIANGLE_INSIDE,
        LINE_DETAIL,
        LINE_DENSITY
    };
    bool inside = element->semantic == INSIDE_TESS_FACTOR;
    if (!inside && element->semantic != TESS_FACTOR)
        return element->semantic < DXF_COUNT(system_values) ? system_values[element->semantic] : 0;
    if (entry->domain == QUAD)
        return inside ? QUAD_INSIDE : QUAD_EDGE;
    if (entry->domain == TRIANGLE)
        return inside ? TRIANGLE_INSIDE : TRIANGLE_EDGE;
    return entry->domain != ISOLINE || inside ? 0 : row ? LINE_DETAIL : LINE_DENSITY;
}

static const char *system_value_text(struct dxf_arena *arena, uint32_t value)
{
    for (uint32_t semantic = 1; value && semantic < DXF_COUNT(system_values); semantic++) {
        if (system_values[semantic] == value)
            return dxf_rdat_value_name(DXF_RDAT_SEMANTIC, semantic);
    }
    return value ? dxf_text_format(arena, "%u", value) : "none";
}

static bool has_name(const struct signature_part *signature, const uint8_t *row, const char *name)
{
    struct dxf_cursor cursor = {.bytes = signature->part->data};
    dxf_cursor_take(&cursor, dxf_load32(row + ROW_NAME));
    size_t size = strlen(name) + 1;
    const uint8_t *stored = dxf_cursor_take(&cursor, size).data;
    return stored && memcmp(stored, name, size) == 0;
}

static const uint8_t *claim_row(struct signature_part *signature, const struct dxf_element *element,
                                uint32_t index)
{
    for (uint32_t tried = 0; tried < signature->count; tried++) {
        uint32_t at = signature->next;
        const uint8_t *row = signature->rows + (size_t)at * ROW_SIZE;
        signature->next = at + 1 == signature->count ? 0 : at + 1;
        if (!signature->matched[at] && dxf_load32(row + ROW_INDEX) == index &&
            dxf_load32(row + ROW_STREAM) == element->stream &&
            has_name(signature, row, element->name)) {
            signature->matched[at] = true;
            return row;
        }
    }
    return NULL;
}

/* NULL when the row is right. */
static const char *row_difference(const struct signature_part *signature,
                                  const struct dxf_element *element, uint32_t position,
                                  const uint8_t *row)
{
    struct dxf_arena *arena = signature->source->arena;
    uint32_t declared = dxf_load32(row + ROW_SYSTEM_VALUE);
    uint32_t computed = system_value_of(signature->source->module->entries, element, position);
    if (declared != computed)
        return dxf_text_format(arena, "system value: declared %s, computed %s",
                               system_value_text(arena, declared),
                               system_value_text(arena, computed));

    bool allocated = dxf_element_is_allocated(element);
    uint32_t step = allocated ? element->rows / element->index_count : 0;
    uint32_t columns = (1U << DXF_MIN(element->columns, 4)) - 1;
    const struct {
        const char *name;
        uint32_t declared, computed;
    } fields[] = {
        {"component type", dxf_load32(row + ROW_COMPONENT_TYPE),
         dxf_element_register_type(signature->source, element)},
        {"register", dxf_load32(row + ROW_REGISTER),
         (uint32_t)element->start_row + position * step},
        {"mask", row[ROW_MASK], columns << (allocated ? element->start_column & 3 : 0) & 0xF},
    };
    for (size_t i = 0; i < DXF_COUNT(fields); i++) {
        if (fields[i].declared != fields[i].computed)
            return dxf_text_format(arena, "%s: declared %u, computed %u", fields[i].name,
                                   fields[i].declared, fields[i].computed);
    }
    return NULL;
}

static bool check_element(struct signature_part *signature, const struct dxf_element *element)
{
    const struct dxf_entry *entry = signature->source->module->entries;
    for (uint32_t i = 0; i < element->index_count; i++) {
        const uint8_t *row = claim_row(signature, element, element->indices[i]);
        const char *difference =
            row ? row_difference(signature, element, i, row) : "its row: missing";
        if (difference) {
            dxf_diagnose(signature->findings, DXF_DIAG_SIGNATURE_MISMATCH, DXF_IN_GENERAL,
                         "%s, %s `%s` %u, %s", signature->part->code,
                         dxf_signature_noun(entry, signature->kind), element->name,
                         element->indices[i], difference);
            return false;
        }
    }
    return true;
}

/* A pixel shader reads these through operations, though its metadata may list them. */
static bool has_rows(const struct dxf_entry *entry, enum dxf_signature_kind kind,
                     const struct dxf_element *element)
{
    return !(entry->stage == DXF_STAGE_PIXEL && kind == DXF_SIGNATURE_INPUT &&
             (element->semantic == CULL_PRIMITIVE ||
              element->semantic == DXF_SEMANTIC_INNER_COVERAGE || element->semantic == COVERAGE));
}

void dxf_check_signature(struct dxf_findings *findings, const struct dxf_parts_source *source,
                         enum dxf_signature_kind kind, const struct dxf_part *part)
{
    struct signature_part signature = {findings, source, kind, part};
    struct dxf_cursor header = {.bytes = part->data};
    struct dxf_cursor body = header;
    signature.count = dxf_cursor_u32(&header);
    dxf_cursor_take(&body, dxf_cursor_u32(&header));
    signature.rows = dxf_cursor_take(&body, (uint64_t)signature.count * ROW_SIZE).data;
    if (header.overrun || body.overrun) {
        dxf_diagnose(findings, DXF_DIAG_PART_INVALID, DXF_IN_GENERAL,
                     "%s is cut short at %zu bytes", part->code, part->data.size);
        return;
    }
    if (signature.count > MOST_ROWS) {
        dxf_diagnose(findings, DXF_DIAG_PART_INVALID, DXF_IN_GENERAL,
                     "%s has %u rows, and the limit is %d", part->code, signature.count, MOST_ROWS);
        return;
    }
    signature.matched = DXF_NEW(source->arena, uint8_t, signature.count);
    const struct dxf_entry *entry = source->module->entries;
    uint32_t computed_count = 0;
    for (uint32_t i = 0; i < entry->signatures[kind].count; i++) {
        const struct dxf_element *element = &entry->signatures[kind].elements[i];
        if (!has_rows(entry, kind, element))
            continue;
        if (!signature.matched || !check_element(&signature, element))
            return;
        computed_count += element->index_count;
    }
    if (signature.count != computed_count)
        dxf_diagnose(findings, DXF_DIAG_SIGNATURE_MISMATCH, DXF_IN_GENERAL,
                     "%s, number of rows: declared %u, computed %u", part->code, signature.count,
                     computed_count);
}
