/* The rule rdat-first-user-only. Where several functions reach a resource through one constant
 * expression, old compilers list it for whichever heads LLVM's use list of that constant. */
#ifndef DXF_PARTS_FIRST_USER_H
#define DXF_PARTS_FIRST_USER_H

#include "parts/source.h"
#include "parts/uses.h"

/* Drops from the uses of each resource those that such a compiler passed over. The order of a use
 * list does not follow from the code, so the stored RDAT decides wherever it holds a possible
 * choice. */
void dxf_keep_first_users(const struct dxf_parts_source *source, struct dxf_uses *uses);

#endif
