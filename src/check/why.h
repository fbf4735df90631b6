/* Causes in a container, put into words. */
#ifndef DXF_CHECK_WHY_H
#define DXF_CHECK_WHY_H

#include "check/dxil.h"
#include "flags/causes.h"

/* The `why` of struct dxf_front_end. */
void dxf_dxil_why(void *state, const char *requirement, bool in_full, struct dxf_cause_list *out);

/* The first cause as a clause for a message, or NULL. `root` counts in code.functions; DXF_NONE
 * takes any. */
const char *dxf_first_cause(struct dxf_dxil *dxil, struct dxf_set rules, struct dxf_goal goal,
                            enum dxf_extent extent, uint32_t root);

#endif
