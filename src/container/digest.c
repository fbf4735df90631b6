#include "container/container.h"

static struct dxf_md5_job digest_job(struct dxf_bytes container, enum dxf_md5_padding variant)
{
    return (struct dxf_md5_job){.input = {container.data + DXF_CONTAINER_HASHED_OFFSET,
                                          container.size - DXF_CONTAINER_HASHED_OFFSET},
                                .padding = variant};
}

static const uint8_t *stored_digest(const struct dxf_container *container)
{
    return container->bytes.data + DXF_CONTAINER_DIGEST_OFFSET;
}

/* Three digests are one byte repeated. Any other is stale until it proves valid. */
static enum dxf_digest reserved_digest(const uint8_t *stored)
{
    static const enum dxf_digest by_byte[] = {DXF_DIGEST_ZERO, DXF_DIGEST_BYPASS,
                                              DXF_DIGEST_PREVIEW_BYPASS};
    bool repeated = memcmp(stored, stored + 1, DXF_MD5_SIZE - 1) == 0;
    return repeated && stored[0] < DXF_COUNT(by_byte) ? by_byte[stored[0]] : DXF_DIGEST_STALE;
}

/* Empty where there is no HASH part to hold it against. */
static struct dxf_bytes hashed_bitcode(const struct dxf_container *container)
{
    const struct dxf_part *code = dxf_container_part(container, "DXIL");
    struct dxf_program program;
    bool is_hashed =
        code && dxf_container_part(container, "HASH") && dxf_program_read(code, &program, NULL);
    return is_hashed ? program.bitcode : (struct dxf_bytes){0};
}

static void judge_digest(const uint8_t *stored, struct dxf_md5_job *job,
                         struct dxf_integrity *integrity)
{
    if (memcmp(job->result, stored, DXF_MD5_SIZE) != 0) {
        job->padding = DXF_MD5_DEBUG_DIGEST;
        dxf_md5(job, 1);
    }
    if (memcmp(job->result, stored, DXF_MD5_SIZE) == 0) {
        integrity->digest = DXF_DIGEST_VALID;
        integrity->debug_digest = job->padding == DXF_MD5_DEBUG_DIGEST;
    }
}

void dxf_container_integrity(const struct dxf_container *containers, size_t count,
                             struct dxf_integrity *integrities)
{
    struct dxf_md5_job jobs[2 * DXF_MAX_HASHED_TOGETHER];
    size_t owners[2 * DXF_MAX_HASHED_TOGETHER];
    size_t job_count = 0;
    for (size_t i = 0; i < count; i++) {
        integrities[i] = (struct dxf_integrity){reserved_digest(stored_digest(&containers[i]))};
        owners[job_count] = i;
        if (integrities[i].digest == DXF_DIGEST_STALE)
            jobs[job_count++] = digest_job(containers[i].bytes, DXF_MD5_RETAIL_DIGEST);
    }
    for (size_t i = 0; i < count; i++) {
        owners[job_count] = i;
        jobs[job_count] = (struct dxf_md5_job){hashed_bitcode(&containers[i]), DXF_MD5_STANDARD};
        job_count += jobs[job_count].input.size > 0;
    }
    dxf_md5(jobs, job_count);
    for (size_t i = 0; i < job_count; i++) {
        struct dxf_integrity *integrity = &integrities[owners[i]];
        if (jobs[i].padding == DXF_MD5_STANDARD)
            memcpy(integrity->bitcode_hash, jobs[i].result, DXF_MD5_SIZE);
        else
            judge_digest(stored_digest(&containers[owners[i]]), &jobs[i], integrity);
    }
}

void dxf_container_sign(uint8_t *container, size_t size, enum dxf_md5_padding variant)
{
    struct dxf_md5_job job = digest_job((struct dxf_bytes){container, size}, variant);
    dxf_md5(&job, 1);
    memcpy(container + DXF_CONTAINER_DIGEST_OFFSET, job.result, DXF_MD5_SIZE);
}
