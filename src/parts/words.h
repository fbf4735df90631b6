/* Wording that the checks of parts share. */
#ifndef DXF_PARTS_WORDS_H
#define DXF_PARTS_WORDS_H

#include "parts/source.h"
#include "report/findings.h"

#define DXF_SKEW_CAUSE "the compiler and the validator library were of different versions"

/* The module's validator version: "1.8". */
const char *dxf_stamp_text(const struct dxf_parts_source *source);
/* "`scene`", or where names were stripped "t0 of space 1". */
const char *dxf_resource_label(struct dxf_arena *arena, const struct dxf_resource *resource);
/* "input", "patch constant" */
const char *dxf_signature_noun(const struct dxf_entry *entry, enum dxf_signature_kind kind);

/* Says that `part` is right under a release rule, and that later validators refuse it for that. */
void dxf_note_refusal(struct dxf_findings *findings, const char *part, enum dxf_rule rule);

#endif
