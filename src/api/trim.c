#include "api/shader.h"
#include "base/error.h"
#include "spirv/spirv.h"

enum dxf_status dxf_shader_trim(dxf_shader *shader, unsigned flags, struct dxf_trim *out,
                                struct dxf_error *error)
{
    struct dxf_error failure = {DXF_OK};
    if (!out)
        dxf_error_set(&failure, DXF_E_ARGUMENT, "`out` is NULL");
    else if (flags & ~(DXF_TRIM_DEAD_CODE | DXF_TRIM_ADD_MISSING))
        dxf_error_set(&failure, DXF_E_ARGUMENT, "unknown flags 0x%x", flags);
    else if (dxf_shader_is_loaded(shader, &failure))
        dxf_spirv_trim(&shader->findings, flags, out, &failure);
    return dxf_shader_return(shader, &failure, error);
}
