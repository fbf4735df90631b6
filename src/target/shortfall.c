#include "target/shortfall.h"

#include "flags/features.h"
#include "report/requirements.h"

/* A target's `shortfalls` has a slot for each feature, and then for each shader model 6.x. */
#define FIRST_MODEL DXF_VERSION(6, 0)
#define SLOT_COUNT (DXF_FEATURE_COUNT + DXF_VERSION(7, 0) - FIRST_MODEL)

static struct dxf_requirement requirement_of_slot(uint32_t slot)
{
    if (slot < DXF_FEATURE_COUNT)
        return (struct dxf_requirement){dxf_feature_at(slot)->name, DXF_KIND_FEATURE, .needed = 1};
    return (struct dxf_requirement){DXF_NAME_SHADER_MODEL, DXF_KIND_SHADER_MODEL,
                                    .needed = FIRST_MODEL + slot - DXF_FEATURE_COUNT};
}

/* NULL for a requirement that has none. */
static const char *const *slot_for(const struct dxf_target *target,
                                   const struct dxf_requirement *requirement)
{
    uint32_t model = dxf_required_value(requirement), slot = SLOT_COUNT;
    const struct dxf_feature_info *feature =
        requirement->kind == DXF_KIND_FEATURE ? dxf_feature_find(requirement->name) : NULL;
    if (feature)
        slot = dxf_feature_index(feature);
    else if (requirement->kind == DXF_KIND_SHADER_MODEL && model >= FIRST_MODEL)
        slot = DXF_FEATURE_COUNT + model - FIRST_MODEL;
    return target->shortfalls && slot < SLOT_COUNT ? &target->shortfalls[slot] : NULL;
}

void dxf_target_word_shortfalls(struct dxf_arena *arena, struct dxf_target *target)
{
    const char **texts = dxf_target_has_api(target, DXF_API_DIRECT3D)
                             ? DXF_NEW(arena, const char *, SLOT_COUNT)
                             : NULL;
    for (uint32_t slot = 0; texts && slot < SLOT_COUNT; slot++) {
        struct dxf_requirement requirement = requirement_of_slot(slot);
        if (dxf_target_lacks(target, &requirement))
            texts[slot] = dxf_shortfall_text(arena, target, &requirement);
    }
    target->shortfalls = texts;
}

bool dxf_target_lacks(const struct dxf_target *target, const struct dxf_requirement *requirement)
{
    const char *const *worded = slot_for(target, requirement);
    enum dxf_api api = dxf_api_of(requirement->kind);
    if (worded || !dxf_target_has_api(target, api))
        return worded && *worded;
    return api == DXF_API_VULKAN ? !dxf_vulkan_meets(&target->vulkan, requirement)
                                 : !dxf_direct3d_meets(&target->direct3d, requirement);
}

bool dxf_has_levels(const struct dxf_requirement *requirement)
{
    return requirement->kind == DXF_KIND_SHADER_MODEL || requirement->kind == DXF_KIND_WAVE_SIZE ||
           requirement->kind == DXF_KIND_SPIRV_VERSION;
}

const char *dxf_requirement_label(struct dxf_arena *arena,
                                  const struct dxf_requirement *requirement, uint32_t value)
{
    char text[DXF_VALUE_TEXT_SIZE];
    if (!dxf_has_levels(requirement))
        return requirement->name;
    return DXF_JOIN(arena, requirement->name, " ", dxf_value_text(requirement->kind, value, text));
}

const char *dxf_refusal_text(struct dxf_arena *arena, const struct dxf_target *target,
                             const struct dxf_requirement *requirement)
{
    const char *name = dxf_requirement_label(arena, requirement, dxf_required_value(requirement));
    if (!target)
        return DXF_JOIN(arena, name, ", which is denied");
    return DXF_JOIN(arena, name, ", which target '", target->name, "' lacks");
}

const char *dxf_shortfall_text(struct dxf_arena *arena, const struct dxf_target *target,
                               const struct dxf_requirement *requirement)
{
    const char *const *worded = target ? slot_for(target, requirement) : NULL;
    if (worded && *worded)
        return *worded;
    const char *refusal = dxf_refusal_text(arena, target, requirement);
    if (!target)
        return refusal;
    return DXF_JOIN(arena, refusal, ": ",
                    dxf_api_of(requirement->kind) == DXF_API_VULKAN
                        ? dxf_vulkan_shortfall(arena, &target->vulkan, requirement)
                        : dxf_direct3d_shortfall(arena, &target->direct3d, requirement));
}
