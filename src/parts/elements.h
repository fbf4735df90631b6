/* What RDAT, PSV0 and the signature parts each say of signature elements. */
#ifndef DXF_PARTS_ELEMENTS_H
#define DXF_PARTS_ELEMENTS_H

#include "parts/source.h"

#define DXF_STREAM_COUNT 4
/* Of one element: a mesh shader has at most this many vertices or primitives of 32 rows. */
#define DXF_MOST_INDICES (256 * 32)

static inline bool dxf_element_is_allocated(const struct dxf_element *element)
{
    return element->start_row != -1 && element->start_column != -1;
}

/* As PSV0 and the signature parts number them, which is not as DXIL does. */
uint32_t dxf_element_register_type(const struct dxf_parts_source *source,
                                   const struct dxf_element *element);

/* The dxf_rdat_shader_flag bits that an entry has by its signatures. */
uint32_t dxf_signature_flags(const struct dxf_entry *entry);

#endif
