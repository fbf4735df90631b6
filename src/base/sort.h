/* Sorting. qsort() would not do: it orders equal items differently on each platform, and may take
 * memory from malloc. */
#ifndef DXF_BASE_SORT_H
#define DXF_BASE_SORT_H

#include "base/arena.h"

/* Equal items keep their order. If memory runs out, all do. */
void dxf_sort(struct dxf_arena *arena, void *items, size_t count, size_t size,
              int (*order)(const void *, const void *));

#endif
