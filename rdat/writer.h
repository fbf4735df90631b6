/* Building an RDAT payload. Everything is appended at its first use, as DXC does, so the bytes
 * follow from the order of the calls. The arena's `failed` tells whether all was written. */
#ifndef DXF_RDAT_WRITER_H
#define DXF_RDAT_WRITER_H

#include "base/map.h"
#include "rdat/rdat.h"

/* How validator versions and DXC releases differ in laying the same content out. */
struct dxf_rdat_dialect {
    bool long_functions;   /* function records go on past the minimum target */
    bool shares_records;   /* equal records are stored once */
    bool shares_bytes;     /* equal root signatures are stored once */
    bool renumbers_stages; /* each stage table has a type one lower */
};

struct dxf_rdat_writer {
    struct dxf_arena *arena;
    struct dxf_rdat_dialect dialect;
    struct dxf_writer parts[DXF_PART_UNKNOWN];
    struct dxf_map positions[DXF_PART_UNKNOWN]; /* of all that can be shared, by content */
    struct dxf_writer array;                    /* scratch */
};

void dxf_rdat_writer_init(struct dxf_rdat_writer *writer, struct dxf_arena *arena,
                          struct dxf_rdat_dialect dialect);

/* A record that is being filled. Start one as {.part = table}. */
struct dxf_rdat_draft {
    enum dxf_rdat_part part;
    uint8_t bytes[DXF_RDAT_LONGEST_STRIDE];
};

/* Sets a field of the table once, cutting `value` to its width. A field that only some kinds of
 * record have also gives the kind, if none was set. */
void dxf_rdat_set(struct dxf_rdat_draft *draft, enum dxf_rdat_field_id field, uint64_t value);

/* Each returns what a field holds to refer to it. */
uint32_t dxf_rdat_add_string(struct dxf_rdat_writer *writer, const char *string);
uint32_t dxf_rdat_add_array(struct dxf_rdat_writer *writer, const uint32_t *items, uint32_t count);
uint32_t dxf_rdat_add_record(struct dxf_rdat_writer *writer, const struct dxf_rdat_draft *draft);

/* Adds a subobject of another payload, with its strings and bytes. */
void dxf_rdat_copy_subobject(struct dxf_rdat_writer *writer, struct dxf_rdat_row row);

struct dxf_bytes dxf_rdat_finish(struct dxf_rdat_writer *writer);

#endif
