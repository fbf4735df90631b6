/* What a requirement asks of a device. */
#ifndef DXF_TARGET_REQUIREMENT_H
#define DXF_TARGET_REQUIREMENT_H

#include "base/compiler.h"

#include <dxflags/report.h>

/* A device must support what is declared and what is needed, both. */
static inline uint32_t dxf_required_value(const struct dxf_requirement *requirement)
{
    return DXF_MAX(requirement->declared, requirement->needed);
}

enum dxf_api {
    DXF_API_NONE, /* it asks nothing of a device */
    DXF_API_DIRECT3D,
    DXF_API_VULKAN
};

static inline enum dxf_api dxf_api_of(enum dxf_kind kind)
{
    switch (kind) {
    case DXF_KIND_FEATURE:
    case DXF_KIND_SHADER_MODEL:
    case DXF_KIND_WAVE_SIZE:
        return DXF_API_DIRECT3D;
    case DXF_KIND_CAPABILITY:
    case DXF_KIND_EXTENSION:
    case DXF_KIND_SPIRV_VERSION:
    case DXF_KIND_DEVICE_FEATURE:
        return DXF_API_VULKAN;
    case DXF_KIND_STAGES:
    case DXF_KIND_VARIABLE:
        break;
    }
    return DXF_API_NONE;
}

#endif
