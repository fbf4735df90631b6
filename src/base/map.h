/* A hash map from byte strings to indices. All zero is empty. */
#ifndef DXF_BASE_MAP_H
#define DXF_BASE_MAP_H

#include "base/arena.h"

struct dxf_map {
    struct dxf_map_slot *slots;
    uint32_t count, capacity;
};

/* DXF_NONE for a key that is absent. */
uint32_t dxf_map_find(const struct dxf_map *map, const void *key, size_t size);

/* Returns the value that the key already has, or else stores a copy of the key with `value` and
 * returns that. When memory runs out it returns `value` and stores nothing. */
uint32_t dxf_map_intern(struct dxf_arena *arena, struct dxf_map *map, const void *key, size_t size,
                        uint32_t value);

/* The same for a string. If it is new, `*text` then points at the copy that the map keeps. */
uint32_t dxf_map_intern_text(struct dxf_arena *arena, struct dxf_map *map, const char **text,
                             uint32_t value);

#endif
