#include "loader/bitstream.h"

#include "base/error.h"
#include "loader/bits.h"

#include <stdarg.h>
#include <stdio.h>

enum {
    END_BLOCK,
    ENTER_BLOCK,
    DEFINE_ABBREVIATION,
    UNABBREVIATED_RECORD,
    FIRST_ABBREVIATION
};

enum {
    TOP_LEVEL_ID_WIDTH = 2,
    MAX_WIDTH = 32,
    INFO_SET_BLOCK_ID = 1,
    /* A field is one item. Compilers spend 4 bits or more on one. */
    BITS_PER_ITEM = 2,
    ITEMS_PER_RECORD = 3,
    FREE_ITEMS = 1 << 16
};

enum encoding {
    LITERAL,
    FIXED,
    VARIABLE,
    ARRAY,
    CHARACTER,
    BLOB
};

struct operand {
    enum encoding encoding;
    uint64_t value; /* of a literal; otherwise the width */
};

/* The code and the scalar fields, then perhaps an array with its element, or a blob. */
struct dxf_abbreviation {
    const struct operand *operands;
    uint32_t scalar_count;
    bool has_tail;
};

static const char characters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._";

void dxf_bitstream_fail(struct dxf_bitstream *stream, const char *format, ...)
{
    if (stream->failed)
        return;
    stream->failed = true;
    char cause[200];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    dxf_error_set(stream->error, DXF_E_DAMAGED, "bitcode offset 0x%zx: %s",
                  (size_t)(stream->record_position / 8), cause);
}

void dxf_bitstream_out_of_memory(struct dxf_bitstream *stream)
{
    stream->failed = true;
    (void)DXF_NO_MEMORY(stream->error);
}

bool dxf_bitstream_charge(struct dxf_bitstream *stream, uint64_t items)
{
    if (items > stream->budget)
        return DXF_STREAM_FAIL(stream, "the module expands past the limit of one field in %d bits",
                               BITS_PER_ITEM);
    stream->budget -= items;
    return true;
}

DXF_ALWAYS_INLINE bool fits(struct dxf_bitstream *stream, const struct dxf_block *block,
                            uint64_t position, uint64_t count)
{
    if (position <= block->end && count <= block->end - position)
        return true;
    return position >= BITS_OVERLONG
               ? DXF_STREAM_FAIL(stream, "a number has more than 64 bits")
               : DXF_STREAM_FAIL(stream, "a record runs past the end of its block");
}

/* Returns room for `count` more fields, or NULL. */
DXF_ALWAYS_INLINE uint64_t *add_fields(struct dxf_bitstream *stream, uint64_t count)
{
    if (!dxf_bitstream_charge(stream, count) ||
        !DXF_STREAM_RESERVE(stream, stream->fields, (size_t)count))
        return NULL;
    stream->fields.count += (uint32_t)count;
    return stream->fields.at + stream->fields.count - count;
}

static void set_code(struct dxf_bitstream *stream, uint64_t code)
{
    stream->code = (uint32_t)DXF_MIN(code, DXF_NESTED_BLOCK - 1);
}

DXF_ALWAYS_INLINE uint64_t read_scalar(struct bits *bits, struct operand operand)
{
    if (operand.encoding == LITERAL)
        return operand.value;
    if (operand.encoding == FIXED)
        return bits_fixed(bits, (unsigned)operand.value);
    if (operand.encoding == VARIABLE)
        return bits_variable(bits, (unsigned)operand.value);
    return (uint8_t)characters[bits_fixed(bits, 6)];
}

DXF_ALWAYS_INLINE void read_array(struct bits *bits, struct operand element, uint64_t *fields,
                                  size_t count)
{
    if (element.encoding == VARIABLE && element.value == 6) {
        struct window window = bits_window(bits);
        for (size_t i = 0; i < count; i++)
            fields[i] = window_variable6(bits, &window);
    } else if (element.encoding == FIXED) {
        bits_fixed_run(bits, (unsigned)element.value, fields, count);
    } else if (element.encoding == CHARACTER) {
        bits_fixed_run(bits, 6, fields, count);
        for (size_t i = 0; i < count; i++)
            fields[i] = (uint8_t)characters[fields[i]];
    } else {
        for (size_t i = 0; i < count; i++)
            fields[i] = read_scalar(bits, element);
    }
}

DXF_ALWAYS_INLINE bool end_record(struct dxf_bitstream *stream, struct dxf_block *block,
                                  uint64_t position)
{
    block->position = position;
    return fits(stream, block, position, 0);
}

