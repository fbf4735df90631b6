#include "dxil/metadata.h"

struct dxf_ir_span dxf_metadata_named(const struct dxf_ir *ir, const char *name)
{
    for (uint32_t i = 0; i < ir->named_nodes.count; i++) {
        const char *found = dxf_ir_string(ir, ir->named_nodes.at[i].name);
        /* Every name that is asked for has four letters or more, and most differ in the fourth. */
        if (found[0] == name[0] && found[1] == name[1] && found[2] == name[2] &&
            found[3] == name[3] && strcmp(found, name) == 0)
            return ir->named_nodes.at[i].nodes;
    }
    return (struct dxf_ir_span){0};
}

/* NULL for a null field, and for one that is absent or of another kind. */
DXF_ALWAYS_INLINE const struct dxf_ir_node *field(struct dxf_metadata *metadata,
                                                  struct dxf_ir_span tuple, uint32_t index,
                                                  enum dxf_node_kind kind)
{
    if (DXF_LIKELY(index < tuple.count)) {
        uint32_t id = metadata->ir->references.at[tuple.first + index];
        if (id == DXF_NONE)
            return NULL;
        if (DXF_LIKELY(metadata->ir->nodes.at[id].kind == kind))
            return &metadata->ir->nodes.at[id];
    }
    metadata->malformed = true;
    return NULL;
}

struct dxf_ir_span dxf_metadata_tuple(struct dxf_metadata *metadata, struct dxf_ir_span tuple,
                                      uint32_t index)
{
    const struct dxf_ir_node *node = field(metadata, tuple, index, DXF_NODE_TUPLE);
    if (!node)
        return (struct dxf_ir_span){0};
    metadata->fields_read += node->parts.count;
    metadata->malformed |= metadata->fields_read > DXF_MAX_METADATA_FIELDS;
    return metadata->malformed ? (struct dxf_ir_span){0} : node->parts;
}

const char *dxf_metadata_string(struct dxf_metadata *metadata, struct dxf_ir_span tuple,
                                uint32_t index)
{
    const struct dxf_ir_node *node = field(metadata, tuple, index, DXF_NODE_STRING);
    return node ? dxf_ir_string(metadata->ir, node->parts.first) : "";
}

uint32_t dxf_metadata_value(struct dxf_metadata *metadata, struct dxf_ir_span tuple, uint32_t index)
{
    const struct dxf_ir_node *node = field(metadata, tuple, index, DXF_NODE_VALUE);
    return node ? node->parts.first : DXF_NONE;
}

uint64_t dxf_metadata_u64(struct dxf_metadata *metadata, struct dxf_ir_span tuple, uint32_t index)
{
    const struct dxf_ir_node *node = field(metadata, tuple, index, DXF_NODE_VALUE);
    const struct dxf_ir_value *values = metadata->ir->values.at;
    if (DXF_LIKELY(node && values[node->parts.first].kind == DXF_VALUE_INTEGER))
        return values[node->parts.first].bits;
    metadata->malformed = true;
    return 0;
}

void dxf_metadata_numbers(struct dxf_metadata *metadata, struct dxf_ir_span tuple, uint32_t index,
                          uint32_t *numbers, uint32_t count)
{
    struct dxf_ir_span fields = dxf_metadata_tuple(metadata, tuple, index);
    for (uint32_t i = 0; i < count; i++)
        numbers[i] = dxf_metadata_u32(metadata, fields, i);
}

uint32_t dxf_metadata_tag(struct dxf_metadata *metadata, struct dxf_ir_span tags, uint32_t tag)
{
    for (uint32_t i = 0; i < tags.count; i += 2) {
        if (dxf_metadata_u32(metadata, tags, i) == tag)
            return i + 1;
    }
    return DXF_NONE;
}

uint32_t dxf_metadata_tagged_u32(struct dxf_metadata *metadata, struct dxf_ir_span tags,
                                 uint32_t tag, uint32_t when_absent)
{
    uint32_t index = dxf_metadata_tag(metadata, tags, tag);
    return index == DXF_NONE ? when_absent : dxf_metadata_u32(metadata, tags, index);
}

struct dxf_ir_span dxf_metadata_tagged_tuple(struct dxf_metadata *metadata, struct dxf_ir_span tags,
                                             uint32_t tag)
{
    uint32_t index = dxf_metadata_tag(metadata, tags, tag);
    return index == DXF_NONE ? (struct dxf_ir_span){0} : dxf_metadata_tuple(metadata, tags, index);
}
