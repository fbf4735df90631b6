/* The facts of a call to a DXIL operation. */
#ifndef DXF_FLAGS_OPERATIONS_H
#define DXF_FLAGS_OPERATIONS_H

#include "flags/scan.h"

/* `seen->opcode` must be set. */
void dxf_scan_operation(struct dxf_scanner *scanner, const struct dxf_ir_instruction *call,
                        unsigned traits, struct dxf_observation *seen);

/* ResMayNotAlias exists from this DXIL version on, whatever the validator. */
static inline bool dxf_tracks_aliasing(const struct dxf_module *module)
{
    return module->dxil_version >= DXF_VERSION(1, 7);
}

static inline void dxf_note_double_extension(struct dxf_summary *summary, unsigned traits)
{
    dxf_note_if(summary, traits & DXF_TRAIT_DOUBLE, DXF_FACT_DOUBLE_EXTENSION);
    dxf_note_if(summary, traits & DXF_TRAIT_DOUBLE_VECTOR, DXF_FACT_DOUBLE_VECTOR_EXTENSION);
}

#endif
