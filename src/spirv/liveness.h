/* Which instructions reach an effect, backwards through values, local variables and calls. */
#ifndef DXF_SPIRV_LIVENESS_H
#define DXF_SPIRV_LIVENESS_H

#include "flags/callgraph.h"
#include "spirv/module.h"

struct spv_liveness_request {
    const bool *reached; /* by unit: the functions whose effects count */
    /* Follow every argument and returned value, so that the live instructions are a valid module.
     */
    bool is_closed;
    dxf_indices roots; /* instructions that are live whatever happens */
};

struct spv_liveness {
    uint8_t *states;      /* by instruction: zero for what is not live */
    dxf_calls references; /* between units, from live instructions to functions and variables */
};

/* A branch is live whenever its function is, and a variable is live as a whole. False when memory
 * ran out. */
bool dxf_spv_find_live(struct spv_liveness *liveness, const struct spv_module *module,
                       const struct spv_liveness_request *request);

#endif
