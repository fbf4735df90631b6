/* Standard output and standard error. One thread at a time may call these. */
#ifndef DXF_CLI_OUTPUT_H
#define DXF_CLI_OUTPUT_H

#include "cli/cli.h"

/* Prints "dxflags: MESSAGE" on standard error, escaped, and returns STATUS_USAGE. */
DXF_PRINTF(1, 2) enum exit_status fail(const char *format, ...);
enum exit_status fail_out_of_memory(void);
/* "unknown WHAT 'NAME'; did you mean 'SUGGESTION'?". `suggestion` may be NULL. */
enum exit_status fail_unknown(const char *what, const char *name, const char *suggestion);

/* Write to standard output. The first failure sticks: later calls return false at once, so that a
 * command can stop early, and output_finish() reports it. A text that ran out of memory is one. */
bool output_bytes(const void *data, size_t size);
bool output_text(const struct text *text);
/* Writes `text` and frees it. */
bool output_and_free(struct text *text);
bool output_failed(void);

/* For main: flushes, and gives STATUS_USAGE with a message if any write failed. */
enum exit_status output_finish(void);

#endif