DXF_ALWAYS_INLINE bool read_unabbreviated(struct dxf_bitstream *stream, struct dxf_block *block,
                                          struct bits bits, struct window window)
{
    set_code(stream, window_variable6(&bits, &window));
    uint64_t count = window_variable6(&bits, &window);
    uint64_t *field = fits(stream, block, bits.position, count) ? add_fields(stream, count) : NULL;
    if (!field)
        return false;
    for (const uint64_t *end = field + count; field != end; field++)
        *field = window_variable6(&bits, &window);
    return end_record(stream, block, bits.position);
}

static bool read_abbreviated(struct dxf_bitstream *stream, struct dxf_block *block,
                             const struct dxf_abbreviation *abbreviation)
{
    struct bits bits = bits_at(stream->bytes, block->position);
    const struct operand *operand = abbreviation->operands;
    const struct operand *tail = operand + abbreviation->scalar_count;
    set_code(stream, read_scalar(&bits, *operand++));
    uint64_t *fields = add_fields(stream, (size_t)(tail - operand));
    if (!fields)
        return false;
    while (operand != tail)
        *fields++ = read_scalar(&bits, *operand++);
    if (abbreviation->has_tail) {
        uint64_t count = bits_variable(&bits, 6);
        fields = fits(stream, block, bits.position, count) ? add_fields(stream, count) : NULL;
        if (!fields)
            return false;
        bool is_blob = tail->encoding == BLOB;
        if (is_blob)
            bits_align(&bits);
        read_array(&bits, is_blob ? (struct operand){FIXED, 8} : tail[1], fields, (size_t)count);
        if (is_blob)
            bits_align(&bits);
    }
    return end_record(stream, block, bits.position);
}

static bool read_operand(struct dxf_bitstream *stream, struct bits *bits, struct operand *operand)
{
    if (bits_fixed(bits, 1)) {
        *operand = (struct operand){LITERAL, bits_variable(bits, 8)};
        return true;
    }
    unsigned encoding = (unsigned)bits_fixed(bits, 3);
    if (encoding < FIXED || encoding > BLOB)
        return DXF_STREAM_FAIL(stream, "an abbreviation has the unknown encoding %u", encoding);
    *operand = (struct operand){(enum encoding)encoding, 0};
    if (encoding > VARIABLE)
        return true;
    operand->value = bits_variable(bits, 5);
    if (operand->value == 0)
        operand->encoding = LITERAL;
    return operand->value <= MAX_WIDTH ||
           DXF_STREAM_FAIL(stream, "an abbreviation has a field of over %d bits", MAX_WIDTH);
}

static bool is_scalar(struct operand operand)
{
    return operand.encoding != ARRAY && operand.encoding != BLOB;
}

static bool define_abbreviation(struct dxf_bitstream *stream, struct dxf_block *block,
                                dxf_abbreviations *list)
{
    struct bits bits = bits_at(stream->bytes, block->position);
    uint64_t count = bits_variable(&bits, 5);
    if (!fits(stream, block, bits.position, count) || !dxf_bitstream_charge(stream, count))
        return false;
    struct operand *operands =
        dxf_arena_uninitialized(stream->arena, (size_t)count, sizeof *operands);
    if (!operands) {
        dxf_bitstream_out_of_memory(stream);
        return false;
    }
    uint32_t scalars = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (!read_operand(stream, &bits, &operands[i]))
            return false;
        scalars += scalars == i && is_scalar(operands[i]);
    }
    uint64_t tail = count - scalars;
    if (scalars == 0 || tail > 2 || (tail == 1 && operands[scalars].encoding != BLOB) ||
        (tail == 2 && (operands[scalars].encoding != ARRAY || !is_scalar(operands[scalars + 1]))))
        return DXF_STREAM_FAIL(stream, "an abbreviation has no code, or a misplaced array or blob");
    block->position = bits.position;
    return fits(stream, block, bits.position, 0) &&
           DXF_STREAM_PUSH(stream, *list, (struct dxf_abbreviation){operands, scalars, tail != 0});
}

static bool step_over_block(struct dxf_bitstream *stream, struct dxf_block *block)
{
    struct bits bits = bits_at(stream->bytes, block->position);
    uint32_t id = (uint32_t)bits_variable(&bits, 8);
    uint64_t id_width = bits_variable(&bits, 4);
    bits_align(&bits);
    uint64_t size = bits_fixed(&bits, 32) * 32;
    if (bits.position > block->end || size > block->end - bits.position)
        return DXF_STREAM_FAIL(stream, "block %u is cut short", id);
    if (id_width == 0 || id_width > MAX_WIDTH)
        return DXF_STREAM_FAIL(stream, "block %u has an invalid width of abbreviation ids", id);
    block->position = bits.position + size;
    stream->code = DXF_NESTED_BLOCK;
    stream->nested = (struct dxf_block){.position = bits.position,
                                        .end = block->position,
                                        .id = id,
                                        .id_width = (uint32_t)id_width};
    return true;
}

