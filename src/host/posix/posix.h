/* What the POSIX files share. */
#ifndef DXF_HOST_POSIX_POSIX_H
#define DXF_HOST_POSIX_POSIX_H

#include <stdbool.h>
#include <stddef.h>

/* On failure errno tells why. */
bool posix_write_all(int descriptor, const void *data, size_t size);

/* Removes the file that host_write_file() has not finished. Safe in a signal handler. */
void posix_remove_unfinished(void);

#endif
