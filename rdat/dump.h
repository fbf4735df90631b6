/* RDAT in words. */
#ifndef DXF_RDAT_DUMP_H
#define DXF_RDAT_DUMP_H

#include "rdat/rdat.h"

#include <dxflags/rdat.h>

/* When memory runs out these are incomplete, and the arena's `failed` is set. */
struct dxf_rdat_field dxf_rdat_describe(struct dxf_arena *arena, const struct dxf_rdat *rdat,
                                        const struct dxf_rdat_value *value);
struct dxf_rdat_dump dxf_rdat_dump(struct dxf_arena *arena, const struct dxf_rdat *rdat);

#endif