static void end_block(struct dxf_bitstream *stream, const struct dxf_block *block)
{
    if (block->position > block->end || block->end - block->position >= 32)
        dxf_bitstream_fail(stream, "block %u does not end where its length says", block->id);
}

static const struct dxf_abbreviation *find_abbreviation(struct dxf_bitstream *stream,
                                                        const struct dxf_block *block, uint32_t id)
{
    const dxf_abbreviations *shared = &stream->shared[block->id];
    uint32_t index = id - FIRST_ABBREVIATION;
    if (index < shared->count)
        return &shared->at[index];
    if (index - shared->count < block->own.count)
        return &block->own.at[index - shared->count];
    dxf_bitstream_fail(stream, "abbreviation %u is not defined", id);
    return NULL;
}

bool dxf_bitstream_next(struct dxf_bitstream *stream, struct dxf_block *block)
{
    stream->fields.count = stream->next_field = 0;
    while (!stream->failed) {
        stream->record_position = block->position;
        if (!dxf_bitstream_charge(stream, ITEMS_PER_RECORD))
            break;
        struct bits bits = bits_at(stream->bytes, block->position);
        struct window window = bits_window(&bits);
        uint32_t id = (uint32_t)window_take(&bits, &window, block->id_width);
        if (id == UNABBREVIATED_RECORD)
            return read_unabbreviated(stream, block, bits, window);
        block->position = bits.position;
        if (id >= FIRST_ABBREVIATION) {
            const struct dxf_abbreviation *abbreviation = find_abbreviation(stream, block, id);
            return abbreviation && read_abbreviated(stream, block, abbreviation);
        }
        if (id == ENTER_BLOCK)
            return step_over_block(stream, block);
        if (id == END_BLOCK) {
            end_block(stream, block);
            break;
        }
        define_abbreviation(stream, block, &block->own);
    }
    return false;
}

void dxf_bitstream_read_info(struct dxf_bitstream *stream, struct dxf_block *block)
{
    /* Here the abbreviations that follow a record are for the block that the record names. */
    uint64_t target = BLOCK_INFO;
    for (bool more = true; more;) {
        more = dxf_bitstream_next(stream, block);
        if (block->own.count && target != BLOCK_INFO && target < BLOCK_ID_COUNT) {
            dxf_abbreviations *shared = &stream->shared[target];
            if (!DXF_STREAM_RESERVE(stream, *shared, block->own.count))
                return;
            memcpy(shared->at + shared->count, block->own.at,
                   block->own.count * sizeof *shared->at);
            shared->count += block->own.count;
        }
        block->own.count = 0;
        if (more && stream->code == INFO_SET_BLOCK_ID)
            target = dxf_take_field(stream);
    }
}

bool dxf_bitstream_open(struct dxf_bitstream *stream, struct dxf_arena *arena,
                        struct dxf_bytes bytes, struct dxf_error *error, struct dxf_block *module)
{
    enum {
        FIRST_FIELD_CAPACITY = 256
    };
    uint64_t size = (uint64_t)bytes.size * 8;
    *stream = (struct dxf_bitstream){.arena = arena,
                                     .error = error,
                                     .bytes = bytes,
                                     .budget = size / BITS_PER_ITEM + FREE_ITEMS};
    if (bytes.size < 8 || memcmp(bytes.data, "BC\xC0\xDE", 4) != 0)
        return DXF_STREAM_FAIL(stream, "this is not LLVM bitcode");
    if (bytes.size > DXF_MAX_SHADER_SIZE)
        return DXF_STREAM_FAIL(stream, "the size limit is %zu MB", DXF_MAX_SHADER_SIZE >> 20);
    if (!DXF_STREAM_RESERVE(stream, stream->fields, FIRST_FIELD_CAPACITY))
        return false;

    struct dxf_block top = {.position = 32, .end = size, .id_width = TOP_LEVEL_ID_WIDTH};
    while (dxf_bitstream_next(stream, &top) && stream->code == DXF_NESTED_BLOCK) {
        *module = stream->nested;
        if (module->id == BLOCK_MODULE)
            return true;
    }
    return DXF_STREAM_FAIL(stream, "there is no module");
}
