/* The handle behind dxf_shader, for the files that implement the API. */
#ifndef DXF_API_SHADER_H
#define DXF_API_SHADER_H

#include "container/container.h"
#include "loader/memo.h"
#include "report/findings.h"

#include <dxflags/shader.h>

/* Containers that are hashed and not yet loaded. */
struct dxf_foreseen {
    struct dxf_bytes inputs[DXF_MAX_HASHED_TOGETHER];
    uint8_t digests[DXF_MAX_HASHED_TOGETHER][DXF_MD5_SIZE]; /* as stored */
    struct dxf_integrity integrities[DXF_MAX_HASHED_TOGETHER];
    size_t next, count;
};

/* The integrity of `input` if that is the next one. A container that is not ends the list. */
const struct dxf_integrity *dxf_take_foreseen(struct dxf_foreseen *foreseen,
                                              struct dxf_bytes input);

struct dxf_shader {
    struct dxf_arena arena; /* reset by each load */
    struct dxf_options options;
    struct dxf_foreseen foreseen;
    bool loaded;
    struct dxf_findings findings;
    struct dxf_dxil *dxil; /* NULL for SPIR-V */
    struct dxf_memo memo;  /* last, as most of it need not be cleared */
};

/* False, with an error, for a NULL handle or one that holds no shader. */
bool dxf_shader_is_loaded(const struct dxf_shader *shader, struct dxf_error *error);

/* Ends a public function, in which running out of memory outranks any other result. */
enum dxf_status dxf_shader_return(struct dxf_shader *shader, const struct dxf_error *error,
                                  struct dxf_error *out);

#endif
