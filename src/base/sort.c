#include "base/sort.h"

struct sort {
    size_t size;
    int (*order)(const void *, const void *);
    uint8_t *scratch;
};

/* Merges the sorted run that ends at `middle` with the one that starts there. */
static void merge(const struct sort *sort, uint8_t *out, const uint8_t *middle, const uint8_t *end)
{
    if (sort->order(middle - sort->size, middle) <= 0)
        return;
    size_t left_size = (size_t)(middle - out);
    const uint8_t *left = memcpy(sort->scratch, out, left_size), *right = middle;
    for (; left < sort->scratch + left_size; out += sort->size) {
        const uint8_t **lower = right < end && sort->order(right, left) < 0 ? &right : &left;
        memcpy(out, *lower, sort->size);
        *lower += sort->size;
    }
}

void dxf_sort(struct dxf_arena *arena, void *items, size_t count, size_t size,
              int (*order)(const void *, const void *))
{
    if (count < 2)
        return;
    struct sort sort = {size, order, dxf_arena_uninitialized(arena, count, size)};
    uint8_t *bytes = items;
    for (size_t run = 1; sort.scratch && run < count; run *= 2) {
        for (size_t start = 0; start + run < count; start += 2 * run)
            merge(&sort, bytes + start * size, bytes + (start + run) * size,
                  bytes + DXF_MIN(start + 2 * run, count) * size);
    }
}
