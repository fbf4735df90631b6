/* The two ways from LLVM 3.7 bitcode to the IR. An error names the cause and, where it is known,
 * the offset in the bitcode. */
#ifndef DXF_LOADER_LOADER_H
#define DXF_LOADER_LOADER_H

#include "ir/ir.h"

struct dxf_memo;

/* The `stream` reader. Without `with_locations` it keeps no debug information. With a NULL `memo`
 * it gives the same result, the slow way. */
bool dxf_stream_read(struct dxf_arena *arena, struct dxf_memo *memo, struct dxf_bytes bitcode,
                     bool with_locations, struct dxf_ir *ir, struct dxf_error *error);

/* Takes in the reply of the dxflags-llvm program, and trusts none of it. */
bool dxf_reply_read(struct dxf_arena *arena, struct dxf_bytes reply, struct dxf_ir *ir,
                    struct dxf_error *error);

/* NULL when two readings of one module agree in all that an answer can depend on. Otherwise the
 * first difference, in words. */
const char *dxf_ir_difference(struct dxf_arena *arena, const struct dxf_ir *stream,
                              const struct dxf_ir *reference);

#endif
