#include "api/shader.h"

size_t dxf_shader_foresee(dxf_shader *shader, const struct dxf_bytes *upcoming, size_t count)
{
    if (!shader)
        return 0;
    struct dxf_foreseen *foreseen = &shader->foreseen;
    struct dxf_container containers[DXF_MAX_HASHED_TOGETHER];
    dxf_arena_reset(&shader->arena);
    shader->loaded = false;
    foreseen->next = foreseen->count = 0;

    /* What cannot be read here is left to its load, which says why. */
    size_t taken = upcoming ? DXF_MIN(count, DXF_COUNT(containers)) : 0;
    for (size_t i = 0; i < taken; i++) {
        if (!upcoming[i].data ||
            !dxf_container_read(&shader->arena, upcoming[i], &containers[foreseen->count], NULL))
            continue;
        memcpy(foreseen->digests[foreseen->count], upcoming[i].data + DXF_CONTAINER_DIGEST_OFFSET,
               DXF_MD5_SIZE);
        foreseen->inputs[foreseen->count++] = upcoming[i];
    }
    dxf_container_integrity(containers, foreseen->count, foreseen->integrities);
    return taken;
}

const struct dxf_integrity *dxf_take_foreseen(struct dxf_foreseen *foreseen, struct dxf_bytes input)
{
    size_t next = foreseen->next;
    /* The digest tells when a caller left the list unfinished and reused its buffers. */
    if (next < foreseen->count && foreseen->inputs[next].data == input.data &&
        foreseen->inputs[next].size == input.size &&
        memcmp(foreseen->digests[next], input.data + DXF_CONTAINER_DIGEST_OFFSET, DXF_MD5_SIZE) ==
            0)
        return &foreseen->integrities[foreseen->next++];
    foreseen->count = 0;
    return NULL;
}
