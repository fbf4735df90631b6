/* The part of <dxflags/diff.h> that looks into a shader handle. */
#include "diff/diff.h"

#include "api/shader.h"
#include "base/error.h"

enum dxf_status dxf_shader_profile(dxf_shader *shader, enum dxf_basis basis,
                                   struct dxf_profile *out, struct dxf_error *error)
{
    struct dxf_error failure = {DXF_OK};
    if (!out)
        dxf_error_set(&failure, DXF_E_ARGUMENT, "there is no place for the profile");
    else if (shader && shader->options.detail == DXF_DETAIL_VERDICT)
        dxf_error_set(&failure, DXF_E_ARGUMENT, "DXF_DETAIL_VERDICT gives no profile");
    if (!out || failure.status != DXF_OK || !dxf_shader_is_loaded(shader, &failure))
        return dxf_error_return(&failure, error);
    *out = dxf_profile_of(&shader->findings, basis);
    return dxf_shader_return(shader, &failure, error);
}

enum dxf_status dxf_baseline_add_shader(dxf_baseline *baseline, const char *name,
                                        dxf_shader *shader, struct dxf_error *error)
{
    struct dxf_error failure = {DXF_OK};
    if (!dxf_baseline_is_whole(baseline, &failure))
        return dxf_error_return(&failure, error);
    struct dxf_profile profile;
    if (dxf_shader_profile(shader, DXF_BASIS_DECLARED, &profile, &baseline->failure) != DXF_OK)
        return dxf_error_return(&baseline->failure, error);
    return dxf_baseline_add(baseline, name, NULL, &profile, error);
}

static bool make_baseline(dxf_shader *shader, const char *name, dxf_baseline **out,
                          struct dxf_error *error)
{
    return dxf_shader_is_loaded(shader, error) &&
           dxf_baseline_create(&shader->arena.allocator, out, error) == DXF_OK &&
           dxf_baseline_add_shader(*out, name, shader, error) == DXF_OK;
}

enum dxf_status dxf_diff_open_shaders(dxf_shader *old_side, dxf_shader *new_side, dxf_diff **out,
                                      struct dxf_error *error)
{
    struct dxf_error failure = {DXF_OK};
    dxf_baseline *before = NULL;
    dxf_baseline *after = NULL;
    if (out)
        *out = NULL;
    if (make_baseline(old_side, "old", &before, &failure) &&
        make_baseline(new_side, "new", &after, &failure) &&
        dxf_diff_open(before, after, DXF_PAIR_SINGLE_FILES, out, &failure) == DXF_OK && out) {
        (*out)->owned[DXF_BEFORE] = before;
        (*out)->owned[DXF_AFTER] = after;
    } else {
        dxf_baseline_close(before);
        dxf_baseline_close(after);
    }
    return dxf_error_return(&failure, error);
}
