#include "loader/bitstream.h"

#include "base/error.h"
#include "loader/abbreviations.h"

#include <stdarg.h>
#include <stdio.h>

enum {
    TOP_LEVEL_ID_WIDTH = 2,
    INFO_SET_BLOCK_ID = 1,
    BITS_PER_ITEM = 2, /* compilers spend 4 bits or more on one */
    FREE_ITEMS = 1 << 16
};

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

void dxf_bitstream_overrun(struct dxf_bitstream *stream, uint64_t position)
{
    dxf_bitstream_fail(stream, position >= BITS_OVERLONG
                                   ? "a number has more than 64 bits"
                                   : "a record runs past the end of its block");
}

void dxf_bitstream_lacks_field(struct dxf_bitstream *stream)
{
    dxf_bitstream_fail(stream, "a record with code %u has too few fields", stream->code);
}

void dxf_bitstream_overdrawn(struct dxf_bitstream *stream)
{
    dxf_bitstream_fail(stream, "the module expands past the limit of one field in %d bits",
                       BITS_PER_ITEM);
}

DXF_ALWAYS_INLINE bool end_record(struct dxf_bitstream *stream, struct dxf_block *block,
                                  uint64_t position)
{
    block->position = position;
    return dxf_block_holds(stream, block, position, 0);
}

/* Keeps the fields so far, and makes room for `count` more, which start at `position`. */
DXF_NEVER_INLINE bool expand(struct dxf_bitstream *stream, const struct dxf_block *block,
                             uint64_t position, uint64_t count)
{
    uint32_t kept = stream->room.count = dxf_field_count(stream);
    bool grew = dxf_block_admits(stream, block, position, count) &&
                DXF_STREAM_RESERVE(stream, stream->room, (size_t)count);
    stream->room.count = 0;
    stream->next_field = stream->room.at;
    stream->end_of_fields = stream->room.at + kept;
    return grew;
}

DXF_NEVER_INLINE bool read_fields(struct dxf_bitstream *stream, struct dxf_block *block,
                                  uint64_t position, uint64_t count)
{
    struct bits bits = bits_at(stream, position);
    stream->end_of_fields = stream->room.at + count;
    uint64_t *next = stream->room.at, window = bits_peek(&bits);
    BITS_FOR_EACH_VARIABLE6(&bits, window, count, field, *next++ = field);
    return end_record(stream, block, bits.position);
}

static void set_code(struct dxf_bitstream *stream, uint64_t code)
{
    stream->code = (uint32_t)DXF_MIN(code, DXF_NESTED_BLOCK - 1);
}

DXF_ALWAYS_INLINE bool may_stay_packed(const struct dxf_bitstream *stream,
                                       const struct dxf_block *block, bool has_fields)
{
    return stream->code < 32 && block->packed_codes[has_fields] >> stream->code & 1;
}

/* As every printable letter is. */
static bool are_two_chunks_each(struct bits bits, uint64_t count, uint64_t end)
{
    const uint64_t continuations = 0x820820820820, first_chunks = 0x020020020020;
    if (bits.position > end || count > (end - bits.position) / DXF_PACKED_BITS(DXF_TWO_CHUNKS))
        return false;
    for (; count >= 4; count -= 4, bits.position += (uint64_t)4 * DXF_PACKED_BITS(DXF_TWO_CHUNKS)) {
        if ((bits_peek(&bits) & continuations) != first_chunks)
            return false;
    }
    return !((bits_peek(&bits) ^ first_chunks) & continuations &
             (DXF_BIT(count * DXF_PACKED_BITS(DXF_TWO_CHUNKS)) - 1));
}

