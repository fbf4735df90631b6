/* Checked access to metadata. A node of the wrong kind reads as zero, "" or nothing, and sets
 * `malformed`, so that a record is read straight through and tested once. */
#ifndef DXF_DXIL_METADATA_H
#define DXF_DXIL_METADATA_H

#include "ir/ir.h"

struct dxf_metadata {
    const struct dxf_ir *ir;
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

#endif
