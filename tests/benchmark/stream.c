/* The stream reader and nothing else. */
#include "subject.h"

#include "loader/loader.h"
#include "loader/memo.h"

#include <stdlib.h>

static struct dxf_arena arena;
static struct dxf_memo memo;

void subject_start(const char *argument)
{
    (void)argument;
    dxf_arena_init(&arena, NULL);
}

size_t subject_pass(const struct dxf_bytes *containers, size_t count)
{
    struct dxf_bytes *modules = calloc(count, sizeof *modules);
    if (!modules)
        give_up("out of memory");
    for (size_t i = 0; i < count; i++)
        modules[i] = find_bitcode(containers[i]);
    size_t faults = 0;
    clock_start();
    for (size_t i = 0; i < count; i++) {
        struct dxf_ir ir;
        faults += !dxf_stream_read(&arena, &memo, modules[i], false, &ir, NULL);
        dxf_arena_reset(&arena);
    }
    clock_stop();
    free(modules);
    return faults;
}