DXF_NEVER_INLINE bool read_unabbreviated(struct dxf_bitstream *stream, struct dxf_block *block,
                                         uint64_t position)
{
    struct bits bits = bits_at(stream, position);
    set_code(stream, bits_variable(&bits, 6));
    uint64_t count = bits_variable(&bits, 6);
    stream->end_of_fields = stream->next_field;
    if (may_stay_packed(stream, block, false) && are_two_chunks_each(bits, count, block->end)) {
        stream->packed = (struct dxf_packed){bits.position, (uint32_t)count, DXF_TWO_CHUNKS};
        return end_record(stream, block, bits.position + count * DXF_PACKED_BITS(DXF_TWO_CHUNKS));
    }
    return expand(stream, block, bits.position, count) &&
           read_fields(stream, block, bits.position, count);
}

/* Nearly every code has one chunk or two, and nearly every count has one. Such a record spends 6
 * bits on each field, so it needs no charge. */
DXF_ALWAYS_INLINE bool read_usual_unabbreviated(struct dxf_bitstream *stream,
                                                struct dxf_block *block, uint64_t position,
                                                uint64_t window)
{
    _Static_assert(DXF_FIRST_FIELD_CAPACITY >= 0x1F, "one chunk of count must need no more room");
    if (!(window & 0x820)) {
        stream->code = window & 0x1F;
        return read_fields(stream, block, position + 12, window >> 6 & 0x1F);
    }
    if ((window & 0x20820) == 0x20) {
        stream->code = (window & 0x1F) | (window >> 1 & 0x3E0);
        return read_fields(stream, block, position + 18, window >> 12 & 0x1F);
    }
    return read_unabbreviated(stream, block, position);
}

DXF_NEVER_INLINE bool read_items(struct dxf_bitstream *stream, struct dxf_block *block,
                                 uint64_t position, const struct dxf_operand *item, uint64_t count)
{
    uint32_t first = dxf_field_count(stream);
    if (!(count <= stream->room.capacity - first ? dxf_block_admits(stream, block, position, count)
                                                 : expand(stream, block, position, count)))
        return false;
    struct bits bits = bits_at(stream, position);
    uint64_t *field = stream->room.at + first;
    for (stream->end_of_fields = field + count; count; count--)
        *field++ = read_scalar(&bits, item);
    return end_record(stream, block, bits.position);
}

DXF_NEVER_INLINE bool read_blob(struct dxf_bitstream *stream, struct dxf_block *block,
                                uint64_t position, uint64_t count)
{
    static const struct dxf_operand byte = {0, 0xFF, 0xFF, 8, FIXED};
    return read_items(stream, block, bits_aligned(position), &byte, count) &&
           end_record(stream, block, bits_aligned(block->position));
}

/* `position` is after the count. */
DXF_ALWAYS_INLINE bool read_tail(struct dxf_bitstream *stream, struct dxf_block *block,
                                 uint64_t position, const struct dxf_abbreviation *abbreviation,
                                 uint64_t count)
{
    uint32_t width = abbreviation->packed_width;
    if (!DXF_LIKELY(width && may_stay_packed(stream, block, abbreviation->field_count)))
        return abbreviation->tail->encoding == BLOB
                   ? read_blob(stream, block, position, count)
                   : read_items(stream, block, position, abbreviation->tail + 1, count);
    if (!dxf_block_admits(stream, block, position, count))
        return false;
    stream->packed.position = position;
    stream->packed.count = (uint32_t)count;
    stream->packed.width = width;
    return end_record(stream, block, position + count * DXF_PACKED_BITS(width));
}

DXF_NEVER_INLINE bool read_scalars(struct dxf_bitstream *stream, struct dxf_block *block,
                                   uint64_t position, const struct dxf_abbreviation *abbreviation)
{
    struct bits bits = bits_at(stream, position);
    const struct dxf_operand *operand = abbreviation->operands;
    set_code(stream, read_scalar(&bits, operand++));
    for (uint64_t *field = stream->room.at; field != stream->end_of_fields; field++)
        *field = read_scalar(&bits, operand++);
    if (!abbreviation->tail)
        return end_record(stream, block, bits.position);
    uint64_t count = bits_variable(&bits, 6);
    return read_tail(stream, block, bits.position, abbreviation, count);
}

