#include "dxil/records.h"

enum entry_tag {
    TAG_GEOMETRY = 1,
    TAG_DOMAIN = 2,
    TAG_HULL = 3,
    TAG_THREADS = 4,
    TAG_PAYLOAD_SIZE = 6,
    TAG_ATTRIBUTE_SIZE = 7,
    TAG_STAGE = 8,
    TAG_MESH = 9,
    TAG_AMPLIFICATION = 10,
    TAG_WAVE_SIZE = 11,
    TAG_NODE_LAUNCH = 13,
    TAG_NODE_IS_PROGRAM_ENTRY = 14,
    TAG_NODE_ID = 15,
    TAG_NODE_LOCAL_ROOT_INDEX = 16,
    TAG_NODE_SHARES_INPUT_OF = 17,
    TAG_NODE_DISPATCH_GRID = 18,
    TAG_NODE_MAX_RECURSION = 19,
    TAG_NODE_INPUTS = 20,
    TAG_NODE_OUTPUTS = 21,
    TAG_NODE_MAX_DISPATCH_GRID = 22,
    TAG_WAVE_SIZE_RANGE = 23
};

enum port_tag {
    PORT_OUTPUT_ID,
    PORT_FLAGS,
    PORT_RECORD_TYPE,
    PORT_MAX_RECORDS,
    PORT_SHARED_WITH,
    PORT_ARRAY_SIZE,
    PORT_ALLOWS_SPARSE
};

enum record_tag {
    RECORD_SIZE,
    RECORD_DISPATCH_GRID,
    RECORD_ALIGNMENT
};

enum element_tag {
    ELEMENT_STREAM = 0,
    ELEMENT_DYNAMIC_INDEX_MASK = 2,
    ELEMENT_USAGE_MASK = 3
};

static struct dxf_element read_element(struct dxf_arena *arena, struct dxf_metadata *metadata,
                                       struct dxf_ir_span record)
{
    struct dxf_ir_span index_list = dxf_metadata_tuple(metadata, record, 4);
    uint32_t *indices = DXF_NEW(arena, uint32_t, index_list.count);
    for (uint32_t i = 0; indices && i < index_list.count; i++)
        indices[i] = dxf_metadata_u32(metadata, index_list, i);
    struct dxf_ir_span tags = dxf_metadata_tuple(metadata, record, 10);
    uint8_t start_column = (uint8_t)dxf_metadata_u32(metadata, record, 9);
    return (struct dxf_element){
        .name = dxf_metadata_string(metadata, record, 1),
        .component_type = dxf_metadata_u32(metadata, record, 2),
        .semantic = dxf_metadata_u32(metadata, record, 3),
        .indices = indices,
        .index_count = index_list.count,
        .interpolation = dxf_metadata_u32(metadata, record, 5),
        .rows = dxf_metadata_u32(metadata, record, 6),
        .columns = dxf_metadata_u32(metadata, record, 7),
        .start_row = (int32_t)dxf_metadata_u32(metadata, record, 8),
        .start_column = start_column == UINT8_MAX ? -1 : start_column,
        .stream = dxf_metadata_tagged_u32(metadata, tags, ELEMENT_STREAM, 0),
        .dynamic_index_mask =
            dxf_metadata_tagged_u32(metadata, tags, ELEMENT_DYNAMIC_INDEX_MASK, 0),
        .usage_mask = dxf_metadata_tagged_u32(metadata, tags, ELEMENT_USAGE_MASK, 0),
    };
}

static struct dxf_signature read_signature(struct dxf_arena *arena, struct dxf_metadata *metadata,
                                           struct dxf_ir_span list)
{
    struct dxf_element *elements = dxf_arena_uninitialized(arena, list.count, sizeof *elements);
    for (uint32_t i = 0; elements && i < list.count; i++)
        elements[i] = read_element(arena, metadata, dxf_metadata_tuple(metadata, list, i));
    return (struct dxf_signature){elements, list.count};
}

static struct dxf_node_id read_node_id(struct dxf_metadata *metadata, struct dxf_ir_span tags,
                                       uint32_t tag)
{
    struct dxf_ir_span pair = dxf_metadata_tagged_tuple(metadata, tags, tag);
    if (pair.count == 0)
        return (struct dxf_node_id){"", 0};
    return (struct dxf_node_id){dxf_metadata_string(metadata, pair, 0),
                                dxf_metadata_u32(metadata, pair, 1)};
}

