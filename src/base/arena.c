#include "base/arena.h"

#include "base/error.h"

#include <stdlib.h>

/* Tests and fuzzers give every allocation a block of its own, so that a sanitizer sees each overrun
 * and a failing allocator reaches each call site. */
#ifdef DXF_ARENA_UNPOOLED
#define BLOCK_SIZE ((size_t)0)
#define ALIGNMENT ((size_t)1)
#else
#define BLOCK_SIZE ((size_t)120 << 10)
#define ALIGNMENT ((size_t)8)
#endif

struct dxf_arena_block {
    struct dxf_arena_block *older;
    uint64_t size;
    uint64_t data[];
};

static void *default_allocate(void *user, size_t size)
{
    (void)user;
    return malloc(size);
}

static void default_release(void *user, void *memory)
{
    (void)user;
    free(memory);
}

bool dxf_allocator_is_usable(const struct dxf_allocator *allocator, struct dxf_error *error)
{
    return !allocator || (allocator->allocate && allocator->release) ||
           DXF_FAIL(error, DXF_E_ARGUMENT, "the allocator lacks a function");
}

void dxf_arena_init(struct dxf_arena *arena, const struct dxf_allocator *allocator)
{
    *arena = (struct dxf_arena){.allocator = {default_allocate, default_release, NULL}};
    if (allocator)
        arena->allocator = *allocator;
}

static void release_blocks(struct dxf_arena *arena, bool keep_one)
{
    struct dxf_arena_block *kept = NULL;
    for (struct dxf_arena_block *block = arena->blocks, *older; block; block = older) {
        older = block->older;
        if (keep_one && !kept && block->size == BLOCK_SIZE)
            kept = block;
        else
            arena->allocator.release(arena->allocator.user, block);
    }
    *arena = (struct dxf_arena){.allocator = arena->allocator, .blocks = kept};
    if (kept) {
        kept->older = NULL;
        arena->next = (uint8_t *)kept->data;
        arena->left = BLOCK_SIZE;
    }
}

void dxf_arena_reset(struct dxf_arena *arena)
{
    release_blocks(arena, true);
}

void dxf_arena_release(struct dxf_arena *arena)
{
    release_blocks(arena, false);
}

DXF_COLD static void *out_of_memory(struct dxf_arena *arena)
{
    arena->failed = true;
    return NULL;
}

static size_t aligned(uint64_t bytes)
{
    return ((size_t)bytes + ALIGNMENT - 1) & ~(ALIGNMENT - 1);
}

DXF_NEVER_INLINE void *allocate_in_new_block(struct dxf_arena *arena, uint64_t wanted)
{
    if (wanted >= DXF_TOO_MANY_BYTES)
        return out_of_memory(arena);
    size_t bytes = aligned(wanted);
    bool alone = bytes > BLOCK_SIZE / 4;
    size_t size = alone ? bytes : BLOCK_SIZE;
    struct dxf_arena_block *block =
        arena->allocator.allocate(arena->allocator.user, sizeof *block + size);
    if (!block)
        return out_of_memory(arena);
    block->older = arena->blocks;
    block->size = size;
    arena->blocks = block;
    if (!alone) {
        arena->next = (uint8_t *)block->data + bytes;
        arena->left = size - bytes;
    }
    return block->data;
}

/* What is left is aligned, so bytes that fit do so with their padding. */
DXF_ALWAYS_INLINE void *allocate(struct dxf_arena *arena, uint64_t bytes)
{
    if (!DXF_LIKELY(bytes < arena->left))
        return allocate_in_new_block(arena, bytes);
    void *memory = arena->next;
    arena->next += aligned(bytes);
    arena->left -= aligned(bytes);
    return memory;
}

void *dxf_arena_bytes(struct dxf_arena *arena, uint64_t bytes)
{
    return allocate(arena, bytes);
}

DXF_NEVER_INLINE void *allocate_zeroed(struct dxf_arena *arena, uint64_t bytes)
{
    void *memory = allocate(arena, bytes);
    return memory ? memset(memory, 0, (size_t)bytes) : NULL;
}

void *dxf_arena_zero_bytes(struct dxf_arena *arena, uint64_t bytes)
{
    /* Most are small, and clearing a fixed size takes no call. */
    const size_t small = 64;
    if (!DXF_LIKELY(bytes <= small && arena->left > small))
        return allocate_zeroed(arena, bytes);
    void *memory = allocate(arena, bytes);
    return memset(memory, 0, small);
}

enum {
    FIRST_CAPACITY = 8
};

DXF_NEVER_INLINE void *move_vector(struct dxf_arena *arena, void *items, uint32_t count,
                                   uint32_t *capacity, size_t extra, size_t item_size)
{
    if (extra > INT32_MAX || count + extra > INT32_MAX) {
        arena->failed = true;
        return items;
    }
    size_t wanted = DXF_MAX(count + extra, *capacity ? (size_t)*capacity * 2 : FIRST_CAPACITY);
    void *grown = dxf_arena_uninitialized(arena, wanted, item_size);
    if (!grown)
        return items;
    if (count)
        memcpy(grown, items, count * item_size);
    *capacity = (uint32_t)wanted;
    return grown;
}

void *dxf_vector_grow(struct dxf_arena *arena, void *items, uint32_t count, uint32_t *capacity,
                      size_t extra, size_t item_size)
{
    /* Most vectors grow once, from nothing. */
    size_t wanted = DXF_MAX(extra, FIRST_CAPACITY);
    if (*capacity || wanted >= arena->left || (uint64_t)wanted * item_size >= arena->left)
        return move_vector(arena, items, count, capacity, extra, item_size);
    *capacity = (uint32_t)wanted;
    return allocate(arena, wanted * item_size);
}
