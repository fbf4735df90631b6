/* A compiler defines the same few runs of abbreviations in every module, and reading them is a
 * sixth of the work on a small one. A memo keeps them, by their exact bits, for the next module. It
 * never changes an answer. */
#ifndef DXF_LOADER_MEMO_H
#define DXF_LOADER_MEMO_H

#include "loader/bitstream.h"

#define DXF_MEMO_SLOT_BITS 7

struct dxf_memo {
    const struct dxf_memo_run *slots[1 << DXF_MEMO_SLOT_BITS];
    size_t used;
    uint64_t pool[6 << 10];
};

/* This is all the setting up that a memo needs. */
void dxf_memo_clear(struct dxf_memo *memo);

/* Clears a memo that is full. No module may be using it. */
void dxf_memo_make_room(struct dxf_memo *memo);

/* If the run at the block's position is known, adds it to the block's list and steps over it. The
 * stream may fail on the way. */
bool dxf_memo_recall(struct dxf_bitstream *stream, struct dxf_block *block);

/* Keeps the block's abbreviations from index `first` on, whose definitions reach from `start` to
 * the block's position. */
void dxf_memo_keep(struct dxf_bitstream *stream, const struct dxf_block *block, uint64_t start,
                   uint32_t first);

#endif
