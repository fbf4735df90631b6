/* One owner for all the memory of a job, so that an error path is a plain return.
 *
 * A failed allocation returns NULL and sets `failed` until the next reset. The public function at
 * the top tests it once and returns DXF_E_NO_MEMORY, so code below need only stay safe. */
#ifndef DXF_BASE_ARENA_H
#define DXF_BASE_ARENA_H

#include "base/compiler.h"

#include <dxflags/common.h>

#include <string.h>

struct dxf_arena {
    struct dxf_allocator allocator;
    struct dxf_arena_block *blocks;
    uint8_t *next;
    size_t left;
    bool failed;
};

/* For an allocator from a caller. NULL is usable. */
bool dxf_allocator_is_usable(const struct dxf_allocator *allocator, struct dxf_error *error);

/* `allocator` may be NULL. */
void dxf_arena_init(struct dxf_arena *arena, const struct dxf_allocator *allocator);
/* Frees everything but one small block, which the next job reuses. */
void dxf_arena_reset(struct dxf_arena *arena);
void dxf_arena_release(struct dxf_arena *arena);

/* Both give a valid pointer for no bytes, and refuse DXF_TOO_MANY_BYTES. */
void *dxf_arena_bytes(struct dxf_arena *arena, uint64_t bytes);
void *dxf_arena_zero_bytes(struct dxf_arena *arena, uint64_t bytes);
#define DXF_TOO_MANY_BYTES ((uint64_t)SIZE_MAX / 2)

/* In line, as the check folds away at most calls. */
DXF_ALWAYS_INLINE uint64_t dxf_array_bytes(uint64_t count, uint64_t size)
{
    return count > UINT32_MAX || size > UINT32_MAX ? DXF_TOO_MANY_BYTES : count * size;
}

DXF_ALWAYS_INLINE void *dxf_arena_uninitialized(struct dxf_arena *arena, size_t count, size_t size)
{
    return dxf_arena_bytes(arena, dxf_array_bytes(count, size));
}

DXF_ALWAYS_INLINE void *dxf_arena_zeroed(struct dxf_arena *arena, size_t count, size_t size)
{
    return dxf_arena_zero_bytes(arena, dxf_array_bytes(count, size));
}

#define DXF_NEW(arena, type, count) ((type *)dxf_arena_zeroed(arena, count, sizeof(type)))

/* A growable array. All zero is empty. Growing moves it. */
#define DXF_VECTOR(type)                                                                           \
    struct {                                                                                       \
        type *at; /* NOLINT(bugprone-macro-parentheses): a type */                                 \
        uint32_t count, capacity;                                                                  \
    }

/* Returns the new storage, or on failure `items` with `capacity` unchanged. */
void *dxf_vector_grow(struct dxf_arena *arena, void *items, uint32_t count, uint32_t *capacity,
                      size_t extra, size_t item_size);

/* Both are false when memory ran out, and evaluate `vector` and `extra` more than once. */
#define DXF_RESERVE(arena, vector, extra)                                                          \
    (DXF_LIKELY((vector).capacity - (vector).count >= (size_t)(extra)) ||                          \
     ((vector).at = dxf_vector_grow(arena, (vector).at, (vector).count, &(vector).capacity, extra, \
                                    sizeof((vector).at[0])),                                       \
      (vector).at && (vector).capacity - (vector).count >= (size_t)(extra)))
#define DXF_PUSH(arena, vector, ...)                                                               \
    (DXF_RESERVE(arena, vector, 1) &&                                                              \
     ((vector).at[(vector).count] = (__VA_ARGS__), ++(vector).count))
/* For where the arena's `failed` is enough. */
#define DXF_APPEND(arena, vector, ...) ((void)DXF_PUSH(arena, vector, __VA_ARGS__))

typedef DXF_VECTOR(uint32_t) dxf_indices;

#endif
