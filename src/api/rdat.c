#include "api/shader.h"
#include "base/error.h"
#include "check/repair.h"
#include "rdat/dump.h"

static bool refuse_damaged(const struct dxf_shader *shader, struct dxf_error *error)
{
    const struct dxf_report *report = &shader->findings.report;
    size_t i = 0;
    while (i + 1 < report->diagnostic_count &&
           strcmp(report->diagnostics[i].id, dxf_diagnostic_at(DXF_DIAG_DAMAGED)->id) != 0)
        i++;
    return DXF_DAMAGED(error, "%s", report->diagnostics[i].message);
}

static bool has_container(const struct dxf_shader *shader, const void *out, struct dxf_error *error)
{
    if (!dxf_shader_is_loaded(shader, error))
        return false;
    if (!out)
        return DXF_FAIL(error, DXF_E_ARGUMENT, "`out` is NULL");
    if (!shader->dxil)
        return DXF_FAIL(error, DXF_E_REFUSED, "this is SPIR-V, which has no SFI0 or RDAT");
    return shader->dxil->container.parts || refuse_damaged(shader, error);
}

static bool is_readable(const struct dxf_shader *shader, const void *out, struct dxf_error *error)
{
    return has_container(shader, out, error) &&
           (!shader->findings.report.damaged || refuse_damaged(shader, error));
}

static bool dump_rdat(struct dxf_shader *shader, struct dxf_rdat_dump *out, struct dxf_error *error)
{
    const struct dxf_part *part = dxf_container_part(&shader->dxil->container, "RDAT");
    if (!part)
        return DXF_FAIL(error, DXF_E_REFUSED,
                        "the container has no RDAT part; only a library has one");
    struct dxf_rdat rdat;
    if (!dxf_rdat_read(&shader->arena, part->data, &rdat, error))
        return false;
    *out = dxf_rdat_dump(&shader->arena, &rdat);
    return true;
}

enum dxf_status dxf_shader_dump_rdat(dxf_shader *shader, struct dxf_rdat_dump *out,
                                     struct dxf_error *error)
{
    struct dxf_error failure = {DXF_OK};
    if (has_container(shader, out, &failure))
        dump_rdat(shader, out, &failure);
    return dxf_shader_return(shader, &failure, error);
}

enum dxf_status dxf_shader_emit_rdat(dxf_shader *shader, struct dxf_bytes *out,
                                     struct dxf_error *error)
{
    struct dxf_error failure = {DXF_OK};
    if (is_readable(shader, out, &failure))
        dxf_repair_rdat(shader->dxil, &shader->dxil->asked, out, &failure);
    return dxf_shader_return(shader, &failure, error);
}

enum dxf_status dxf_shader_fix(dxf_shader *shader, unsigned flags, struct dxf_fix *out,
                               struct dxf_error *error)
{
    struct dxf_error failure = {DXF_OK};
    if (flags & ~DXF_FIX_SIGN)
        dxf_error_set(&failure, DXF_E_ARGUMENT, "unknown flags 0x%x", flags);
    else if (is_readable(shader, out, &failure))
        dxf_repair_container(shader->dxil, flags & DXF_FIX_SIGN, out, &failure);
    return dxf_shader_return(shader, &failure, error);
}
