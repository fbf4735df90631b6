/* What `why` found out about one shader, as text or JSON. */
#ifndef DXF_CLI_CAUSES_H
#define DXF_CLI_CAUSES_H

#include "cli/batch.h"

struct inquiry {
    const struct visit *visit;
    const char *name;
    const struct dxf_requirement *requirement; /* the module's, or NULL */
    struct dxf_causes found;
    const char *problem; /* with a PDB or the debug information, or NULL */
    bool with_instructions;
};

bool inquiry_is_required(const struct inquiry *inquiry);

void inquiry_text(struct text *out, const struct invocation *invocation,
                  const struct inquiry *inquiry);
void inquiry_json(struct text *out, const struct inquiry *inquiry);

#endif
