/* The stream reader's module block: globals, functions and their names. */
#include "loader/loader.h"
#include "loader/memo.h"
#include "loader/reader.h"

/* Low estimates, so that a vector seldom has to move. */
enum {
    BITS_PER_VALUE = 32,
    BITS_PER_INSTRUCTION = 32,
    BITS_PER_REFERENCE = 12,
    FIRST_STRINGS_CAPACITY = 2048
};

static void add_value(struct reader *reader, enum dxf_value_kind kind, uint32_t type,
                      uint32_t index)
{
    struct dxf_ir_value value = {.kind = (uint8_t)kind, .type = type, .index = index};
    (void)DXF_STREAM_PUSH(&reader->stream, reader->ir.values, value);
}

static void read_global(struct reader *reader)
{
    enum {
        HAS_VALUE_TYPE = 1 << 1,
        ADDRESS_SPACE_SHIFT = 2
    };
    struct dxf_ir_global global = {.value_type = dxf_take_type(reader)};
    uint64_t flags = dxf_take_field(&reader->stream);
    global.initializer = (uint32_t)dxf_take_field(&reader->stream) - 1;
    if (flags & HAS_VALUE_TYPE) {
        global.address_space = (uint32_t)(flags >> ADDRESS_SPACE_SHIFT);
    } else {
        global.address_space = reader->ir.types.at[global.value_type].size;
        global.value_type = dxf_pointee_type(reader, global.value_type);
    }
    uint32_t pointer = dxf_pointer_type(reader, global.value_type, global.address_space);
    if (DXF_STREAM_PUSH(&reader->stream, reader->ir.globals, global))
        add_value(reader, DXF_VALUE_GLOBAL, pointer, reader->ir.globals.count - 1);
}

/* LLVM takes its retired and unknown linkages as external. */
static bool is_external(uint64_t linkage)
{
    return linkage == 0 || linkage == 5 || linkage == 6 || linkage == 15 || linkage > 19;
}

static void read_function(struct reader *reader)
{
    struct dxf_bitstream *stream = &reader->stream;
    uint32_t type = dxf_take_type(reader);
    if (reader->ir.types.at[type].kind == DXF_TYPE_POINTER)
        type = dxf_pointee_type(reader, type);
    if (reader->ir.types.at[type].kind != DXF_TYPE_FUNCTION)
        dxf_bitstream_fail(stream, "a function has a type that is no function type");
    dxf_take_field(stream); /* the calling convention */
    bool is_declaration = dxf_take_field(stream);
    struct dxf_ir_function function = {.is_external = is_external(dxf_take_field(stream))};
    struct function_body body = {.value = reader->ir.values.count};
    if (DXF_STREAM_PUSH(stream, reader->ir.functions, function) &&
        (is_declaration || DXF_STREAM_PUSH(stream, reader->bodies, body)))
        add_value(reader, DXF_VALUE_FUNCTION, dxf_pointer_type(reader, type, 0),
                  reader->ir.functions.count - 1);
}

static void read_symbols(struct reader *reader, struct dxf_block *block)
{
    struct dxf_bitstream *stream = &reader->stream;
    struct dxf_ir *ir = &reader->ir;
    block->packed_codes[true] = 1U << SYMBOL_VALUE;
    while (dxf_bitstream_next(stream, block)) {
        if (stream->code != SYMBOL_VALUE)
            continue;
        uint64_t id = dxf_take_field(stream);
        if (id >= ir->values.count)
            dxf_bitstream_fail(stream, "a symbol names a value that is not defined");
        else if (ir->values.at[id].kind == DXF_VALUE_FUNCTION)
            ir->functions.at[ir->values.at[id].index].name = dxf_take_string(reader);
        else if (ir->values.at[id].kind == DXF_VALUE_GLOBAL)
            ir->globals.at[ir->values.at[id].index].name = dxf_take_string(reader);
    }
}

static bool has_types(struct reader *reader)
{
    return reader->ir.types.count ||
           DXF_STREAM_FAIL(&reader->stream, "a value comes before the type table");
}

