/* The SRCI part of a PDB, which holds a shader's source files. */
#ifndef DXF_CONTAINER_SOURCES_H
#define DXF_CONTAINER_SOURCES_H

#include "base/arena.h"

#include <dxflags/shader.h>

struct dxf_source_file {
    const char *name, *text;
};
typedef DXF_VECTOR(struct dxf_source_file) dxf_source_files;

/* Gives the files that it can read: source text is a courtesy, and no answer rests on it. */
dxf_source_files dxf_sources_read(struct dxf_arena *arena, struct dxf_bytes part,
                                  const struct dxf_options *options);

#endif
