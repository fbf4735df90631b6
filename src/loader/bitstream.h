/* LLVM's bitstream: blocks, abbreviations and records, with no knowledge of what they mean. */
#ifndef DXF_LOADER_BITSTREAM_H
#define DXF_LOADER_BITSTREAM_H

#include "base/arena.h"
#include "loader/codes.h"

struct dxf_abbreviation;
struct dxf_memo;
typedef DXF_VECTOR(struct dxf_abbreviation) dxf_abbreviations;

/* A cursor of its own for each block, so one that is never read costs nothing and none nests on
 * the stack. Positions are in bits. */
struct dxf_block {
    uint64_t position, end;
    uint32_t id, id_width, id_mask;
    /* A bit for each code whose record may end in `packed`: first for one with no field before
     * that, then for any other. */
    uint32_t packed_codes[2];
    uint32_t shared_count, abbreviation_count; /* the shared ones come first */
    const struct dxf_abbreviation *shared;
    dxf_abbreviations own;
};

/* The code of the record that stands for a nested block. */
#define DXF_NESTED_BLOCK UINT32_MAX

#define DXF_FIRST_FIELD_CAPACITY 256

/* The end of a record, left for its reader to unpack where it is going. */
struct dxf_packed {
    uint64_t position;
    uint32_t count;
    uint32_t width; /* up to MAX_FIELD_WIDTH, or one of these */
};
#define DXF_CHARACTERS (64 + 6) /* LLVM's alphabet of 64 */
#define DXF_TWO_CHUNKS (64 + 12)
#define DXF_PACKED_BITS(width) ((width) % 64)

/* The first failure sticks. */
struct dxf_bitstream {
    struct dxf_arena *arena;
    struct dxf_memo *memo; /* or NULL */
    struct dxf_error *error;
    const uint8_t *data;
    uint64_t last_word; /* see struct bits */
    bool failed;
    uint64_t budget; /* how much more it may expand: see dxf_bitstream_charge() */
    dxf_abbreviations shared[BLOCK_ID_COUNT];

    /* The current record. */
    uint64_t record_position;
    uint32_t code;
    DXF_VECTOR(uint64_t) room; /* its count stays zero */
    const uint64_t *next_field, *end_of_fields;
    struct dxf_packed packed;
    /* No two of one size are neighbours: a compiler would load them as one, and stall. */
    struct {
        uint32_t id;
        uint64_t position;
        uint32_t id_width;
        uint64_t end;
    } nested;
};

/* Checks the magic number and finds the module's block. `stream` starts as all zero, but for its
 * memo. */
bool dxf_bitstream_open(struct dxf_bitstream *stream, struct dxf_arena *arena,
                        struct dxf_bytes bytes, struct dxf_error *error, struct dxf_block *module);

/* False at the end of the block, or once the stream has failed. */
bool dxf_bitstream_next(struct dxf_bitstream *stream, struct dxf_block *block);

/* Sets `block` to the start of the nested block that is the current record. */
void dxf_bitstream_enter(const struct dxf_bitstream *stream, struct dxf_block *block);

/* Whether a block that is not yet begun starts with an unabbreviated record of this code. */
bool dxf_block_starts_with(const struct dxf_bitstream *stream, const struct dxf_block *block,
                           uint32_t code);

/* Reads the block that defines abbreviations for the others. */
void dxf_bitstream_read_info(struct dxf_bitstream *stream, struct dxf_block *block);

/* The message gets the offset of the current record. */
DXF_COLD DXF_PRINTF(2, 3) void dxf_bitstream_fail(struct dxf_bitstream *stream, const char *format,
                                                  ...);
DXF_COLD void dxf_bitstream_out_of_memory(struct dxf_bitstream *stream);
DXF_COLD void dxf_bitstream_overrun(struct dxf_bitstream *stream, uint64_t position);
DXF_COLD void dxf_bitstream_lacks_field(struct dxf_bitstream *stream);
DXF_COLD void dxf_bitstream_overdrawn(struct dxf_bitstream *stream);

/* These are false after a failure. */
#define DXF_STREAM_FAIL(stream, ...) (dxf_bitstream_fail(stream, __VA_ARGS__), false)
#define DXF_STREAM_RESERVE(stream, vector, extra)                                                  \
    (DXF_RESERVE((stream)->arena, vector, extra) || (dxf_bitstream_out_of_memory(stream), false))
#define DXF_STREAM_PUSH(stream, vector, ...)                                                       \
    (DXF_PUSH((stream)->arena, vector, __VA_ARGS__) || (dxf_bitstream_out_of_memory(stream), false))

#define DXF_ITEMS_PER_RECORD 3 /* an abbreviated one, besides its fields */

/* Abbreviations and shared types let a few bits stand for any number of items. Each item is charged
 * to a budget in proportion to the input, which keeps time and memory linear. */
DXF_ALWAYS_INLINE bool dxf_bitstream_charge(struct dxf_bitstream *stream, uint64_t items)
{
    if (items > stream->budget) {
        dxf_bitstream_overdrawn(stream);
        return false;
    }
    stream->budget -= items;
    return true;
}

/* Fails unless the block has `count` bits from `position` on. */
DXF_ALWAYS_INLINE bool dxf_block_holds(struct dxf_bitstream *stream, const struct dxf_block *block,
                                       uint64_t position, uint64_t count)
{
    if (position <= block->end && count <= block->end - position)
        return true;
    dxf_bitstream_overrun(stream, position);
    return false;
}

/* The same for `count` items, which are then charged. */
DXF_ALWAYS_INLINE bool dxf_block_admits(struct dxf_bitstream *stream, const struct dxf_block *block,
                                        uint64_t position, uint64_t count)
{
    return dxf_block_holds(stream, block, position, count) && dxf_bitstream_charge(stream, count);
}

static inline size_t dxf_block_bits(const struct dxf_block *block)
{
    return (size_t)(block->end - block->position);
}

static inline const uint64_t *dxf_fields(const struct dxf_bitstream *stream)
{
    return stream->room.at;
}

static inline uint32_t dxf_field_count(const struct dxf_bitstream *stream)
{
    return (uint32_t)(stream->end_of_fields - dxf_fields(stream));
}

static inline uint32_t dxf_fields_left(const struct dxf_bitstream *stream)
{
    return (uint32_t)(stream->end_of_fields - stream->next_field);
}

/* Zero, and a failure, past the end of the record. */
DXF_ALWAYS_INLINE uint64_t dxf_take_field(struct dxf_bitstream *stream)
{
    if (stream->next_field != stream->end_of_fields)
        return *stream->next_field++;
    dxf_bitstream_lacks_field(stream);
    return 0;
}

/* With those that are still packed. */
static inline uint32_t dxf_all_fields_left(const struct dxf_bitstream *stream)
{
    return dxf_fields_left(stream) + stream->packed.count;
}

#endif
