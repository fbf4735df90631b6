/* Filling a dxf_error in the command. Each returns false, to be returned in turn. */
#ifndef DXF_HOST_ERROR_H
#define DXF_HOST_ERROR_H

#include "base/compiler.h"

#include <dxflags/dxflags.h>

DXF_PRINTF(3, 4)
bool host_fail(struct dxf_error *error, enum dxf_status status, const char *format, ...);
bool host_fail_memory(struct dxf_error *error);
/* With the cause of the last failed system call on this thread. */
bool host_fail_system(struct dxf_error *error);

#endif
