#include "flags/uav_slots.h"

void dxf_uav_slots_add(struct dxf_uav_slots *slots, uint32_t resource, uint32_t size)
{
    for (uint32_t i = 0; i < slots->count; i++) {
        if (slots->uavs[i].resource == resource)
            return;
    }
    slots->many |= size > DXF_FEW_UAV_SLOTS - slots->total;
    if (slots->many || size == 0)
        return;
    slots->uavs[slots->count].resource = resource;
    slots->uavs[slots->count++].size = size;
    slots->total += size;
}

void dxf_uav_slots_merge(void *into, const void *from)
{
    struct dxf_uav_slots *slots = into;
    const struct dxf_uav_slots *other = from;
    slots->many |= other->many;
    for (uint32_t i = 0; i < other->count; i++)
        dxf_uav_slots_add(slots, other->uavs[i].resource, other->uavs[i].size);
}
