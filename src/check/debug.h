/* A shader's debug information: embedded, or in a PDB. */
#ifndef DXF_CHECK_DEBUG_H
#define DXF_CHECK_DEBUG_H

#include "check/dxil.h"
#include "container/sources.h"

struct dxf_debug {
    struct dxf_arena *arena;
    bool has_code;    /* if not, `module` has at most the names of the resources */
    const char *hint; /* why there are no lines, and how to get them */
    struct dxf_bytes bitcode;
    struct dxf_ir ir;
    struct dxf_module module;
    struct dxf_code code;
    dxf_source_files sources;
};

/* NULL only when memory ran out. */
struct dxf_debug *dxf_debug_read(struct dxf_dxil *dxil);

/* Without its line end; NULL if the text is not there. `debug` may be NULL. */
const char *dxf_debug_source_line(const struct dxf_debug *debug, const char *file, uint32_t line);

/* The name in the ILDN part, or NULL. */
const char *dxf_debug_pdb_name(const struct dxf_dxil *dxil);

bool dxf_debug_attach_pdb(struct dxf_dxil *dxil, struct dxf_bytes file, struct dxf_error *error);

#endif
