/* Counting the UAV slots that a function reaches, just far enough to tell that there are many. */
#ifndef DXF_FLAGS_UAV_SLOTS_H
#define DXF_FLAGS_UAV_SLOTS_H

#include "flags/declarations.h"

/* All zero is empty. */
struct dxf_uav_slots {
    struct {
        uint32_t resource, size;
    } uavs[DXF_FEW_UAV_SLOTS];
    uint32_t count, total;
    bool many;
};

void dxf_uav_slots_add(struct dxf_uav_slots *slots, uint32_t resource, uint32_t size);

/* For dxf_callgraph_propagate(). */
void dxf_uav_slots_merge(void *into, const void *from);

#endif
