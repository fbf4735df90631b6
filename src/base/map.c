#include "base/map.h"

#include "base/bytes.h"

struct dxf_map_slot {
    struct dxf_bytes key; /* NULL data marks a free slot */
    uint32_t hash, value;
};

static uint32_t hash_of(struct dxf_bytes key)
{
    const uint64_t golden_ratio = 0x9E3779B97F4A7C15U;
    uint64_t hash = key.size;
    size_t at = 0;
    for (; key.size - at >= 8; at += 8) {
        hash = (hash ^ dxf_load64(key.data + at)) * golden_ratio;
        hash ^= hash >> 32;
    }
    uint64_t tail = 0;
    for (; at < key.size; at++)
        tail = tail << 8 | key.data[at];
    hash = (hash ^ tail) * golden_ratio;
    return (uint32_t)((hash ^ hash >> 32) * golden_ratio >> 32);
}

static struct dxf_map_slot *slot_for(const struct dxf_map *map, struct dxf_bytes key, uint32_t hash)
{
    for (uint32_t at = hash;; at++) {
        struct dxf_map_slot *slot = &map->slots[at & (map->capacity - 1)];
        if (!slot->key.data || (slot->hash == hash && dxf_bytes_equal(slot->key, key)))
            return slot;
    }
}

static bool grow(struct dxf_arena *arena, struct dxf_map *map)
{
    struct dxf_map grown = {.count = map->count, .capacity = DXF_MAX(map->capacity * 2, 16)};
    grown.slots = DXF_NEW(arena, struct dxf_map_slot, grown.capacity);
    if (!grown.slots)
        return false;
    for (uint32_t i = 0; i < map->capacity; i++) {
        if (map->slots[i].key.data)
            *slot_for(&grown, map->slots[i].key, map->slots[i].hash) = map->slots[i];
    }
    *map = grown;
    return true;
}

uint32_t dxf_map_find(const struct dxf_map *map, const void *key, size_t size)
{
    if (map->count == 0)
        return DXF_NONE;
    struct dxf_bytes bytes = {key, size};
    const struct dxf_map_slot *slot = slot_for(map, bytes, hash_of(bytes));
    return slot->key.data ? slot->value : DXF_NONE;
}

/* Points `key` at the copy, if it makes one. */
static uint32_t intern(struct dxf_arena *arena, struct dxf_map *map, struct dxf_bytes *key,
                       uint32_t value)
{
    if (map->count >= map->capacity / 2 && !grow(arena, map))
        return value;
    struct dxf_bytes bytes = *key;
    uint32_t hash = hash_of(bytes);
    struct dxf_map_slot *slot = slot_for(map, bytes, hash);
    if (slot->key.data)
        return slot->value;
    uint8_t *copy = dxf_arena_uninitialized(arena, bytes.size, 1);
    if (!copy)
        return value;
    if (bytes.size)
        memcpy(copy, bytes.data, bytes.size);
    key->data = copy;
    *slot = (struct dxf_map_slot){*key, hash, value};
    map->count++;
    return value;
}

uint32_t dxf_map_intern(struct dxf_arena *arena, struct dxf_map *map, const void *key, size_t size,
                        uint32_t value)
{
    return intern(arena, map, &(struct dxf_bytes){key, size}, value);
}

uint32_t dxf_map_intern_text(struct dxf_arena *arena, struct dxf_map *map, const char **text,
                             uint32_t value)
{
    struct dxf_bytes key = {(const uint8_t *)*text, strlen(*text) + 1};
    value = intern(arena, map, &key, value);
    *text = (const char *)key.data;
    return value;
}
