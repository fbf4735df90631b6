/* Whether a target lacks a requirement, and the words for that. */
#ifndef DXF_TARGET_SHORTFALL_H
#define DXF_TARGET_SHORTFALL_H

#include "target/target.h"

/* Words ahead what a finished target lacks of Direct3D, as many shaders fail in the same way. */
void dxf_target_word_shortfalls(struct dxf_arena *arena, struct dxf_target *target);

bool dxf_target_lacks(const struct dxf_target *target, const struct dxf_requirement *requirement);

bool dxf_has_levels(const struct dxf_requirement *requirement);

/* "Doubles", "ShaderModel 6.6" */
const char *dxf_requirement_label(struct dxf_arena *arena,
                                  const struct dxf_requirement *requirement, uint32_t value);

/* "Doubles, which target 'x' lacks", or for a NULL `target`, "Doubles, which is denied" */
const char *dxf_refusal_text(struct dxf_arena *arena, const struct dxf_target *target,
                             const struct dxf_requirement *requirement);

/* The same with the field, the value needed and the value offered. */
const char *dxf_shortfall_text(struct dxf_arena *arena, const struct dxf_target *target,
                               const struct dxf_requirement *requirement);

#endif
