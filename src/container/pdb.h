/* Shader PDBs: an MSF 7.00 file, one stream of which is a container. */
#ifndef DXF_CONTAINER_PDB_H
#define DXF_CONTAINER_PDB_H

#include "base/bytes.h"

#define DXF_PDB_MAGIC "Microsoft C/C++ MSF 7.00"

struct dxf_pdb {
    struct dxf_bytes shader_hash; /* 16 bytes */
    struct dxf_bytes container;
};

/* Copies what it gives into the arena. */
bool dxf_pdb_read(struct dxf_arena *arena, struct dxf_bytes file, struct dxf_pdb *pdb,
                  struct dxf_error *error);

#endif
