/* A line on the terminal that counts what a long run has done. One thread at a time may use it. */
#ifndef DXF_INPUTS_PROGRESS_H
#define DXF_INPUTS_PROGRESS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct progress {
    bool enabled, visible;
    double start, next_update; /* in seconds */
    char line[80];
};

/* It stays disabled unless standard error is a terminal. */
void progress_start(struct progress *progress, bool wanted);
/* Shows nothing in the first second. */
void progress_show(struct progress *progress, size_t shader_count, uint64_t bytes_read);
/* Call it before anything else is printed. */
void progress_hide(struct progress *progress);

#endif
