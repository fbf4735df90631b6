/* RDAT, and repairing a container. Include <dxflags/dxflags.h>. */
#ifndef DXFLAGS_RDAT_H
#define DXFLAGS_RDAT_H

#include <dxflags/common.h>

/* Which members of a field hold its value. */
enum dxf_field_type {
    DXF_FIELD_NUMBER,     /* number */
    DXF_FIELD_TEXT,       /* text: a string, or the name of a constant */
    DXF_FIELD_BITS,       /* number, and what it stands for in strings and count */
    DXF_FIELD_BYTES,      /* bytes */
    DXF_FIELD_NUMBERS,    /* numbers, count */
    DXF_FIELD_STRINGS,    /* strings, count */
    DXF_FIELD_REFERENCES, /* numbers, count: records of `table` */
    DXF_FIELD_BROKEN      /* number: an offset or index that leads outside the part */
};

struct dxf_rdat_field {
    const char *name; /* "payload_size" */
    enum dxf_field_type type;
    const char *text; /* for every type, the whole value in words */
    uint64_t number;
    struct dxf_bytes bytes;
    const uint32_t *numbers;
    const char *const *strings;
    size_t count;
    const char *table;
};

/* Which fields a record has can depend on its kind. */
struct dxf_rdat_record {
    const struct dxf_rdat_field *fields;
    size_t field_count;
};

/* One part of RDAT. A buffer, such as "strings", and an "unknown" part have no records. */
struct dxf_rdat_table {
    const char *name; /* "functions" */
    uint32_t type, size, stride;
    const struct dxf_rdat_record *records;
    size_t record_count;
};

struct dxf_rdat_dump {
    const struct dxf_rdat_table *tables; /* in the order stored */
    size_t table_count;
};

/* RDAT as the container holds it, right or wrong. It needs no readable code. DXF_E_REFUSED means
 * that there is no RDAT part. */
DXF_API enum dxf_status dxf_shader_dump_rdat(dxf_shader *shader, struct dxf_rdat_dump *out,
                                             struct dxf_error *error);

/* The payload of the RDAT part that a library's code calls for, at the validator version and
 * release of the options. Subobjects come from the stored RDAT, since nothing else holds them. */
DXF_API enum dxf_status dxf_shader_emit_rdat(dxf_shader *shader, struct dxf_bytes *out,
                                             struct dxf_error *error);

/* Write the digest even where the input's is zero, a bypass or stale. */
#define DXF_FIX_SIGN 1U

struct dxf_fix {
    struct dxf_bytes container; /* without any bytes that followed it in the input */
    const char *const *changes; /* in words; none when nothing changed */
    size_t change_count;
};

/* The container with SFI0 and RDAT rewritten from the code, and signed if it was signed before.
 * DXF_E_REFUSED means that its digest is stale, or that the result would still be wrong, as when
 * the flags inside the bitcode are. `flags` is 0 or DXF_FIX_SIGN. */
DXF_API enum dxf_status dxf_shader_fix(dxf_shader *shader, unsigned flags, struct dxf_fix *out,
                                       struct dxf_error *error);

#endif
