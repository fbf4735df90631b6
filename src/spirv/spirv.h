/* The SPIR-V front end, as the API sees it. */
#ifndef DXF_SPIRV_SPIRV_H
#define DXF_SPIRV_SPIRV_H

#include "report/findings.h"

#include <dxflags/trim.h>

/* Fills `findings`, with DXF_DIAG_DAMAGED if the module cannot be read. */
void dxf_spirv_check(struct dxf_findings *findings, struct dxf_bytes module);

/* As dxf_shader_trim(). When the arena fails, `error` may not say so. */
bool dxf_spirv_trim(const struct dxf_findings *findings, unsigned flags, struct dxf_trim *out,
                    struct dxf_error *error);

/* The reported spelling of a capability, an alias of one, or an extension; or NULL. */
const char *dxf_spirv_requirement_name(const char *name);
void dxf_spirv_offer_names(struct dxf_suggestion *suggestion);

#endif
