/* The RDAT part of a library, from its code. */
#ifndef DXF_PARTS_LIBRARY_H
#define DXF_PARTS_LIBRARY_H

#include "parts/source.h"

/* The release rules that could change its RDAT. `stored` may be NULL. */
struct dxf_set dxf_library_variants(const struct dxf_module *module, const struct dxf_rdat *stored);

/* It fails only past a limit or out of memory. */
bool dxf_library_write(const struct dxf_parts_source *source, struct dxf_bytes *out,
                       struct dxf_error *error);

#endif
