/* The running program and its surroundings. For threads, every platform has <pthread.h>. */
#ifndef DXF_HOST_SYSTEM_H
#define DXF_HOST_SYSTEM_H

#include "host/text.h"

#include <stdio.h>

/* Call it first. Afterwards the arguments are UTF-8, the standard streams are binary, and a closed
 * pipe or a file size limit fails the write instead of ending the process: check fflush() and
 * ferror(). False means that memory ran out. */
bool host_start(int *argc, char ***argv);

/* On an interrupt this goes to standard error, and the program ends as it would have. */
#define HOST_INTERRUPTED "\ndxflags: interrupted\n"

/* Whether the stream is a terminal that understands escape sequences. */
bool host_is_terminal(FILE *stream);
/* The same, unless NO_COLOR is set. */
bool host_wants_color(FILE *stream);

/* How many cores this process may run on; at least one. */
unsigned host_core_count(void);

/* Adds the absolute path of the running program to `path`. */
bool host_executable_path(struct text *path);

/* Makes libraries that convert names to the locale's character set, on this thread, give UTF-8. */
void host_use_utf8_locale(void);

#ifdef _WIN32
#define HOST_EXECUTABLE_SUFFIX ".exe"
#else
#define HOST_EXECUTABLE_SUFFIX ""
#endif

#endif
