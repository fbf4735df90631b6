/* From an LLVM module to the flat IR. */
#ifndef DXF_LLVM_TRANSLATE_H
#define DXF_LLVM_TRANSLATE_H

#include "base/map.h"
#include "ir/ir.h"

#include <llvm-c/Core.h>

/* The arena's allocator must not return on failure. */
struct dxf_ir translate_module(struct dxf_arena *arena, LLVMModuleRef module);

/* Whether the IR leaves this instruction out. */
bool is_debug_call(LLVMValueRef instruction);

/* A value or node gets its index when it is first met, and its content later from `values` and
 * `nodes`. So nothing recurses, and the references of one span stay together. */
struct translation {
    struct dxf_arena *arena;
    struct dxf_ir ir;
    struct dxf_map type_indices, value_indices, node_indices, block_indices;
    DXF_VECTOR(void *) types, unfinished_types; /* LLVMTypeRef */
    DXF_VECTOR(void *) values, nodes;           /* LLVMValueRef */
};

uint32_t add_string(struct translation *translation, const char *text, size_t length);
uint32_t type_index(struct translation *translation, LLVMTypeRef type);
/* Call it last. */
void translate_pointees(struct translation *translation);

static inline uint32_t find_index(const struct dxf_map *map, const void *object)
{
    return dxf_map_find(map, &object, sizeof object);
}

/* Returns the index that the object has, which is `index` if it had none. */
static inline uint32_t assign_index(struct translation *translation, struct dxf_map *map,
                                    const void *object, uint32_t index)
{
    return dxf_map_intern(translation->arena, map, &object, sizeof object, index);
}

/* Start `span` as all zero. */
static inline void add_part(struct translation *translation, struct dxf_ir_span *span,
                            uint32_t part)
{
    if (span->count++ == 0)
        span->first = translation->ir.references.count;
    DXF_APPEND(translation->arena, translation->ir.references, part);
}

#endif
