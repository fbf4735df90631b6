/* The SPIR-V front end, as the API sees it. */
#ifndef DXF_SPIRV_SPIRV_H
#define DXF_SPIRV_SPIRV_H

#include "report/findings.h"

/* Fills `findings`, with DXF_DIAG_DAMAGED if the module cannot be read. */
void dxf_spirv_check(struct dxf_findings *findings, struct dxf_bytes module);

/* The reported spelling of a capability, an alias of one, or an extension; or NULL. */
const char *dxf_spirv_requirement_name(const char *name);
void dxf_spirv_offer_names(struct dxf_suggestion *suggestion);

#endif
