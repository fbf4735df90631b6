/* Which functions of a library use each global and each other function. */
#ifndef DXF_PARTS_USES_H
#define DXF_PARTS_USES_H

#include "ir/ir.h"

struct dxf_use {
    uint32_t function; /* in ir->functions */
    uint32_t holder;   /* the constant that holds what is used, or DXF_NONE for an operand itself */
};
typedef DXF_VECTOR(struct dxf_use) dxf_use_list;

/* Each list is in module order, and may name a function several times in a row. */
struct dxf_uses {
    dxf_use_list *of_global;   /* per ir->globals */
    dxf_use_list *of_function; /* per ir->functions */
};

/* Looks through constant expressions and initializers, as LLVM's use lists lead through them. */
bool dxf_uses_find(struct dxf_arena *arena, const struct dxf_ir *ir, struct dxf_uses *uses,
                   struct dxf_error *error);

/* Per ir->functions: the bytes of group-shared memory that it and its callees use, or NULL. */
const uint32_t *dxf_uses_group_shared_bytes(struct dxf_arena *arena, const struct dxf_ir *ir,
                                            const struct dxf_uses *uses, struct dxf_error *error);

#endif
