/* dxflags: what a compiled shader requires of the GPU, and whether its container says so.
 *
 *     dxf_shader *shader;
 *     if (dxf_shader_open(bytes, size, NULL, &shader, NULL) != DXF_OK) return false;
 *     bool right = dxf_shader_report(shader)->error_count == 0;
 *     for (struct dxf_demands all = {dxf_shader_report(shader)}; dxf_demands_next(&all);)
 *         puts(all.requirement->name);
 *     dxf_shader_close(shader);
 *
 * The library has no global state, and never prints, exits or aborts. Any number of threads may
 * call it at once. A handle passed as const may be shared; any other belongs to one thread at a
 * time. A pointer obtained from a handle is owned by that handle, and so is all that a call leaves
 * in `out`, which counts only after DXF_OK. A call that returns a status gives DXF_E_ARGUMENT for a
 * NULL handle or `out`, and for a shader handle whose last load failed.
 *
 * While the library's soname stays, structs that stand in an array or that you allocate keep their
 * size, except dxf_options, which carries it. The others may grow at their end, and enums may gain
 * values.
 *
 * Strings that come from a shader are raw bytes: escape them before you display them. */
#ifndef DXFLAGS_DXFLAGS_H
#define DXFLAGS_DXFLAGS_H

#include <dxflags/common.h>
#include <dxflags/diff.h>
#include <dxflags/policy.h>
#include <dxflags/rdat.h>
#include <dxflags/report.h>
#include <dxflags/shader.h>
#include <dxflags/tables.h>
#include <dxflags/trim.h>

#endif
