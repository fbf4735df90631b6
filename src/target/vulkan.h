/* What a Vulkan device offers, and what enables each SPIR-V requirement. The functions mirror those
 * of direct3d.h. */
#ifndef DXF_TARGET_VULKAN_H
#define DXF_TARGET_VULKAN_H

#include "base/text.h"

#include <dxflags/policy.h>

/* A trait is a version, an extension, a feature, a property or one bit of a property. */
enum dxf_trait_id {
    TRAIT_NONE,
#define TRAIT(symbol, name, structure, member) TRAIT_##symbol,
#include "target/vulkan_tables.def"
    TRAIT_COUNT
};

/* All zero is a device of which nothing is known. */
struct dxf_vulkan {
    bool has[TRAIT_COUNT];
    bool stated[TRAIT_COUNT]; /* given outright, so that no mandate changes them */
    uint32_t version;         /* a DXF_VERSION, or 0 */
    bool is_given;            /* the target says anything about Vulkan */
};

bool dxf_vulkan_report(struct dxf_vulkan *device, struct dxf_setting setting);
/* Takes "vulkan1.3", "vk1.3", "Vulkan" with a `value`, or a trait. */
bool dxf_vulkan_add_term(struct dxf_vulkan *device, const char *name, const char *value,
                         struct dxf_error *error);
void dxf_vulkan_offer_names(struct dxf_suggestion *suggestion);
/* Adds what the version and the extensions make mandatory. */
void dxf_vulkan_finish(struct dxf_vulkan *device);

bool dxf_vulkan_meets(const struct dxf_vulkan *device, const struct dxf_requirement *requirement);
/* True where the device takes the capability, but only some formats of image work with it. */
bool dxf_vulkan_depends_on_format(const struct dxf_vulkan *device,
                                  const struct dxf_requirement *requirement);
bool dxf_vulkan_grants(const struct dxf_vulkan *device, const struct dxf_requirement *requirement);
const char *dxf_vulkan_shortfall(struct dxf_arena *arena, const struct dxf_vulkan *device,
                                 const struct dxf_requirement *requirement);
bool dxf_vulkan_query(const struct dxf_requirement *requirement, size_t index,
                      struct dxf_query *out);

#endif
