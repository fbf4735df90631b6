/* Rewriting the parts of a container that follow from its code. */
#ifndef DXF_CHECK_REPAIR_H
#define DXF_CHECK_REPAIR_H

#include "check/dxil.h"

#include <dxflags/rdat.h>

/* Both need a container that is not damaged. See dxf_shader_emit_rdat() and dxf_shader_fix(). */
bool dxf_repair_rdat(const struct dxf_dxil *dxil, const struct dxf_expectation *expectation,
                     struct dxf_bytes *out, struct dxf_error *error);
bool dxf_repair_container(const struct dxf_dxil *dxil, bool sign, struct dxf_fix *out,
                          struct dxf_error *error);

#endif
