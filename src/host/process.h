/* A child process, spoken to through its standard input and output. Its standard error is
 * discarded. Any thread may start one, and no child inherits another's pipes. */
#ifndef DXF_HOST_PROCESS_H
#define DXF_HOST_PROCESS_H

#include <dxflags/dxflags.h>

struct host_process {
    intptr_t id, input, output;
};

enum host_reply {
    HOST_REPLY_COMPLETE,
    HOST_REPLY_ENDED, /* the child closed its output, or died */
    HOST_REPLY_TIMED_OUT
};

/* Runs the program at `path`, with no arguments. On failure `error` gets the cause alone. */
bool host_process_start(const char *path, struct host_process *process, struct dxf_error *error);

/* Writes all of `data`. False when the child is gone. */
bool host_process_write(const struct host_process *process, const void *data, size_t size);

/* Reads exactly `size` bytes, unless the child is silent for `timeout_seconds`: then stop it. */
enum host_reply host_process_read(const struct host_process *process, void *buffer, size_t size,
                                  unsigned timeout_seconds);

/* Ends the child if it still runs, and waits for it. Call it once for each successful start. */
void host_process_stop(const struct host_process *process);

#endif
