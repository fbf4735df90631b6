/* The readers of single metadata records, for module.c. Each leaves its verdict in `malformed`. */
#ifndef DXF_DXIL_RECORDS_H
#define DXF_DXIL_RECORDS_H

#include "dxil/metadata.h"
#include "dxil/module.h"

enum dxf_entry_field {
    DXF_ENTRY_FUNCTION,
    DXF_ENTRY_NAME,
    DXF_ENTRY_SIGNATURES,
    DXF_ENTRY_RESOURCES,
    DXF_ENTRY_TAGS
};

struct dxf_resource dxf_resource_read(struct dxf_metadata *metadata, struct dxf_ir_span record,
                                      enum dxf_resource_class resource_class);

/* `stage` is the module's; an entry of a library names its own. */
void dxf_entry_read(struct dxf_arena *arena, struct dxf_metadata *metadata,
                    struct dxf_ir_span record, uint32_t stage, struct dxf_entry *entry);

#endif
