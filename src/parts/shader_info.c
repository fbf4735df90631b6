#include "parts/shader_info.h"

#include "parts/elements.h"

/* Records of one table, on their way into an array. */
struct list {
    struct dxf_rdat_writer *writer;
    enum dxf_rdat_part table;
    dxf_indices records;
};

static void list_add(struct list *list, const struct dxf_rdat_draft *draft)
{
    uint32_t index = dxf_rdat_add_record(list->writer, draft);
    DXF_APPEND(list->writer->arena, list->records, index);
}

static uint32_t list_finish(const struct list *list)
{
    return dxf_rdat_add_array(list->writer, list->records.at, list->records.count);
}

static void add_attribute(struct list *list, enum dxf_rdat_field_id field, uint32_t value)
{
    struct dxf_rdat_draft draft = {.part = list->table};
    dxf_rdat_set(&draft, field, value);
    list_add(list, &draft);
}

static void add_unless_zero(struct list *list, enum dxf_rdat_field_id field, uint32_t value)
{
    if (value)
        add_attribute(list, field, value);
}

static void add_grid(struct list *list, enum dxf_rdat_field_id field, const uint32_t grid[3])
{
    if (grid[0] || grid[1] || grid[2])
        add_attribute(list, field, dxf_rdat_add_array(list->writer, grid, 3));
}

static void add_node_id(struct list *list, enum dxf_rdat_field_id field, struct dxf_node_id id)
{
    struct dxf_rdat_draft draft = {.part = DXF_PART_NODE_IDS};
    dxf_rdat_set(&draft, DXF_RDAT_NAME, dxf_rdat_add_string(list->writer, id.name));
    dxf_rdat_set(&draft, DXF_RDAT_INDEX, id.index);
    add_attribute(list, field, dxf_rdat_add_record(list->writer, &draft));
}

static uint32_t add_node_attributes(struct dxf_rdat_writer *writer, const struct dxf_entry *entry)
{
    const struct dxf_node_properties *node = &entry->node;
    struct list list = {writer, DXF_PART_NODE_ATTRIBUTES};
    if (*node->id.name)
        add_node_id(&list, DXF_RDAT_NODE_ID, node->id);
    add_grid(&list, DXF_RDAT_THREADS, entry->threads);
    if (node->local_root_index >= 0)
        add_attribute(&list, DXF_RDAT_LOCAL_ROOT_INDEX, (uint32_t)node->local_root_index);
    if (*node->shares_input_of.name)
        add_node_id(&list, DXF_RDAT_SHARES_INPUT_OF, node->shares_input_of);
    add_grid(&list, DXF_RDAT_DISPATCH_GRID, node->dispatch_grid);
    add_unless_zero(&list, DXF_RDAT_MAX_RECURSION_DEPTH, node->max_recursion_depth);
    add_grid(&list, DXF_RDAT_MAX_DISPATCH_GRID, node->max_dispatch_grid);
    return list_finish(&list);
}

static void add_record_type(struct list *list, const struct dxf_node_port *port)
{
    add_attribute(list, DXF_RDAT_RECORD_SIZE, port->record_size);
    if (port->grid_component_type) {
        struct dxf_rdat_draft draft = {.part = list->table};
        dxf_rdat_set(&draft, DXF_RDAT_GRID_OFFSET, port->grid_offset);
        dxf_rdat_set(&draft, DXF_RDAT_GRID_COMPONENTS, port->grid_component_count);
        dxf_rdat_set(&draft, DXF_RDAT_COMPONENT_TYPE, port->grid_component_type);
        list_add(list, &draft);
    }
    add_unless_zero(list, DXF_RDAT_RECORD_ALIGNMENT, port->record_alignment);
}

static uint32_t add_port_attributes(struct dxf_rdat_writer *writer,
                                    const struct dxf_node_port *port)
{
    enum {
        INPUT = 0x1,
        OUTPUT = 0x2,
        RECORD_GRANULARITY = 0x60
    };
    struct list list = {writer, DXF_PART_PORT_ATTRIBUTES};
    if ((port->flags & (OUTPUT | RECORD_GRANULARITY)) == OUTPUT) {
        add_node_id(&list, DXF_RDAT_OUTPUT_ID, port->output_id);
        add_attribute(&list, DXF_RDAT_ARRAY_SIZE, port->array_size);
        add_unless_zero(&list, DXF_RDAT_MAX_RECORDS, port->max_records);
        if (!port->max_records && port->shared_with >= 0)
            add_attribute(&list, DXF_RDAT_SHARED_WITH, (uint32_t)port->shared_with);
        add_unless_zero(&list, DXF_RDAT_ALLOWS_SPARSE, port->allows_sparse != 0);
    } else if (port->flags & INPUT) {
        add_unless_zero(&list, DXF_RDAT_MAX_RECORDS, port->max_records);
    }
    if (port->record_size)
        add_record_type(&list, port);
    return list_finish(&list);
}

static uint32_t add_ports(struct dxf_rdat_writer *writer, struct dxf_node_ports ports)
{
    struct list list = {writer, DXF_PART_NODE_PORTS};
    for (uint32_t i = 0; i < ports.count; i++) {
        struct dxf_rdat_draft draft = {.part = list.table};
        dxf_rdat_set(&draft, DXF_RDAT_PORT_FLAGS, ports.ports[i].flags);
        dxf_rdat_set(&draft, DXF_RDAT_PORT_ATTRIBUTES,
                     add_port_attributes(writer, &ports.ports[i]));
        list_add(&list, &draft);
    }
    return list_finish(&list);
}

