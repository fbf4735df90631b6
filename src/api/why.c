#include "api/shader.h"
#include "base/error.h"
#include "check/debug.h"

#include <dxflags/tables.h>

static bool explain(dxf_shader *shader, const char *requirement, struct dxf_causes *out,
                    struct dxf_error *error)
{
    const char *name = dxf_requirement_name(requirement);
    if (!out || !requirement)
        return DXF_FAIL(error, DXF_E_ARGUMENT, "an argument is NULL");
    *out = (struct dxf_causes){0};
    if (!name)
        return DXF_FAIL(error, DXF_E_ARGUMENT, "there is no requirement `%s`", requirement);
    if (!dxf_shader_is_loaded(shader, error))
        return false;
    const struct dxf_findings *findings = &shader->findings;
    if (findings->report.damaged)
        return DXF_DAMAGED(error, "the shader's code could not be read");
    struct dxf_cause_list list = {0};
    if (findings->front_end)
        findings->front_end->why(findings->front_end_state, name, true, &list);
    if (!shader->arena.failed)
        *out = (struct dxf_causes){list.causes.at, list.causes.count, list.lines_hint};
    return true;
}

enum dxf_status dxf_shader_why(dxf_shader *shader, const char *requirement, struct dxf_causes *out,
                               struct dxf_error *error)
{
    struct dxf_error failure = {DXF_OK};
    explain(shader, requirement, out, &failure);
    return dxf_shader_return(shader, &failure, error);
}

const char *dxf_shader_pdb_name(dxf_shader *shader)
{
    return dxf_shader_is_loaded(shader, NULL) && shader->dxil ? dxf_debug_pdb_name(shader->dxil)
                                                              : NULL;
}

enum dxf_status dxf_shader_attach_pdb(dxf_shader *shader, const void *data, size_t size,
                                      struct dxf_error *error)
{
    struct dxf_error failure = {DXF_OK};
    if (dxf_shader_is_loaded(shader, &failure) && shader->dxil)
        dxf_debug_attach_pdb(shader->dxil, (struct dxf_bytes){data, data ? size : 0}, &failure);
    else
        dxf_error_set(&failure, DXF_E_REFUSED, "only a DXIL container has a PDB");
    return dxf_shader_return(shader, &failure, error);
}