static void read_triple(struct dxf_metadata *metadata, struct dxf_ir_span tags, uint32_t tag,
                        uint32_t triple[3])
{
    uint32_t index = dxf_metadata_tag(metadata, tags, tag);
    if (index != DXF_NONE)
        dxf_metadata_numbers(metadata, tags, index, triple, 3);
}

static struct dxf_node_port read_port(struct dxf_metadata *metadata, struct dxf_ir_span tags)
{
    struct dxf_ir_span record = dxf_metadata_tagged_tuple(metadata, tags, PORT_RECORD_TYPE);
    uint32_t grid[3] = {0};
    read_triple(metadata, record, RECORD_DISPATCH_GRID, grid);
    return (struct dxf_node_port){
        .output_id = read_node_id(metadata, tags, PORT_OUTPUT_ID),
        .flags = dxf_metadata_tagged_u32(metadata, tags, PORT_FLAGS, 0),
        .max_records = dxf_metadata_tagged_u32(metadata, tags, PORT_MAX_RECORDS, 0),
        .shared_with = (int32_t)dxf_metadata_tagged_u32(metadata, tags, PORT_SHARED_WITH, DXF_NONE),
        .array_size = dxf_metadata_tagged_u32(metadata, tags, PORT_ARRAY_SIZE, 0),
        .allows_sparse = dxf_metadata_tagged_u32(metadata, tags, PORT_ALLOWS_SPARSE, false),
        .record_size = dxf_metadata_tagged_u32(metadata, record, RECORD_SIZE, 0),
        .record_alignment = dxf_metadata_tagged_u32(metadata, record, RECORD_ALIGNMENT, 0),
        .grid_offset = grid[0],
        .grid_component_type = grid[1],
        .grid_component_count = grid[2],
    };
}

static struct dxf_node_ports read_ports(struct dxf_arena *arena, struct dxf_metadata *metadata,
                                        struct dxf_ir_span tags, uint32_t tag)
{
    struct dxf_ir_span list = dxf_metadata_tagged_tuple(metadata, tags, tag);
    struct dxf_node_port *ports = DXF_NEW(arena, struct dxf_node_port, list.count);
    for (uint32_t i = 0; ports && i < list.count; i++)
        ports[i] = read_port(metadata, dxf_metadata_tuple(metadata, list, i));
    return (struct dxf_node_ports){ports, list.count};
}

static void read_node(struct dxf_arena *arena, struct dxf_metadata *metadata,
                      struct dxf_ir_span tags, struct dxf_node_properties *node)
{
    *node = (struct dxf_node_properties){
        .launch = dxf_metadata_tagged_u32(metadata, tags, TAG_NODE_LAUNCH, 0),
        .is_program_entry = dxf_metadata_tagged_u32(metadata, tags, TAG_NODE_IS_PROGRAM_ENTRY, 0),
        .max_recursion_depth = dxf_metadata_tagged_u32(metadata, tags, TAG_NODE_MAX_RECURSION, 0),
        .local_root_index =
            (int32_t)dxf_metadata_tagged_u32(metadata, tags, TAG_NODE_LOCAL_ROOT_INDEX, DXF_NONE),
        .id = read_node_id(metadata, tags, TAG_NODE_ID),
        .shares_input_of = read_node_id(metadata, tags, TAG_NODE_SHARES_INPUT_OF),
        .inputs = read_ports(arena, metadata, tags, TAG_NODE_INPUTS),
        .outputs = read_ports(arena, metadata, tags, TAG_NODE_OUTPUTS),
    };
    read_triple(metadata, tags, TAG_NODE_DISPATCH_GRID, node->dispatch_grid);
    read_triple(metadata, tags, TAG_NODE_MAX_DISPATCH_GRID, node->max_dispatch_grid);
}

static uint32_t read_defined_function(struct dxf_metadata *metadata, struct dxf_ir_span tuple,
                                      uint32_t index)
{
    const struct dxf_ir *ir = metadata->ir;
    uint32_t id = dxf_metadata_value(metadata, tuple, index);
    if (id != DXF_NONE && ir->values.at[id].kind == DXF_VALUE_FUNCTION &&
        ir->functions.at[ir->values.at[id].index].blocks.count)
        return ir->values.at[id].index;
    metadata->malformed = true;
    return DXF_NONE;
}

