#include "api/shader.h"

size_t dxf_shader_foresee(dxf_shader *shader, const struct dxf_bytes *upcoming, size_t count)
{
    if (!shader || !upcoming)
        return 0;
    struct dxf_foreseen *foreseen = &shader->foreseen;
    struct dxf_container containers[DXF_MAX_HASHED_TOGETHER];
    dxf_arena_reset(&shader->arena);
    shader->loaded = false;
    foreseen->next = foreseen->count = 0;

    /* What cannot be read here is left to its load, which says why. */
    size_t taken = DXF_MIN(count, DXF_COUNT(containers));
    for (size_t i = 0; i < taken; i++) {
        if (upcoming[i].data &&
            dxf_container_read(&shader->arena, upcoming[i], &containers[foreseen->count], NULL))
            foreseen->inputs[foreseen->count++] = upcoming[i];
    }
    dxf_container_integrity(containers, foreseen->count, foreseen->integrities);
    return taken;
}

const struct dxf_integrity *dxf_take_foreseen(struct dxf_foreseen *foreseen, struct dxf_bytes input)
{
    size_t next = foreseen->next;
    if (next < foreseen->count && foreseen->inputs[next].data == input.data &&
        foreseen->inputs[next].size == input.size)
        return &foreseen->integrities[foreseen->next++];
    foreseen->count = 0;
    return NULL;
}
