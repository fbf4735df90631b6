/* Filling a struct dxf_error. */
#ifndef DXF_BASE_ERROR_H
#define DXF_BASE_ERROR_H

#include "base/compiler.h"

#include <dxflags/common.h>

/* The first failure sticks, so start from status DXF_OK. `error` may be NULL. */
DXF_COLD DXF_PRINTF(3, 4) void dxf_error_set(struct dxf_error *error, enum dxf_status status,
                                             const char *format, ...);

/* These are false, for `return DXF_FAIL(...)`. As macros they let an analyzer see that. */
#define DXF_FAIL(error, status, ...) (dxf_error_set(error, status, __VA_ARGS__), false)
#define DXF_DAMAGED(error, ...) DXF_FAIL(error, DXF_E_DAMAGED, __VA_ARGS__)
#define DXF_NO_MEMORY(error) DXF_FAIL(error, DXF_E_NO_MEMORY, "out of memory")

/* Ends a public function: hands `error` to a caller who asked for it, and returns its status. */
enum dxf_status dxf_error_return(const struct dxf_error *error, struct dxf_error *out);

#endif