/* `fields` is the tuple that goes with `tag`. */
static void read_stage_state(struct dxf_metadata *metadata, uint32_t tag, struct dxf_ir_span fields,
                             struct dxf_entry *entry)
{
    switch (tag) {
    case TAG_GEOMETRY:
        entry->input_primitive = dxf_metadata_u32(metadata, fields, 0);
        entry->max_vertices = dxf_metadata_u32(metadata, fields, 1);
        entry->stream_mask = dxf_metadata_u32(metadata, fields, 2);
        entry->output_topology = dxf_metadata_u32(metadata, fields, 3);
        break;
    case TAG_DOMAIN:
        entry->domain = dxf_metadata_u32(metadata, fields, 0);
        entry->input_control_points = dxf_metadata_u32(metadata, fields, 1);
        break;
    case TAG_HULL:
        entry->patch_constant_function = read_defined_function(metadata, fields, 0);
        entry->input_control_points = dxf_metadata_u32(metadata, fields, 1);
        entry->output_control_points = dxf_metadata_u32(metadata, fields, 2);
        entry->domain = dxf_metadata_u32(metadata, fields, 3);
        entry->output_primitive = dxf_metadata_u32(metadata, fields, 5);
        break;
    case TAG_MESH:
        dxf_metadata_numbers(metadata, fields, 0, entry->threads, 3);
        entry->max_vertices = dxf_metadata_u32(metadata, fields, 1);
        entry->max_primitives = dxf_metadata_u32(metadata, fields, 2);
        entry->output_topology = dxf_metadata_u32(metadata, fields, 3);
        entry->payload_size = dxf_metadata_u32(metadata, fields, 4);
        break;
    case TAG_AMPLIFICATION:
        dxf_metadata_numbers(metadata, fields, 0, entry->threads, 3);
        entry->payload_size = dxf_metadata_u32(metadata, fields, 1);
        break;
    default: /* a wave size, in either form */
        entry->wave_min = dxf_metadata_u32(metadata, fields, 0);
        entry->wave_max = tag == TAG_WAVE_SIZE_RANGE ? dxf_metadata_u32(metadata, fields, 1) : 0;
        entry->wave_is_range = entry->wave_max != 0;
        if (!entry->wave_is_range)
            entry->wave_max = entry->wave_min;
        break;
    }
}

static void read_tags(struct dxf_metadata *metadata, struct dxf_ir_span tags,
                      struct dxf_entry *entry)
{
    for (uint32_t i = 0; i < tags.count; i += 2) {
        uint32_t tag = dxf_metadata_u32(metadata, tags, i);
        switch (tag) {
        case TAG_THREADS:
            dxf_metadata_numbers(metadata, tags, i + 1, entry->threads, 3);
            break;
        case TAG_PAYLOAD_SIZE:
            entry->payload_size = dxf_metadata_u32(metadata, tags, i + 1);
            break;
        case TAG_ATTRIBUTE_SIZE:
            entry->attribute_size = dxf_metadata_u32(metadata, tags, i + 1);
            break;
        case TAG_STAGE:
            entry->stage = dxf_metadata_u32(metadata, tags, i + 1);
            break;
        case TAG_GEOMETRY:
        case TAG_DOMAIN:
        case TAG_HULL:
        case TAG_MESH:
        case TAG_AMPLIFICATION:
        case TAG_WAVE_SIZE:
        case TAG_WAVE_SIZE_RANGE:
            read_stage_state(metadata, tag, dxf_metadata_tuple(metadata, tags, i + 1), entry);
            break;
        default:
            break;
        }
    }
}

void dxf_entry_read(struct dxf_arena *arena, struct dxf_metadata *metadata,
                    struct dxf_ir_span record, uint32_t stage, struct dxf_entry *entry)
{
    *entry = (struct dxf_entry){
        .name = dxf_metadata_string(metadata, record, DXF_ENTRY_NAME),
        .function = read_defined_function(metadata, record, DXF_ENTRY_FUNCTION),
        .patch_constant_function = DXF_NONE,
        .stage = stage,
    };
    struct dxf_ir_span lists = dxf_metadata_tuple(metadata, record, DXF_ENTRY_SIGNATURES);
    for (uint32_t kind = 0; lists.count && kind < DXF_SIGNATURE_COUNT; kind++)
        entry->signatures[kind] =
            read_signature(arena, metadata, dxf_metadata_tuple(metadata, lists, kind));

    struct dxf_ir_span tags = dxf_metadata_tuple(metadata, record, DXF_ENTRY_TAGS);
    read_tags(metadata, tags, entry);
    metadata->malformed |= entry->stage >= DXF_STAGE_COUNT;
    if (entry->stage == DXF_STAGE_NODE)
        read_node(arena, metadata, tags, &entry->node);
}
