/* The whole check, as a program that embeds the library does it. The argument may name a call to
 * make after each load, or be "many" for the way that docs/embedding.md advises. */
#include "subject.h"

#include <dxflags/dxflags.h>

#include <stdlib.h>
#include <string.h>

static dxf_shader *shader;
static const char *call;
static bool is_many;

static enum dxf_status make_call(void)
{
    if (strcmp(call, "why") == 0)
        return dxf_shader_why(shader, "WaveOps", &(struct dxf_causes){0}, NULL);
    if (strcmp(call, "profile") == 0)
        return dxf_shader_profile(shader, DXF_BASIS_DECLARED, &(struct dxf_profile){0}, NULL);
    if (strcmp(call, "dump_rdat") == 0)
        return dxf_shader_dump_rdat(shader, &(struct dxf_rdat_dump){0}, NULL);
    if (strcmp(call, "emit_rdat") == 0)
        return dxf_shader_emit_rdat(shader, &(struct dxf_bytes){0}, NULL);
    if (strcmp(call, "fix") == 0)
        return dxf_shader_fix(shader, 0, &(struct dxf_fix){0}, NULL);
    return DXF_OK;
}

static void *allocate(void *user, size_t size)
{
    (void)user;
    count_memory(size);
    return malloc(size);
}

static void release(void *user, void *memory)
{
    (void)user;
    free(memory);
}

void subject_start(const char *argument)
{
    call = argument;
    is_many = strcmp(argument, "many") == 0;
    struct dxf_allocator allocator = {allocate, release, NULL};
    struct dxf_options options = {.size = sizeof options,
                                  .allocator = &allocator,
                                  .detail = is_many ? DXF_DETAIL_VERDICT : DXF_DETAIL_ALL};
    if (dxf_shader_create(&options, &shader, NULL) != DXF_OK)
        give_up("out of memory");
}

size_t subject_pass(const struct dxf_bytes *containers, size_t count)
{
    size_t faults = 0;
    clock_start();
    for (size_t i = 0, foreseen = 0; i < count; i++) {
        if (is_many && i == foreseen)
            foreseen += dxf_shader_foresee(shader, containers + i, count - i);
        faults +=
            dxf_shader_load(shader, containers[i].data, containers[i].size, NULL, NULL) != DXF_OK ||
            dxf_shader_report(shader)->error_count || make_call() != DXF_OK;
    }
    clock_stop();
    return faults;
}
