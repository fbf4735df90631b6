#include "loader/memo.h"

#include "loader/abbreviations.h"

enum {
    WORD_BITS = 56,
    MAX_WORDS = 12,
    KEY_BITS = 40, /* enough to reach the width that differs from one module to the next */
    MAX_RUN_SIZE = 2 << 10
};

/* In the pool it is followed by the operands of its abbreviations. */
struct dxf_memo_run {
    uint64_t words[MAX_WORDS];
    uint32_t id_width, bit_count, operand_count, count;
    struct dxf_abbreviation abbreviations[];
};
_Static_assert(MAX_RUN_SIZE / sizeof(struct dxf_operand) <= DXF_FIRST_FIELD_CAPACITY,
               "a record of a recalled form must find room for its fields");

void dxf_memo_clear(struct dxf_memo *memo)
{
    memset(memo->slots, 0, sizeof memo->slots);
    memo->used = 0;
}

static bool is_full(const struct dxf_memo *memo)
{
    return sizeof memo->pool - memo->used < MAX_RUN_SIZE;
}

void dxf_memo_make_room(struct dxf_memo *memo)
{
    if (is_full(memo))
        dxf_memo_clear(memo);
}

/* Word `index` of the `count` bits from `start` on. */
DXF_ALWAYS_INLINE uint64_t word_at(const struct dxf_bitstream *stream, uint64_t start,
                                   uint32_t count, uint32_t index)
{
    struct bits bits = bits_at(stream, start + (uint64_t)index * WORD_BITS);
    return bits_peek(&bits) & (DXF_BIT(DXF_MIN(count - index * WORD_BITS, WORD_BITS)) - 1);
}

static const struct dxf_memo_run **slot_for(const struct dxf_bitstream *stream, uint64_t start)
{
    uint64_t hash = word_at(stream, start, KEY_BITS, 0) * UINT64_C(0x9E3779B97F4A7C15);
    return &stream->memo->slots[hash >> (64 - DXF_MEMO_SLOT_BITS)];
}

bool dxf_memo_recall(struct dxf_bitstream *stream, struct dxf_block *block)
{
    const struct dxf_memo_run *run = stream->memo ? *slot_for(stream, block->position) : NULL;
    /* What would fail is left to the reading, which says where. */
    if (!run || run->id_width != block->id_width || block->position + run->bit_count > block->end ||
        run->operand_count > stream->budget)
        return false;
    for (uint32_t i = 0; i * WORD_BITS < run->bit_count; i++) {
        if (word_at(stream, block->position, run->bit_count, i) != run->words[i])
            return false;
    }
    stream->budget -= run->operand_count;
    block->position += run->bit_count;
    dxf_abbreviations *own = &block->own;
    if (own->count == 0) {
        /* With no room to spare, the list moves out of the pool before anything is added. */
        *own = (dxf_abbreviations){(void *)run->abbreviations, run->count, run->count};
    } else if (DXF_STREAM_RESERVE(stream, *own, run->count)) {
        for (uint32_t i = 0; i < run->count; i++)
            own->at[own->count++] = run->abbreviations[i];
    }
    return true;
}

void dxf_memo_keep(struct dxf_bitstream *stream, const struct dxf_block *block, uint64_t start,
                   uint32_t first)
{
    struct dxf_memo *memo = stream->memo;
    if (!memo || is_full(memo) || block->position - start > (uint64_t)MAX_WORDS * WORD_BITS)
        return;
    const struct dxf_abbreviation *read = block->own.at + first;
    uint32_t count = block->own.count - first, operand_count = 0;
    for (uint32_t i = 0; i < count; i++)
        operand_count += read[i].operand_count;
    size_t size =
        sizeof(struct dxf_memo_run) + count * sizeof *read + operand_count * sizeof *read->operands;
    if (size > MAX_RUN_SIZE)
        return;

    struct dxf_memo_run *run = (void *)((char *)memo->pool + memo->used);
    memo->used += size;
    *slot_for(stream, start) = run;
    *run = (struct dxf_memo_run){
        {0}, block->id_width, (uint32_t)(block->position - start), operand_count, count};
    for (uint32_t i = 0; i * WORD_BITS < run->bit_count; i++)
        run->words[i] = word_at(stream, start, run->bit_count, i);
    struct dxf_operand *operands = (void *)(run->abbreviations + count);
    for (uint32_t i = 0; i < count; operands += read[i++].operand_count) {
        struct dxf_abbreviation *kept = &run->abbreviations[i];
        *kept = read[i];
        kept->operands = memcpy(operands, read[i].operands, kept->operand_count * sizeof *operands);
        kept->tail = kept->tail ? operands + 1 + kept->field_count : NULL;
    }
}
