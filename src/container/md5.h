/* MD5 (RFC 1321). The container's digest pads in a way of its own, which no library offers. */
#ifndef DXF_CONTAINER_MD5_H
#define DXF_CONTAINER_MD5_H

#include <dxflags/common.h>

#define DXF_MD5_SIZE 16

enum dxf_md5_padding {
    DXF_MD5_STANDARD,
    DXF_MD5_RETAIL_DIGEST,
    DXF_MD5_DEBUG_DIGEST
};

struct dxf_md5_job {
    struct dxf_bytes input;
    enum dxf_md5_padding padding;
    uint8_t result[DXF_MD5_SIZE];
};

void dxf_md5(struct dxf_md5_job *job);

/* Each MD5 step waits for the one before, so a second hash in the same loop is nearly free. */
void dxf_md5_pair(struct dxf_md5_job *first, struct dxf_md5_job *second);

#endif