DXF_ALWAYS_INLINE bool read_abbreviated(struct dxf_bitstream *stream, struct dxf_block *block,
                                        uint64_t position, uint32_t window,
                                        const struct dxf_abbreviation *abbreviation)
{
    const struct dxf_short_form *form = &abbreviation->short_form;
    uint64_t *fields = stream->room.at, count = abbreviation->field_count;
    if (!dxf_bitstream_charge(stream, DXF_ITEMS_PER_RECORD + count))
        return false;
    stream->end_of_fields = fields + count;
    if (!DXF_LIKELY(form->exists && !(window & form->continuations)))
        return read_scalars(stream, block, position, abbreviation);
    stream->code = abbreviation->code;
    fields[0] = window & form->masks[0];
    if (count > 1) {
        fields[1] = window >> form->shifts[1] & form->masks[1];
        fields[2] = window >> form->shifts[2] & form->masks[2];
        fields[3] = window >> form->shifts[3] & form->masks[3];
    }
    position += form->width;
    return abbreviation->tail
               ? read_tail(stream, block, position + 6, abbreviation, window >> form->width & 0x1F)
               : end_record(stream, block, position);
}

static bool step_over_block(struct dxf_bitstream *stream, struct dxf_block *block)
{
    struct bits bits = bits_at(stream, block->position);
    uint32_t id = (uint32_t)bits_variable(&bits, 8);
    uint64_t id_width = bits_variable(&bits, 4);
    bits.position = bits_aligned(bits.position);
    uint64_t size = bits_fixed(&bits, 32) * 32;
    if (bits.position > block->end || size > block->end - bits.position)
        return DXF_STREAM_FAIL(stream, "block %u is cut short", id);
    if (id_width == 0 || id_width > MAX_FIELD_WIDTH)
        return DXF_STREAM_FAIL(stream, "block %u has an invalid width of abbreviation ids", id);
    block->position = bits.position + size;
    stream->code = DXF_NESTED_BLOCK;
    stream->nested.position = bits.position;
    stream->nested.end = block->position;
    stream->nested.id = id;
    stream->nested.id_width = (uint32_t)id_width;
    return true;
}

void dxf_bitstream_enter(const struct dxf_bitstream *stream, struct dxf_block *block)
{
    uint32_t id = stream->nested.id;
    *block = (struct dxf_block){.position = stream->nested.position,
                                .end = stream->nested.end,
                                .id = id,
                                .id_width = stream->nested.id_width,
                                .id_mask = (uint32_t)(DXF_BIT(stream->nested.id_width) - 1)};
    if (id < BLOCK_ID_COUNT) {
        block->shared = stream->shared[id].at;
        block->shared_count = block->abbreviation_count = stream->shared[id].count;
    }
}

/* Starts an entry, and returns the bits from its id on. */
DXF_ALWAYS_INLINE uint64_t start_entry(struct dxf_bitstream *stream, const struct dxf_block *block)
{
    struct bits bits = bits_at(stream, block->position);
    stream->record_position = bits.position;
    stream->next_field = stream->room.at;
    stream->packed.count = 0;
    return bits_peek(&bits);
}

DXF_ALWAYS_INLINE bool is_record(const struct dxf_block *block, uint64_t window)
{
    uint32_t id = (uint32_t)window & block->id_mask;
    return id == UNABBREVIATED_RECORD || id - FIRST_ABBREVIATION < block->abbreviation_count;
}

DXF_ALWAYS_INLINE bool read_record(struct dxf_bitstream *stream, struct dxf_block *block,
                                   uint64_t window)
{
    uint32_t id = (uint32_t)window & block->id_mask;
    uint64_t position = stream->record_position + block->id_width;
    window >>= block->id_width;
    if (id == UNABBREVIATED_RECORD)
        return read_usual_unabbreviated(stream, block, position, window);
    uint32_t index = id - FIRST_ABBREVIATION;
    return read_abbreviated(stream, block, position, (uint32_t)window,
                            index < block->shared_count
                                ? &block->shared[index]
                                : &block->own.at[index - block->shared_count]);
}

