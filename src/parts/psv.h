/* PSV0, by which the runtime checks a pipeline state. */
#ifndef DXF_PARTS_PSV_H
#define DXF_PARTS_PSV_H

#include "parts/source.h"

#define DXF_PSV_VERSION_COUNT 5
#define DXF_PSV_LONGEST_INFO 56
#define DXF_PSV_ELEMENT_SIZE 16
#define DXF_PSV_STAGE_OFFSET 24
#define DXF_PSV_ELEMENT_COUNTS_OFFSET 28
#define DXF_PSV_ENTRY_NAME_OFFSET 48

/* The part has no version field: the size of its runtime info stands for one. */
struct dxf_psv_version {
    uint32_t info_size, resource_size;
    const char *validators; /* in words */
};
const struct dxf_psv_version *dxf_psv_version(unsigned version);

/* A number in the runtime info or in a record. */
struct dxf_psv_field {
    const char *name;
    uint8_t offset, size;
    uint16_t stages; /* that have it, or 0 for all */
    uint8_t value;   /* for the writer */
};

/* The fields of the runtime info in order of offset. NULL past the last. */
const struct dxf_psv_field *dxf_psv_info_field(size_t index);

/* For a shader that is no library. Incomplete when memory ran out. */
struct dxf_bytes dxf_psv_write(const struct dxf_parts_source *source, unsigned version);

/* How many four-component registers each signature spans. */
struct dxf_psv_vectors {
    uint32_t inputs, third;  /* the third is of patch constants or primitives */
    const uint32_t *outputs; /* per stream */
};
void dxf_psv_write_dependences(const struct dxf_parts_source *source,
                               struct dxf_psv_vectors vectors, struct dxf_writer *out);

#endif
