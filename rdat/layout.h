/* The layout of RDAT, described once for its reader, writer, comparer and dump. */
#ifndef DXF_RDAT_LAYOUT_H
#define DXF_RDAT_LAYOUT_H

#include "base/compiler.h"
#include "dxil/constants.h"

#define DXF_RDAT_VERSION 0x10
#define DXF_RDAT_NULL UINT32_MAX
#define DXF_RDAT_LONGEST_STRIDE 52
/* The stride of a function record up to its minimum target, where older validators end it. */
#define DXF_RDAT_SHORT_FUNCTION_STRIDE 44

/* In the order in which DXC writes them, which is not that of their types. */
enum dxf_rdat_part {
    DXF_PART_STRINGS,
    DXF_PART_RESOURCES,
    DXF_PART_FUNCTIONS,
    DXF_PART_ARRAYS,
    DXF_PART_BYTES,
    DXF_PART_SUBOBJECTS,
    DXF_PART_NODE_IDS,
    DXF_PART_NODE_ATTRIBUTES,
    DXF_PART_PORT_ATTRIBUTES,
    DXF_PART_NODE_PORTS,
    DXF_PART_NODE_INFO,
    /* From here on, the stage tables. */
    DXF_PART_SIGNATURE_ELEMENTS,
    DXF_PART_VERTEX_INFO,
    DXF_PART_PIXEL_INFO,
    DXF_PART_HULL_INFO,
    DXF_PART_DOMAIN_INFO,
    DXF_PART_GEOMETRY_INFO,
    DXF_PART_COMPUTE_INFO,
    DXF_PART_MESH_INFO,
    DXF_PART_AMPLIFICATION_INFO,
    DXF_PART_UNKNOWN,
    DXF_PART_COUNT
};

enum dxf_rdat_field_id {
#define FIELD(symbol, name, encoding, detail) DXF_RDAT_##symbol,
#include "rdat/fields.def"
#undef FIELD
    DXF_RDAT_FIELD_COUNT
};

enum dxf_rdat_encoding {
    DXF_AS_NUMBER,
    DXF_AS_CONSTANT,
    DXF_AS_STAGE,
    DXF_AS_FLAGS,
    DXF_AS_FEATURES,
    DXF_AS_STAGES,
    DXF_AS_TARGET,
    /* From here on, references. */
    DXF_AS_STRING, /* a byte offset among the strings */
    DXF_AS_BYTES,  /* an offset among the raw bytes, then a size */
    DXF_AS_RECORD, /* an index in a table */
    /* From here on, the word offset of an array: a count, then the items. */
    DXF_AS_NUMBERS,
    DXF_AS_STRINGS,
    DXF_AS_RECORDS
};

enum dxf_rdat_resource_flag {
    DXF_UAV_GLOBALLY_COHERENT = 1 << 0,
    DXF_UAV_COUNTER = 1 << 1,
    DXF_UAV_RASTERIZER_ORDERED = 1 << 2,
    DXF_UAV_ATOMIC64 = 1 << 4,
    DXF_UAV_REORDER_COHERENT = 1 << 5
};

enum dxf_rdat_shader_flag {
    DXF_SHADER_PROGRAM_ENTRY = 1 << 0,
    DXF_SHADER_POSITION_OUTPUT = 1 << 1,
    DXF_SHADER_DEPTH_OUTPUT = 1 << 2,
    DXF_SHADER_SAMPLE_FREQUENCY = 1 << 3,
    DXF_SHADER_VIEW_ID = 1 << 4
};

struct dxf_rdat_meaning {
    const char *name;
    enum dxf_rdat_encoding encoding;
    enum dxf_rdat_part target;
    const char *const *names; /* by value, or for flags by bit; NULL in the gaps */
    uint32_t name_count;
};

/* Where a record holds a field. */
struct dxf_rdat_slot {
    uint8_t field, offset, shift, bits;
    uint16_t kinds; /* a bit for each kind of record that has it, or 0 for all */
};

struct dxf_rdat_layout {
    const char *name, *record_name;
    uint32_t type;
    uint32_t stride; /* 0 for a buffer */
    /* In the order in which DXC inserts what they refer to. Where records differ by kind, the
     * first holds the kind. */
    const struct dxf_rdat_slot *slots;
    uint32_t slot_count;
};

const struct dxf_rdat_meaning *dxf_rdat_meaning(enum dxf_rdat_field_id field);
const struct dxf_rdat_layout *dxf_rdat_layout(enum dxf_rdat_part part);

/* The first slot of a table that holds `field`, or NULL. */
const struct dxf_rdat_slot *dxf_rdat_slot(enum dxf_rdat_part part, enum dxf_rdat_field_id field);

/* The table behind a function's shader info; DXF_PART_UNKNOWN for a stage without one. */
enum dxf_rdat_part dxf_rdat_info_table(uint32_t stage);

/* The bytes from `offset` that a slot touches. */
static inline unsigned dxf_rdat_slot_size(const struct dxf_rdat_slot *slot)
{
    return (slot->shift + slot->bits + 7U) / 8;
}

/* NULL for a value, or a flag's bit, that has no name. */
const char *dxf_rdat_value_name(enum dxf_rdat_field_id field, uint64_t value);

#endif