static uint32_t add_signature(struct dxf_rdat_writer *writer, struct dxf_signature signature)
{
    struct list list = {writer, DXF_PART_SIGNATURE_ELEMENTS};
    for (uint32_t i = 0; i < signature.count; i++) {
        const struct dxf_element *element = &signature.elements[i];
        struct dxf_rdat_draft draft = {.part = list.table};
        dxf_rdat_set(&draft, DXF_RDAT_NAME, dxf_rdat_add_string(writer, element->name));
        dxf_rdat_set(&draft, DXF_RDAT_SEMANTIC_INDICES,
                     dxf_rdat_add_array(writer, element->indices, element->index_count));
        dxf_rdat_set(&draft, DXF_RDAT_SEMANTIC, element->semantic);
        dxf_rdat_set(&draft, DXF_RDAT_COMPONENT_TYPE, element->component_type);
        dxf_rdat_set(&draft, DXF_RDAT_INTERPOLATION, element->interpolation);
        dxf_rdat_set(&draft, DXF_RDAT_START_ROW,
                     dxf_element_is_allocated(element) ? (uint32_t)element->start_row : DXF_NONE);
        dxf_rdat_set(&draft, DXF_RDAT_EXTRA_COLUMNS, element->columns - 1);
        dxf_rdat_set(&draft, DXF_RDAT_START_COLUMN, (uint32_t)element->start_column);
        dxf_rdat_set(&draft, DXF_RDAT_STREAM, element->stream);
        dxf_rdat_set(&draft, DXF_RDAT_USAGE_MASK, element->usage_mask);
        dxf_rdat_set(&draft, DXF_RDAT_DYNAMIC_INDEX_MASK, element->dynamic_index_mask);
        list_add(&list, &draft);
    }
    return list_finish(&list);
}

static uint32_t streams_with_outputs(const struct dxf_entry *entry)
{
    struct dxf_signature outputs = entry->signatures[DXF_SIGNATURE_OUTPUT];
    uint32_t mask = 0;
    for (uint32_t i = 0; i < outputs.count; i++)
        mask |= 1U << outputs.elements[i].stream % DXF_STREAM_COUNT;
    return mask;
}

/* DXC records the topology of stream 0, which has none when only other streams are active. */
static uint32_t output_topology(const struct dxf_entry *entry)
{
    bool is_idle = entry->stage == DXF_STAGE_GEOMETRY && !(entry->stream_mask & 1);
    return is_idle ? 0 : entry->output_topology;
}

/* Adds what the field refers to, and returns what it holds. */
static uint32_t add_field(struct dxf_rdat_writer *writer, enum dxf_rdat_field_id field,
                          const struct dxf_entry *entry, uint32_t group_shared_bytes)
{
    switch (field) {
    case DXF_RDAT_INPUTS:
        return add_signature(writer, entry->signatures[DXF_SIGNATURE_INPUT]);
    case DXF_RDAT_OUTPUTS:
        return add_signature(writer, entry->signatures[DXF_SIGNATURE_OUTPUT]);
    case DXF_RDAT_PATCH_CONSTANTS:
    case DXF_RDAT_PRIMITIVES:
        return add_signature(writer, entry->signatures[DXF_SIGNATURE_PATCH_OR_PRIMITIVE]);
    case DXF_RDAT_THREADS:
        return dxf_rdat_add_array(writer, entry->threads, 3);
    case DXF_RDAT_NODE_ATTRIBUTES:
        return add_node_attributes(writer, entry);
    case DXF_RDAT_NODE_INPUTS:
        return add_ports(writer, entry->node.inputs);
    case DXF_RDAT_NODE_OUTPUTS:
        return add_ports(writer, entry->node.outputs);
    case DXF_RDAT_LAUNCH:
        return entry->node.launch;
    case DXF_RDAT_GROUP_SHARED_BYTES:
        return group_shared_bytes;
    case DXF_RDAT_PAYLOAD_SIZE:
        return entry->payload_size;
    case DXF_RDAT_INPUT_CONTROL_POINTS:
        return entry->input_control_points;
    case DXF_RDAT_OUTPUT_CONTROL_POINTS:
        return entry->output_control_points;
    case DXF_RDAT_DOMAIN:
        return entry->domain;
    case DXF_RDAT_OUTPUT_PRIMITIVE:
        return entry->output_primitive;
    case DXF_RDAT_INPUT_PRIMITIVE:
        return entry->input_primitive;
    case DXF_RDAT_OUTPUT_TOPOLOGY:
        return output_topology(entry);
    case DXF_RDAT_MAX_VERTICES:
        return entry->max_vertices;
    case DXF_RDAT_MAX_PRIMITIVES:
        return entry->max_primitives;
    case DXF_RDAT_STREAM_MASK:
        return streams_with_outputs(entry);
    default:
        return 0;
    }
}

uint32_t dxf_add_shader_info(struct dxf_rdat_writer *writer, const struct dxf_entry *entry,
                             uint32_t group_shared_bytes)
{
    struct dxf_rdat_draft draft = {.part = dxf_rdat_info_table(entry->stage)};
    const struct dxf_rdat_layout *layout = dxf_rdat_layout(draft.part);
    for (uint32_t i = 0; i < layout->slot_count; i++) {
        enum dxf_rdat_field_id field = layout->slots[i].field;
        dxf_rdat_set(&draft, field, add_field(writer, field, entry, group_shared_bytes));
    }
    return dxf_rdat_add_record(writer, &draft);
}
