#include "container/container.h"

static struct dxf_md5_job digest_job(struct dxf_bytes container, enum dxf_md5_padding variant)
{
    return (struct dxf_md5_job){.input = {container.data + DXF_CONTAINER_HASHED_OFFSET,
                                          container.size - DXF_CONTAINER_HASHED_OFFSET},
                                .padding = variant};
}

/* Three digests are one byte repeated. Any other is stale until it proves valid. */
static enum dxf_digest reserved_digest(const uint8_t *stored)
{
    static const enum dxf_digest by_byte[] = {DXF_DIGEST_ZERO, DXF_DIGEST_BYPASS,
                                              DXF_DIGEST_PREVIEW_BYPASS};
    bool repeated = memcmp(stored, stored + 1, DXF_MD5_SIZE - 1) == 0;
    return repeated && stored[0] < DXF_COUNT(by_byte) ? by_byte[stored[0]] : DXF_DIGEST_STALE;
}

struct dxf_integrity dxf_container_integrity(const struct dxf_container *container,
                                             struct dxf_bytes bitcode)
{
    const uint8_t *stored = container->bytes.data + DXF_CONTAINER_DIGEST_OFFSET;
    struct dxf_integrity integrity = {.digest = reserved_digest(stored)};
    bool is_signed = integrity.digest == DXF_DIGEST_STALE;

    struct dxf_md5_job digest = digest_job(container->bytes, DXF_MD5_RETAIL_DIGEST);
    struct dxf_md5_job hash = {.input = bitcode, .padding = DXF_MD5_STANDARD};
    if (is_signed && bitcode.size)
        dxf_md5_pair(&digest, &hash);
    else if (is_signed)
        dxf_md5(&digest);
    else if (bitcode.size)
        dxf_md5(&hash);
    memcpy(integrity.bitcode_hash, hash.result, DXF_MD5_SIZE);
    if (!is_signed)
        return integrity;

    if (memcmp(digest.result, stored, DXF_MD5_SIZE) != 0) {
        digest.padding = DXF_MD5_DEBUG_DIGEST;
        dxf_md5(&digest);
    }
    if (memcmp(digest.result, stored, DXF_MD5_SIZE) == 0) {
        integrity.digest = DXF_DIGEST_VALID;
        integrity.debug_digest = digest.padding == DXF_MD5_DEBUG_DIGEST;
    }
    return integrity;
}

void dxf_container_sign(uint8_t *container, size_t size, enum dxf_md5_padding variant)
{
    struct dxf_md5_job job = digest_job((struct dxf_bytes){container, size}, variant);
    dxf_md5(&job);
    memcpy(container + DXF_CONTAINER_DIGEST_OFFSET, job.result, DXF_MD5_SIZE);
}