DXF_NEVER_INLINE bool read_other_entry(struct dxf_bitstream *stream, struct dxf_block *block,
                                       uint64_t window)
{
    if ((window & block->id_mask) == DEFINE_ABBREVIATION) {
        if (!dxf_define_abbreviations(stream, block))
            return false;
        window = start_entry(stream, block);
        if (is_record(block, window))
            return read_record(stream, block, window);
    }
    uint32_t id = (uint32_t)window & block->id_mask;
    stream->end_of_fields = stream->next_field;
    block->position += block->id_width;
    if (id == ENTER_BLOCK)
        return step_over_block(stream, block);
    if (id != END_BLOCK)
        return DXF_STREAM_FAIL(stream, "abbreviation %u is not defined", id);
    if (block->position > block->end || block->end - block->position >= 32)
        dxf_bitstream_fail(stream, "block %u does not end where its length says", block->id);
    return false;
}

bool dxf_bitstream_next(struct dxf_bitstream *stream, struct dxf_block *block)
{
    if (!DXF_LIKELY(!stream->failed))
        return false;
    uint64_t window = start_entry(stream, block);
    return DXF_LIKELY(is_record(block, window)) ? read_record(stream, block, window)
                                                : read_other_entry(stream, block, window);
}

bool dxf_block_starts_with(const struct dxf_bitstream *stream, const struct dxf_block *block,
                           uint32_t code)
{
    struct bits bits = bits_at(stream, block->position);
    return bits_fixed(&bits, block->id_width) == UNABBREVIATED_RECORD &&
           bits_fixed(&bits, 6) == code;
}

void dxf_bitstream_read_info(struct dxf_bitstream *stream, struct dxf_block *block)
{
    /* Here the abbreviations that follow a record are for the block that the record names. */
    dxf_abbreviations unread = block->own, *target = &unread;
    for (bool more = true; more;) {
        block->own = *target;
        more = dxf_bitstream_next(stream, block);
        *target = block->own;
        if (more && stream->code == INFO_SET_BLOCK_ID) {
            uint64_t id = dxf_take_field(stream);
            target = id != BLOCK_INFO && id < BLOCK_ID_COUNT ? &stream->shared[id] : &unread;
        }
    }
}

bool dxf_bitstream_open(struct dxf_bitstream *stream, struct dxf_arena *arena,
                        struct dxf_bytes bytes, struct dxf_error *error, struct dxf_block *module)
{
    uint64_t size = (uint64_t)bytes.size * 8;
    stream->arena = arena;
    stream->error = error;
    stream->data = bytes.data;
    stream->last_word = bytes.size - 8;
    stream->budget = size / BITS_PER_ITEM + FREE_ITEMS;
    if (bytes.size < 8 || memcmp(bytes.data, "BC\xC0\xDE", 4) != 0)
        return DXF_STREAM_FAIL(stream, "this is not LLVM bitcode");
    if (bytes.size > DXF_MAX_SHADER_SIZE)
        return DXF_STREAM_FAIL(stream, "the size limit is %zu MB", DXF_MAX_SHADER_SIZE >> 20);
    if (!DXF_STREAM_RESERVE(stream, stream->room, DXF_FIRST_FIELD_CAPACITY))
        return false;

    struct dxf_block top = {.position = 32,
                            .end = size,
                            .id_width = TOP_LEVEL_ID_WIDTH,
                            .id_mask = (1U << TOP_LEVEL_ID_WIDTH) - 1};
    while (dxf_bitstream_next(stream, &top) && stream->code == DXF_NESTED_BLOCK) {
        dxf_bitstream_enter(stream, module);
        if (module->id == BLOCK_MODULE)
            return true;
    }
    return DXF_STREAM_FAIL(stream, "there is no module");
}
