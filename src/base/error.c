#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

void dxf_error_set(struct dxf_error *error, enum dxf_status status, const char *format, ...)
{
    if (!error || error->status != DXF_OK)
        return;
    error->status = status;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

enum dxf_status dxf_error_return(const struct dxf_error *error, struct dxf_error *out)
{
    if (out && error->status != DXF_OK) {
        *out = *error;
    } else if (out) {
        out->status = DXF_OK;
        out->message[0] = '\0';
    }
    return error->status;
}
