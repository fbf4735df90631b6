/* All that the parts of a container follow from. */
#ifndef DXF_PARTS_SOURCE_H
#define DXF_PARTS_SOURCE_H

#include "dxil/module.h"
#include "flags/features.h"
#include "flags/rules.h"
#include "rdat/rdat.h"

struct dxf_parts_source {
    struct dxf_arena *arena;
    const struct dxf_module *module;
    struct dxf_set rules;               /* those in force */
    uint64_t features;                  /* of the module, as computed */
    const struct dxf_answer *functions; /* as computed, per function with a body */
    const bool *atomic64_use;           /* per module->resources, as computed */
    const struct dxf_rdat *stored;      /* for what the bitcode does not hold; or NULL */
};

/* The index in module->resources of the one that RDAT and PSV0 list at `position`. */
static inline uint32_t dxf_listed_resource(const struct dxf_module *module, uint32_t position)
{
    static const uint8_t order[] = {DXF_CLASS_CBUFFER, DXF_CLASS_SAMPLER, DXF_CLASS_SRV,
                                    DXF_CLASS_UAV};
    size_t i = 0;
    for (; i + 1 < DXF_COUNT(order) && position >= module->classes[order[i]].count; i++)
        position -= module->classes[order[i]].count;
    return module->classes[order[i]].first + position;
}

static inline bool dxf_in_force(const struct dxf_parts_source *source, enum dxf_rule rule)
{
    return dxf_set_has(source->rules, rule);
}

/* The linker keeps the mark of a UAV whose atomic it dropped, and the validator then wants it in
 * the parts too. Such a mark is reported by itself. */
static inline bool dxf_listed_as_atomic64(const struct dxf_parts_source *source, uint32_t resource)
{
    return source->atomic64_use[resource] || source->module->resources[resource].atomic64_mark;
}

static inline bool dxf_has_view_id(uint64_t feature_bits)
{
    return feature_bits >> dxf_feature_at(DXF_FEATURE_VIEW_ID)->bit & 1;
}

#endif
