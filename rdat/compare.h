/* Two RDAT payloads, field by field. */
#ifndef DXF_RDAT_COMPARE_H
#define DXF_RDAT_COMPARE_H

#include "rdat/rdat.h"

struct dxf_rdat_difference {
    const char *text;     /* "function `shade`, payload size: declared 16, computed 32" */
    const char *function; /* the unmangled name of the function that it is about, or NULL */
    bool in_features;     /* it is in a function's feature bits */
};
typedef DXF_VECTOR(struct dxf_rdat_difference) dxf_rdat_differences;

/* At least one unless the bytes are equal. It stops after a megabyte of text. */
dxf_rdat_differences dxf_rdat_compare(struct dxf_arena *arena, const struct dxf_rdat *declared,
                                      const struct dxf_rdat *computed);

#endif
