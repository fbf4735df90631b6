/* Reading the RDAT part. */
#ifndef DXF_RDAT_RDAT_H
#define DXF_RDAT_RDAT_H

#include "base/arena.h"
#include "dxil/constants.h"

#include <dxflags/report.h>

/* What a function row declares. A name that refers to nothing reads as "". */
struct dxf_rdat_function {
    const char *name;
    struct dxf_answer answer;
    uint32_t wave_min, wave_max;
};

struct dxf_rdat {
    struct dxf_bytes bytes;
    const struct dxf_rdat_function *functions;
    uint32_t function_count;
    const struct dxf_subobject *subobjects;
    uint32_t subobject_count;
};

/* Borrows `payload`. An error names the table and its offset in the payload. */
bool dxf_rdat_read(struct dxf_arena *arena, struct dxf_bytes payload, struct dxf_rdat *rdat,
                   struct dxf_error *error);

#endif
