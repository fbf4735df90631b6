/* What a Direct3D 12 device offers, and which of its fields each requirement depends on. */
#ifndef DXF_TARGET_DIRECT3D_H
#define DXF_TARGET_DIRECT3D_H

#include "base/text.h"

#include <dxflags/policy.h>

#define DXF_DIRECT3D_MOST_FIELDS 64

/* All zero is a device of which nothing is known. Bit i of a mask is dxf_d3d12_field_at(i). */
struct dxf_direct3d {
    uint32_t values[DXF_DIRECT3D_MOST_FIELDS];
    uint64_t stated;  /* given outright, so that no guarantee raises them */
    bool is_given;    /* the target says anything about Direct3D */
    bool is_reported; /* by a real device */
};

/* False for a setting that is not Direct3D's. */
bool dxf_direct3d_report(struct dxf_direct3d *device, struct dxf_setting setting);
bool dxf_direct3d_has_shader_model(const struct dxf_direct3d *device);

/* Takes "fl12_0", "sm6.6", a feature, or a field with its `value`, which may be NULL. In a waiver a
 * field with no value stands for any value. False for a name that is not Direct3D's; any other
 * fault is in `error`. */
bool dxf_direct3d_add_term(struct dxf_direct3d *device, const char *name, const char *value,
                           bool in_waiver, struct dxf_error *error);
void dxf_direct3d_offer_names(struct dxf_suggestion *suggestion);

/* Adds what the feature level and the shader model guarantee. */
bool dxf_direct3d_finish(struct dxf_direct3d *device, struct dxf_error *error);

bool dxf_direct3d_meets(const struct dxf_direct3d *device,
                        const struct dxf_requirement *requirement);
/* Whether a waiver that grants `device` is about this requirement. */
bool dxf_direct3d_grants(const struct dxf_direct3d *device,
                         const struct dxf_requirement *requirement);
/* For a requirement that it does not meet: the field, the value needed and the value offered. */
const char *dxf_direct3d_shortfall(struct dxf_arena *arena, const struct dxf_direct3d *device,
                                   const struct dxf_requirement *requirement);
bool dxf_direct3d_query(const struct dxf_requirement *requirement, size_t index,
                        struct dxf_query *out);

#endif
