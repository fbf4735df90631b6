/* The whole check, as a program that embeds the library does it. */
#include "subject.h"

#include <dxflags/dxflags.h>

#include <stdlib.h>

static dxf_shader *shader;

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
    (void)argument;
    struct dxf_allocator allocator = {allocate, release, NULL};
    struct dxf_options options = {.size = sizeof options, .allocator = &allocator};
    if (dxf_shader_create(&options, &shader, NULL) != DXF_OK)
        give_up("out of memory");
}

size_t subject_pass(const struct dxf_bytes *containers, size_t count)
{
    size_t faults = 0;
    clock_start();
    for (size_t i = 0; i < count; i++)
        faults +=
            dxf_shader_load(shader, containers[i].data, containers[i].size, NULL, NULL) != DXF_OK ||
            dxf_shader_report(shader)->error_count;
    clock_stop();
    return faults;
}
