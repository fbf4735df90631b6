#include "host/error.h"

#include <stdarg.h>
#include <stdio.h>

bool host_fail(struct dxf_error *error, enum dxf_status status, const char *format, ...)
{
    if (!error)
        return false;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    error->status = status;
    return false;
}

bool host_fail_memory(struct dxf_error *error)
{
    return host_fail(error, DXF_E_NO_MEMORY, "out of memory");
}
