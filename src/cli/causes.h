/* What `why` found out about one shader, as text or JSON. */
#ifndef DXF_CLI_CAUSES_H
#define DXF_CLI_CAUSES_H

#include "cli/batch.h"

struct inquiry {
    const struct visit *visit;
    const char *name;
    /* The module if it has the requirement, else the first function or subobject that does; both
     * are NULL if it is not required. */
    const struct dxf_scope *scope;
    const struct dxf_requirement *requirement;
    struct dxf_causes found;
    const char *problem; /* with a PDB or the debug information, or NULL */
    bool with_instructions;
};

/* Whether the module or a function declares it or is certain to need it. */
bool inquiry_is_required(const struct inquiry *inquiry);

void inquiry_text(struct text *out, const struct invocation *invocation,
                  const struct inquiry *inquiry);
void inquiry_json(struct text *out, const struct inquiry *inquiry);

#endif
