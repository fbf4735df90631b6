/* Tracing a handle to its resource, both as DXC does and as far as it can be done. */
#ifndef DXF_FLAGS_HANDLES_H
#define DXF_FLAGS_HANDLES_H

#include "flags/scan.h"

enum dxf_origin {
    DXF_ORIGIN_UNTRACED, /* a parameter, or memory */
    DXF_ORIGIN_TABLE,
    DXF_ORIGIN_LIBRARY_ARRAY,
    DXF_ORIGIN_HEAP
};

struct dxf_handle {
    enum dxf_origin origin;
    uint32_t resource; /* in module->resources, or DXF_NONE */
    bool binds;        /* DXC finds that resource for a 64-bit atomic */

    bool is_described; /* the rest is known */
    bool seen_by_dxc;  /* and DXC knows it too */
    bool is_uav, is_rasterizer_ordered, is_comparison_sampler;
    bool is_typed, is_multisampled, is_normalized;
    bool is_wide;      /* of a typed UAV: it has several components */
    bool type_is_lost; /* so `is_wide` is not known */
};

/* `call` makes the handle. It may be NULL, or any other instruction. */
struct dxf_handle dxf_handle_of(const struct dxf_scanner *scanner,
                                const struct dxf_ir_instruction *call);

/* The same for a value, taking the first choice of each phi and select. */
struct dxf_handle dxf_first_handle(const struct dxf_scanner *scanner, uint32_t value);

/* The key of dxf_scanner.by_binding, in the order of CreateHandleFromBinding's constant. */
struct dxf_binding {
    uint32_t lower_bound, upper_bound, space, resource_class;
};

static inline bool dxf_kind_is_multisampled(uint32_t kind)
{
    return kind == DXF_RESOURCE_TEXTURE_2D_MS || kind == DXF_RESOURCE_TEXTURE_2D_MS_ARRAY;
}

#endif
