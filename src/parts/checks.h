/* Each part of a container against what its code gives. These only add diagnostics. */
#ifndef DXF_PARTS_CHECKS_H
#define DXF_PARTS_CHECKS_H

#include "container/container.h"
#include "parts/source.h"
#include "report/findings.h"

/* Which parts there are and in what order, the program headers, and the small parts. */
void dxf_check_inventory(struct dxf_findings *findings, const struct dxf_parts_source *source,
                         const struct dxf_container *container,
                         const uint8_t bitcode_hash[DXF_MD5_SIZE]);

/* For a shader that is no library. */
void dxf_check_psv(struct dxf_findings *findings, const struct dxf_parts_source *source,
                   struct dxf_bytes declared);
void dxf_check_signature(struct dxf_findings *findings, const struct dxf_parts_source *source,
                         enum dxf_signature_kind kind, const struct dxf_part *part);

/* For a library with a stored RDAT. The feature bits of its functions are not compared. */
void dxf_check_rdat(struct dxf_findings *findings, const struct dxf_parts_source *source);

#endif
