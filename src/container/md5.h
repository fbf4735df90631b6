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

/* Each step of one hash waits for the step before, so several at once cost far less than one after
 * another. Put the longer jobs first. */
void dxf_md5(struct dxf_md5_job *jobs, size_t count);

#endif
