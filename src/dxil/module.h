/* What the dx.* metadata says: versions, entry points, signatures and resources. */
#ifndef DXF_DXIL_MODULE_H
#define DXF_DXIL_MODULE_H

#include "dxil/constants.h"
#include "ir/ir.h"

struct dxf_resource {
    const char *name; /* a shader that is no library usually has "" */
    uint32_t resource_class, kind, id, space, lower_bound, upper_bound, range_size;
    uint32_t symbol; /* the value that the metadata names, or DXF_NONE */
    uint32_t global; /* in ir->globals, looking through a cast; or DXF_NONE */
    uint32_t type;   /* the HLSL type, arrays included; DXF_NONE if the reader lost it */
    uint32_t component_type;
    bool globally_coherent, reorder_coherent, has_counter, rasterizer_ordered;
    bool atomic64_mark; /* as the metadata declares it */
    bool is_comparison; /* a sampler */
};

struct dxf_element {
    const char *name;
    uint32_t component_type, semantic, interpolation, rows, columns;
    int32_t start_row, start_column; /* -1 when unallocated */
    uint32_t stream, dynamic_index_mask, usage_mask;
    const uint32_t *indices;
    uint32_t index_count;
};

struct dxf_signature {
    const struct dxf_element *elements;
    uint32_t count;
};

enum dxf_signature_kind {
    DXF_SIGNATURE_INPUT,
    DXF_SIGNATURE_OUTPUT,
    DXF_SIGNATURE_PATCH_OR_PRIMITIVE,
    DXF_SIGNATURE_COUNT
};

struct dxf_node_id {
    const char *name; /* "" when absent */
    uint32_t index;
};

struct dxf_node_port {
    struct dxf_node_id output_id;
    uint32_t flags, max_records, array_size, allows_sparse;
    int32_t shared_with; /* -1 when absent */
    uint32_t record_size, record_alignment;
    uint32_t grid_offset, grid_component_type, grid_component_count;
};

struct dxf_node_ports {
    const struct dxf_node_port *ports;
    uint32_t count;
};

struct dxf_node_properties {
    uint32_t launch, is_program_entry, max_recursion_depth;
    int32_t local_root_index; /* -1 when absent */
    struct dxf_node_id id, shares_input_of;
    uint32_t dispatch_grid[3], max_dispatch_grid[3];
    struct dxf_node_ports inputs, outputs;
};

/* A field that the stage does not have is zero. */
struct dxf_entry {
    const char *name;
    uint32_t function;                /* in ir->functions; it has a body */
    uint32_t patch_constant_function; /* likewise, or DXF_NONE */
    uint32_t stage;                   /* below DXF_STAGE_COUNT */
    struct dxf_signature signatures[DXF_SIGNATURE_COUNT];
    uint32_t threads[3];
    uint32_t wave_min, wave_max; /* equal for a fixed size */
    bool wave_is_range;
    uint32_t payload_size, attribute_size;            /* ray, mesh and amplification stages */
    uint32_t input_primitive, stream_mask;            /* geometry */
    uint32_t max_vertices, output_topology;           /* geometry, mesh */
    uint32_t max_primitives;                          /* mesh */
    uint32_t domain, input_control_points;            /* hull, domain */
    uint32_t output_control_points, output_primitive; /* hull */
    struct dxf_node_properties node;
};

struct dxf_module {
    const struct dxf_ir *ir;
    uint32_t stage, shader_model, dxil_version;
    uint32_t validator; /* DXF_UNVERSIONED for 0.0 */
    uint64_t flags;     /* as declared */
    const char *ident;  /* llvm.ident; NULL if there is none, or several that differ */

    /* All of one class are together, in the order of the enum, and then as in the metadata. */
    const struct dxf_resource *resources;
    uint32_t resource_count;
    struct dxf_ir_span classes[DXF_CLASS_COUNT];

    const struct dxf_entry *entries; /* exactly one, unless this is a library */
    uint32_t entry_count;
    const uint32_t *entry_of_function; /* per ir->functions: in `entries`, or DXF_NONE */
};

bool dxf_module_read(struct dxf_arena *arena, const struct dxf_ir *ir, struct dxf_module *module,
                     struct dxf_error *error);

/* Only the versions, flags and resources: a STAT part has no function bodies. */
bool dxf_module_read_resources(struct dxf_arena *arena, const struct dxf_ir *ir,
                               struct dxf_module *module, struct dxf_error *error);

/* NULL for a function that is no entry point. */
static inline const struct dxf_entry *dxf_module_entry(const struct dxf_module *module,
                                                       uint32_t function)
{
    uint32_t index = module->entry_of_function[function];
    return index == DXF_NONE ? NULL : &module->entries[index];
}

/* The stage for "ps", "lib" and so on, or DXF_NONE. */
uint32_t dxf_stage_of_profile(const char *profile);

/* The name as in the source, which RDAT calls unmangled. */
const char *dxf_display_name(struct dxf_arena *arena, const char *name);

#endif
