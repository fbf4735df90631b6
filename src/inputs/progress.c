#include "inputs/progress.h"

#include "host/system.h"

#include <inttypes.h>
#include <time.h>

#define ERASE_LINE "\033[K"

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

void progress_start(struct progress *progress, bool wanted)
{
    *progress = (struct progress){.enabled = wanted && host_is_terminal(stderr), .start = now()};
    progress->next_update = progress->start + 1;
}

void progress_show(struct progress *progress, size_t shader_count, uint64_t bytes_read)
{
    if (!progress->enabled)
        return;
    double time = now();
    if (time >= progress->next_update) {
        progress->next_update = time + 0.1;
        snprintf(progress->line, sizeof progress->line,
                 "%zu shaders, %" PRIu64 " MB read, %.0f s" ERASE_LINE "\r", shader_count,
                 bytes_read >> 20, time - progress->start);
    } else if (progress->visible || !progress->line[0]) {
        return;
    }
    if (host_is_terminal(stdout))
        fflush(stdout);
    fputs(progress->line, stderr);
    progress->visible = true;
}

void progress_hide(struct progress *progress)
{
    if (progress->visible)
        fputs(ERASE_LINE, stderr);
    progress->visible = false;
}
