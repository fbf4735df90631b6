/* Checked access to metadata. A node of the wrong kind reads as zero, "" or nothing, and sets
 * `malformed`, so that a record is read straight through and tested once. */
#ifndef DXF_DXIL_METADATA_H
#define DXF_DXIL_METADATA_H

#include "ir/ir.h"

/* Tuples can be shared, so a small module could otherwise spell out a vast one. */
#define DXF_MAX_METADATA_FIELDS (1U << 24)

struct dxf_metadata {
    const struct dxf_ir *ir;
    uint64_t fields_read;
    bool malformed;
};

/* The nodes under a name such as "dx.version"; none when it is absent. */
struct dxf_ir_span dxf_metadata_named(const struct dxf_ir *ir, const char *name);

/* Each reads field `index` of `tuple`. A null field is an empty tuple, and DXF_NONE as a value. */
struct dxf_ir_span dxf_metadata_tuple(struct dxf_metadata *metadata, struct dxf_ir_span tuple,
                                      uint32_t index);
const char *dxf_metadata_string(struct dxf_metadata *metadata, struct dxf_ir_span tuple,
                                uint32_t index);
uint32_t dxf_metadata_value(struct dxf_metadata *metadata, struct dxf_ir_span tuple,
                            uint32_t index);
uint64_t dxf_metadata_u64(struct dxf_metadata *metadata, struct dxf_ir_span tuple, uint32_t index);

static inline uint32_t dxf_metadata_u32(struct dxf_metadata *metadata, struct dxf_ir_span tuple,
                                        uint32_t index)
{
    return (uint32_t)dxf_metadata_u64(metadata, tuple, index);
}

/* The first `count` integers of the tuple in field `index`. */
void dxf_metadata_numbers(struct dxf_metadata *metadata, struct dxf_ir_span tuple, uint32_t index,
                          uint32_t *numbers, uint32_t count);

/* A tag list is a flat tuple of tags and values. This gives the value's index, or DXF_NONE. */
uint32_t dxf_metadata_tag(struct dxf_metadata *metadata, struct dxf_ir_span tags, uint32_t tag);
uint32_t dxf_metadata_tagged_u32(struct dxf_metadata *metadata, struct dxf_ir_span tags,
                                 uint32_t tag, uint32_t when_absent);
struct dxf_ir_span dxf_metadata_tagged_tuple(struct dxf_metadata *metadata, struct dxf_ir_span tags,
                                             uint32_t tag);

#endif