static void read_nested_block(struct reader *reader)
{
    struct dxf_block block;
    dxf_bitstream_enter(&reader->stream, &block);
    switch (block.id) {
    case BLOCK_INFO:
        dxf_bitstream_read_info(&reader->stream, &block);
        break;
    case BLOCK_TYPES:
        dxf_read_types(reader, &block);
        break;
    case BLOCK_CONSTANTS:
        if (has_types(reader))
            dxf_read_constants(reader, &block);
        break;
    case BLOCK_METADATA:
        dxf_read_metadata(reader, &block, false);
        break;
    case BLOCK_SYMBOLS:
        read_symbols(reader, &block);
        break;
    case BLOCK_FUNCTION: /* read last, since the names of callees may come later */
        if (reader->bodies_found < reader->bodies.count)
            dxf_bitstream_enter(&reader->stream, &reader->bodies.at[reader->bodies_found++].block);
        else
            dxf_bitstream_fail(&reader->stream, "a function body belongs to no function");
        break;
    default:
        break;
    }
}

static void read_module(struct reader *reader, struct dxf_block *block)
{
    struct dxf_bitstream *stream = &reader->stream;
    uint64_t version = 0;
    block->packed_codes[false] = 1U << MODULE_DATA_LAYOUT;
    while (version <= 1 && dxf_bitstream_next(stream, block)) {
        if (stream->code == DXF_NESTED_BLOCK)
            read_nested_block(reader);
        else if (stream->code == MODULE_VERSION)
            version = dxf_take_field(stream);
        else if (stream->code == MODULE_DATA_LAYOUT)
            reader->ir.data_layout = dxf_take_string(reader);
        else if (stream->code == MODULE_GLOBAL && has_types(reader))
            read_global(reader);
        else if (stream->code == MODULE_FUNCTION && has_types(reader))
            read_function(reader);
        else if (stream->code == MODULE_ALIAS)
            add_value(reader, DXF_VALUE_OTHER_CONSTANT, dxf_take_type(reader), 0);
        else if (stream->code == MODULE_PURGE_VALUES)
            dxf_bitstream_fail(stream, "the module has a record from before LLVM 3.7");
    }
    if (version != 1)
        dxf_bitstream_fail(stream, "the module has version %llu; DXIL is LLVM 3.7, version 1",
                           (unsigned long long)version);
    if (reader->bodies_found < reader->bodies.count)
        dxf_bitstream_fail(stream, "only %u of %u functions have their body", reader->bodies_found,
                           reader->bodies.count);
}

/* Checks the references that may lead forward. */
static void finish_module(struct reader *reader)
{
    const struct dxf_ir *ir = &reader->ir;
    dxf_finish_constants(reader, 0);
    dxf_finish_metadata(reader);
    for (uint32_t i = 0; i < ir->globals.count; i++) {
        uint32_t initializer = ir->globals.at[i].initializer;
        if (initializer != DXF_NONE && initializer >= ir->values.count)
            dxf_bitstream_fail(&reader->stream, "the initializer of global %u is not defined", i);
    }
    reader->module_value_count = ir->values.count;
}

static void read_bodies(struct reader *reader)
{
    size_t bits = 0;
    for (uint32_t i = 0; i < reader->bodies.count; i++)
        bits += dxf_block_bits(&reader->bodies.at[i].block);
    if (!DXF_STREAM_RESERVE(&reader->stream, reader->ir.instructions, bits / BITS_PER_INSTRUCTION))
        return;
    for (uint32_t i = 0; i < reader->bodies.count && !reader->stream.failed; i++)
        dxf_read_body(reader, &reader->bodies.at[i]);
}

bool dxf_stream_read(struct dxf_arena *arena, struct dxf_memo *memo, struct dxf_bytes bitcode,
                     bool with_locations, struct dxf_ir *ir, struct dxf_error *error)
{
    struct reader reader = {.stream.memo = memo, .with_locations = with_locations};
    struct dxf_bitstream *stream = &reader.stream;
    struct dxf_block module;
    *ir = (struct dxf_ir){0};
    if (memo)
        dxf_memo_make_room(memo);
    if (!dxf_bitstream_open(stream, arena, bitcode, error, &module))
        return false;
    size_t bits = dxf_block_bits(&module);
    if (!DXF_STREAM_RESERVE(stream, reader.ir.values, bits / BITS_PER_VALUE) ||
        !DXF_STREAM_RESERVE(stream, reader.ir.references, bits / BITS_PER_REFERENCE + 1) ||
        !DXF_STREAM_RESERVE(stream, reader.ir.strings, FIRST_STRINGS_CAPACITY) ||
        !DXF_STREAM_PUSH(stream, reader.ir.strings, '\0'))
        return false;
    read_module(&reader, &module);
    if (!stream->failed)
        finish_module(&reader);
    if (!stream->failed)
        read_bodies(&reader);
    if (!stream->failed)
        *ir = reader.ir;
    return !stream->failed;
}
