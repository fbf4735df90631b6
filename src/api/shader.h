/* The handle behind dxf_shader, for the files that implement the API. */
#ifndef DXF_API_SHADER_H
#define DXF_API_SHADER_H

#include "report/findings.h"

#include <dxflags/shader.h>

struct dxf_shader {
    struct dxf_arena arena; /* reset by each load */
    struct dxf_options options;
    bool loaded;
    struct dxf_findings findings;
    struct dxf_dxil *dxil; /* NULL for SPIR-V */
};

/* False, with an error, for a NULL handle or one that holds no shader. */
bool dxf_shader_is_loaded(const struct dxf_shader *shader, struct dxf_error *error);

/* Ends a public function, in which running out of memory outranks any other result. */
enum dxf_status dxf_shader_return(struct dxf_shader *shader, const struct dxf_error *error,
                                  struct dxf_error *out);

#endif
