/* LLVM's bitstream: blocks, abbreviations and records, with no knowledge of what they mean. */
#ifndef DXF_LOADER_BITSTREAM_H
#define DXF_LOADER_BITSTREAM_H

#include "base/arena.h"
#include "loader/codes.h"

struct dxf_abbreviation;
typedef DXF_VECTOR(struct dxf_abbreviation) dxf_abbreviations;

/* A cursor of its own for each block, so one that is never read costs nothing and none nests on
 * the stack. Positions are in bits. */
struct dxf_block {
    uint64_t position, end;
    uint32_t id, id_width;
    dxf_abbreviations own;
};

/* The code of the record that stands for a nested block. */
#define DXF_NESTED_BLOCK UINT32_MAX

/* The first failure sticks. */
struct dxf_bitstream {
    struct dxf_arena *arena;
    struct dxf_error *error;
    struct dxf_bytes bytes;
    bool failed;
    uint64_t budget; /* how much more it may expand: see dxf_bitstream_charge() */
    dxf_abbreviations shared[BLOCK_ID_COUNT];

    /* The current record. */
    uint64_t record_position;
    uint32_t code;
    DXF_VECTOR(uint64_t) fields;
    uint32_t next_field;
    struct dxf_block nested;
};

/* Checks the magic number and finds the module's block. */
bool dxf_bitstream_open(struct dxf_bitstream *stream, struct dxf_arena *arena,
                        struct dxf_bytes bytes, struct dxf_error *error, struct dxf_block *module);

/* False at the end of the block, or once the stream has failed. */
bool dxf_bitstream_next(struct dxf_bitstream *stream, struct dxf_block *block);

/* Reads the block that defines abbreviations for the others. */
void dxf_bitstream_read_info(struct dxf_bitstream *stream, struct dxf_block *block);

/* Abbreviations and shared types let a few bits stand for any number of items. Each item is charged
 * to a budget in proportion to the input, which keeps time and memory linear. */
bool dxf_bitstream_charge(struct dxf_bitstream *stream, uint64_t items);

/* The message gets the offset of the current record. */
DXF_PRINTF(2, 3) void dxf_bitstream_fail(struct dxf_bitstream *stream, const char *format, ...);
void dxf_bitstream_out_of_memory(struct dxf_bitstream *stream);

/* These are false after a failure. */
#define DXF_STREAM_FAIL(stream, ...) (dxf_bitstream_fail(stream, __VA_ARGS__), false)
#define DXF_STREAM_RESERVE(stream, vector, extra)                                                  \
    (DXF_RESERVE((stream)->arena, vector, extra) || (dxf_bitstream_out_of_memory(stream), false))
#define DXF_STREAM_PUSH(stream, vector, ...)                                                       \
    (DXF_PUSH((stream)->arena, vector, __VA_ARGS__) || (dxf_bitstream_out_of_memory(stream), false))

static inline size_t dxf_block_bits(const struct dxf_block *block)
{
    return (size_t)(block->end - block->position);
}

static inline uint32_t dxf_fields_left(const struct dxf_bitstream *stream)
{
    return stream->fields.count - stream->next_field;
}

/* Zero, and a failure, past the end of the record. */
static inline uint64_t dxf_take_field(struct dxf_bitstream *stream)
{
    if (stream->next_field < stream->fields.count)
        return stream->fields.at[stream->next_field++];
    dxf_bitstream_fail(stream, "a record with code %u has too few fields", stream->code);
    return 0;
}

static inline void dxf_skip_fields(struct dxf_bitstream *stream, unsigned count)
{
    while (count--)
        dxf_take_field(stream);
}

#endif
