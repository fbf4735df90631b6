/* Source locations, from debug metadata. No answer depends on them, so a reference that leads
 * nowhere or in a circle leaves a name empty and is no error. */
#include "loader/reader.h"

enum progress {
    UNVISITED,
    ON_PATH,
    RESOLVED
};

/* References are node ids, or DXF_NONE. */
struct debug_node {
    uint8_t code, progress;
    uint32_t name;   /* of a file or subprogram */
    uint32_t file;   /* of a scope */
    uint32_t parent; /* the scope around a lexical block, or where a location was inlined */
    uint32_t scope, line, column; /* of a location */
    uint32_t child;               /* the way back down the path */
    uint32_t result;              /* a scope's function name, or a location's index */
};

static uint32_t field(const struct dxf_bitstream *stream, uint32_t index)
{
    return index < dxf_field_count(stream) ? (uint32_t)dxf_fields(stream)[index] : 0;
}

void dxf_add_debug_node(struct reader *reader)
{
    struct dxf_bitstream *stream = &reader->stream;
    struct debug_node node = {
        .code = (uint8_t)stream->code, .name = DXF_NONE, .file = DXF_NONE, .parent = DXF_NONE};
    switch (stream->code) {
    case METADATA_FILE:
        node.name = field(stream, 1) - 1;
        break;
    case METADATA_SUBPROGRAM:
        node.name = field(stream, 2) - 1;
        node.file = field(stream, 4) - 1;
        break;
    case METADATA_LEXICAL_BLOCK:
    case METADATA_LEXICAL_BLOCK_FILE:
        node.parent = field(stream, 1) - 1;
        node.file = field(stream, 2) - 1;
        break;
    case METADATA_LOCATION:
        node.line = field(stream, 1);
        node.column = field(stream, 2);
        node.scope = field(stream, 3);
        node.parent = field(stream, 4) - 1;
        break;
    default:
        break;
    }
    (void)DXF_STREAM_PUSH(stream, reader->debug_nodes, node);
}

/* NULL unless it is a location and one is wanted, or neither. */
static struct debug_node *find_node(const struct reader *reader, uint32_t id, bool is_location)
{
    if (id >= reader->debug_nodes.count)
        return NULL;
    struct debug_node *node = &reader->debug_nodes.at[id];
    return (node->code == METADATA_LOCATION) == is_location ? node : NULL;
}

static uint32_t name_of(const struct reader *reader, const struct debug_node *node)
{
    if (!node || node->name >= reader->ir.nodes.count)
        return 0;
    const struct dxf_ir_node *name = &reader->ir.nodes.at[node->name];
    return name->kind == DXF_NODE_STRING ? name->parts.first : 0;
}

/* Follows parents from `id` while they are unresolved, and returns the last such node or DXF_NONE.
 * If a resolved node ended the path, `result` becomes its result. */
static uint32_t climb(struct reader *reader, uint32_t id, bool is_location, uint32_t *result)
{
    uint32_t top = DXF_NONE;
    struct debug_node *node = find_node(reader, id, is_location);
    while (node && node->progress == UNVISITED) {
        node->progress = ON_PATH;
        node->child = top;
        top = id;
        id = node->parent;
        node = find_node(reader, id, is_location);
    }
    if (node && node->progress == RESOLVED)
        *result = node->result;
    return top;
}

static uint32_t function_name(struct reader *reader, uint32_t scope)
{
    uint32_t name = 0;
    for (uint32_t id = climb(reader, scope, false, &name); id != DXF_NONE;) {
        struct debug_node *node = &reader->debug_nodes.at[id];
        if (node->code == METADATA_SUBPROGRAM)
            name = name_of(reader, node);
        node->result = name;
        node->progress = RESOLVED;
        id = node->child;
    }
    return name;
}

static uint32_t add_location(struct reader *reader, uint32_t line, uint32_t column, uint32_t scope,
                             uint32_t inlined_at)
{
    const struct debug_node *node = find_node(reader, scope, false);
    struct dxf_ir_location location = {
        .file = node ? name_of(reader, find_node(reader, node->file, false)) : 0,
        .function = function_name(reader, scope),
        .line = line,
        .column = column,
        .inlined_at = inlined_at};
    return DXF_STREAM_PUSH(&reader->stream, reader->ir.locations, location)
               ? reader->ir.locations.count - 1
               : DXF_NONE;
}

static uint32_t call_site(struct reader *reader, uint32_t inlined_at)
{
    uint32_t location = DXF_NONE;
    for (uint32_t id = climb(reader, inlined_at, true, &location); id != DXF_NONE;) {
        struct debug_node *node = &reader->debug_nodes.at[id];
        location = add_location(reader, node->line, node->column, node->scope, location);
        node->result = location;
        node->progress = RESOLVED;
        id = node->child;
    }
    return location;
}

uint32_t dxf_take_location(struct reader *reader)
{
    const struct dxf_bitstream *stream = &reader->stream;
    uint32_t scope = field(stream, 2) - 1;
    if (scope == DXF_NONE)
        return DXF_NONE;
    return add_location(reader, field(stream, 0), field(stream, 1), scope,
                        call_site(reader, field(stream, 3) - 1));
}
