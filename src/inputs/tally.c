#include "inputs/tally.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

struct tally_slot {
    uint64_t hash;
    size_t count;
};

static struct tally_slot *find_slot(const struct tally *tally, uint64_t hash)
{
    size_t index = (size_t)(hash ^ hash >> 32) % tally->capacity;
    while (tally->slots[index].count && tally->slots[index].hash != hash)
        index = (index + 1) % tally->capacity;
    return &tally->slots[index];
}

static bool grow(struct tally *tally)
{
    struct tally grown = {.used = tally->used, .capacity = tally->capacity * 2 + 31};
    grown.slots = calloc(grown.capacity, sizeof *grown.slots);
    if (!grown.slots)
        return false;
    for (size_t i = 0; i < tally->capacity; i++) {
        if (tally->slots[i].count)
            *find_slot(&grown, tally->slots[i].hash) = tally->slots[i];
    }
    free(tally->slots);
    *tally = grown;
    return true;
}

size_t tally_add(struct tally *tally, const void *key, size_t size)
{
    if (tally->used >= tally->capacity / 2 && !grow(tally))
        return 0;
    uint64_t hash = 0xCBF29CE484222325; /* FNV-1a */
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const uint8_t *)key)[i]) * 0x100000001B3;
    struct tally_slot *slot = find_slot(tally, hash);
    tally->used += slot->count == 0;
    slot->hash = hash;
    return ++slot->count;
}

void tally_free(struct tally *tally)
{
    free(tally->slots);
    *tally = (struct tally){0};
}
