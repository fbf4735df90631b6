/* Reading the RDAT part. */
#ifndef DXF_RDAT_RDAT_H
#define DXF_RDAT_RDAT_H

#include "base/bytes.h"
#include "rdat/layout.h"

#include <dxflags/report.h>

#define DXF_RDAT_MAX_PARTS 256

/* What a function row declares. A name that refers to nothing reads as "". */
struct dxf_rdat_function {
    const char *name;
    struct dxf_answer answer;
    uint32_t wave_min, wave_max;
};

/* A buffer or a table. All zero is one that is absent. */
struct dxf_rdat_section {
    enum dxf_rdat_part part;
    uint32_t type, size;   /* as stored */
    struct dxf_bytes data; /* of a table, its records; of the strings, up to the last NUL */
    uint32_t count, stride;
};

struct dxf_rdat {
    struct dxf_bytes bytes;
    const struct dxf_rdat_section *sections; /* in the order stored */
    uint32_t section_count;
    const struct dxf_rdat_section *parts[DXF_PART_COUNT]; /* never NULL */

    const struct dxf_rdat_function *functions;
    uint32_t function_count;
    const struct dxf_subobject *subobjects;
    uint32_t subobject_count;
};

/* Borrows `payload`. An error names the table and its offset in the payload. Records may still
 * refer to nothing, but following all their references takes time linear in the payload. */
bool dxf_rdat_read(struct dxf_arena *arena, struct dxf_bytes payload, struct dxf_rdat *rdat,
                   struct dxf_error *error);

/* One record. `data` is NULL for an index outside its table, and it then has no fields. */
struct dxf_rdat_row {
    const struct dxf_rdat *rdat;
    enum dxf_rdat_part part;
    uint32_t index;
    const uint8_t *data;
};

struct dxf_rdat_row dxf_rdat_row(const struct dxf_rdat *rdat, enum dxf_rdat_part part,
                                 uint32_t index);

/* Which slots a record has depends on its kind and its table's stride. */
bool dxf_rdat_has_slot(struct dxf_rdat_row row, const struct dxf_rdat_slot *slot);
/* Steps through them. Start from NULL; it ends with NULL. */
const struct dxf_rdat_slot *dxf_rdat_next_slot(struct dxf_rdat_row row,
                                               const struct dxf_rdat_slot *slot);

/* A field with its references followed. Members that its encoding does not use are empty. */
struct dxf_rdat_value {
    enum dxf_rdat_field_id field;
    enum dxf_rdat_encoding encoding;
    uint64_t stored;
    bool broken; /* it leads outside the part, and is otherwise empty */
    const char *string;
    struct dxf_bytes bytes;
    enum dxf_rdat_part table; /* that the items refer to */
    const uint8_t *items;     /* of an array, or the one item of a reference to a record */
    uint32_t count;
};

/* `slot` is one that the record has. */
struct dxf_rdat_value dxf_rdat_slot_value(struct dxf_rdat_row row,
                                          const struct dxf_rdat_slot *slot);
/* Zero, "" and empty for a field that the record does not have. */
struct dxf_rdat_value dxf_rdat_value(struct dxf_rdat_row row, enum dxf_rdat_field_id field);

/* The same field's `stored` alone, which is quicker. */
uint64_t dxf_rdat_number(const struct dxf_rdat_row *row, enum dxf_rdat_field_id field);

static inline uint32_t dxf_rdat_item(const struct dxf_rdat_value *value, uint32_t index)
{
    return dxf_load32(value->items + (size_t)index * 4);
}

/* "" for an offset outside the strings. */
const char *dxf_rdat_string(const struct dxf_rdat *rdat, uint32_t offset);

#endif
