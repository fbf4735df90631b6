/* The DXBC container: its parts, its program headers and its digest. */
#ifndef DXF_CONTAINER_CONTAINER_H
#define DXF_CONTAINER_CONTAINER_H

#include "base/bytes.h"
#include "container/md5.h"

#include <dxflags/report.h>

#define DXF_CONTAINER_MAGIC "DXBC"
#define DXF_CONTAINER_DIGEST_OFFSET 4
#define DXF_CONTAINER_HASHED_OFFSET 20
#define DXF_CONTAINER_HEADER_SIZE 32
#define DXF_PART_HEADER_SIZE 8
#define DXF_MAX_PARTS 256

struct dxf_part {
    char code[5];    /* with a NUL; an unprintable byte shows as '?' */
    uint32_t offset; /* of the data, from the start of the container; it may be misaligned */
    struct dxf_bytes data;
};

struct dxf_container {
    struct dxf_bytes bytes; /* without anything past the stated total size */
    struct dxf_part *parts; /* NULL when `arena` was */
    uint32_t part_count;
};

/* Borrows `input`. With a NULL `arena` it only checks the layout. */
bool dxf_container_read(struct dxf_arena *arena, struct dxf_bytes input,
                        struct dxf_container *container, struct dxf_error *error);

/* The first part with this four-letter code, or NULL. */
const struct dxf_part *dxf_container_part(const struct dxf_container *container, const char *code);

/* The header of a DXIL, ILDB or STAT part. */
struct dxf_program {
    uint32_t version; /* shader kind << 16 | shader model */
    uint32_t size_in_words;
    uint32_t dxil_version; /* major << 8 | minor */
    struct dxf_bytes bitcode;
};

bool dxf_program_read(const struct dxf_part *part, struct dxf_program *program,
                      struct dxf_error *error);

struct dxf_integrity {
    enum dxf_digest digest;
    bool debug_digest; /* valid, in the debug variant */
    uint8_t
        bitcode_hash[DXF_MD5_SIZE]; /* what HASH holds with flags 0; only if there is that part */
};

/* At most this many are hashed in one call. */
#define DXF_MAX_HASHED_TOGETHER 64

/* Fills one integrity for each container. */
void dxf_container_integrity(const struct dxf_container *containers, size_t count,
                             struct dxf_integrity *integrities);

/* Writes the digest of a finished container into its header. */
void dxf_container_sign(uint8_t *container, size_t size, enum dxf_md5_padding variant);

#endif
