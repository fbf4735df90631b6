/* Most of a module is a few kinds of record, in the form that LLVM's writer gives them. Each of
 * these takes such records straight from the bits into the IR, for as long as they follow each
 * other. It stops before one that is unusual or wrong, or that needs more room, so it never fails.
 *
 * A reading without a memo takes no shortcut, and the tests hold the two against each other. */
#ifndef DXF_LOADER_SHORTCUTS_H
#define DXF_LOADER_SHORTCUTS_H

#include "loader/reader.h"

struct body;

/* Integers, zeros and undefined values. `type` is the current one, and so is the result. */
uint32_t dxf_shortcut_constants(struct reader *reader, struct dxf_block *block, uint32_t type);

/* Tuples and values. It keeps nothing for locations. */
void dxf_shortcut_nodes(struct reader *reader, struct dxf_block *block);

/* Calls of a function with arguments that are already defined. */
void dxf_shortcut_calls(struct body *body, struct dxf_block *block);

#endif
