/* The IR as dxflags-llvm sends it: this header, then each array as it is in memory. */
#ifndef DXF_LOADER_REPLY_H
#define DXF_LOADER_REPLY_H

#include "ir/ir.h"

#define DXF_REPLY_ARRAYS(X)                                                                        \
    X(strings)                                                                                     \
    X(references)                                                                                  \
    X(types) X(values) X(instructions) X(blocks) X(functions) X(globals) X(nodes) X(named_nodes)

/* A program of another release may lay the arrays out differently. */
#define DXF_REPLY_SIGNATURE "dxflags " DXF_VERSION_TEXT

struct dxf_reply_header {
    char signature[32];
    uint32_t data_layout;
#define DXF_REPLY_COUNT(array) uint32_t array;
    DXF_REPLY_ARRAYS(DXF_REPLY_COUNT)
#undef DXF_REPLY_COUNT
};

/* Complete unless the arena has `failed`. Locations are left out. */
struct dxf_bytes dxf_reply_write(struct dxf_arena *arena, const struct dxf_ir *ir);

#endif
