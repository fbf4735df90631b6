/* Finding a shader's PDB on disk. */
#ifndef DXF_CLI_PDB_H
#define DXF_CLI_PDB_H

#include "cli/batch.h"

/* Attaches the shader's PDB, from one of `places` or from beside the shader. It tries the name that
 * the shader records and the shader's own name; the hash decides. On failure `problem` says what
 * was wrong with the first file tried, and stays empty if there was none. */
bool pdb_attach(const struct visit *visit, struct strings places, struct text *problem);

#endif
