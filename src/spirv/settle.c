/* Chooses the items that meet a set of clauses. It starts from all that could, and drops the least
 * wanted for as long as every clause is still met, so what is left has nothing to spare. */
#include "spirv/analysis.h"

struct settler {
    const struct spv_module *module;
    const struct spv_items *within; /* or NULL for any item */
    struct spv_settlement *out;
};

static void add_demand(struct settler *settler, struct spv_demand demand)
{
    demand.is_unmet = true;
    for (const spv_item *member = demand.members; *member; member++)
        demand.is_unmet &= spv_is_missing(settler->module, *member);
    if (demand.is_unmet && demand.strength <= IMPLICIT)
        return;
    size_t count = 0;
    for (const spv_item *member = demand.members; *member; member++) {
        if ((demand.is_unmet || !spv_is_missing(settler->module, *member)) &&
            (!settler->within || spv_has(settler->within, *member)))
            demand.options[count++] = *member;
    }
    if (count)
        DXF_APPEND(settler->module->arena, settler->out->demands, demand);
}

/* The higher, the sooner an item is dropped. For a missing one, it picks what to suggest. */
static uint64_t dispensability(const struct spv_module *module, spv_item item)
{
    const struct spv_item_info *info = &dxf_spv_items[item];
    const spv_item *enablers = spv_list(info->gate.enablers);
    enum {
        FREE,
        DECLARED,
        IMPLIED,
        MISSING_BESIDE_ITS_EXTENSION,
        MISSING,
        MISSING_WITH_ITS_EXTENSION,
        OUT_OF_REACH
    } rank = MISSING;
    if (spv_has(&module->declared, item))
        rank = DECLARED;
    else if (spv_has(&module->available, item))
        rank = spv_is_version(item) ? FREE : IMPLIED;
    else if (!(info->flags & IN_VULKAN))
        rank = OUT_OF_REACH;
    else if (dxf_spv_list_meets(enablers, &module->declared))
        rank = MISSING_BESIDE_ITS_EXTENSION;
    else if (*enablers && !dxf_spv_list_meets(enablers, &module->available))
        rank = MISSING_WITH_ITS_EXTENSION;
    return (uint64_t)rank << 32 | (rank == DECLARED ? module->declared_at[item] : item);
}

static bool is_only_option(const struct spv_demand *demand, const struct spv_items *among,
                           spv_item item)
{
    for (const spv_item *option = demand->options; *option; option++) {
        if (*option != item && spv_has(among, *option))
            return false;
    }
    return dxf_spv_list_has(demand->options, item);
}

/* Adds to `chosen` for the demands from `first` on, up to a tier. `among` may be NULL. */
static void choose(const struct settler *settler, uint32_t first, enum spv_tier tier,
                   const struct spv_items *among, struct spv_items *chosen)
{
    const struct spv_demand *demands = settler->out->demands.at;
    uint32_t count = settler->out->demands.count;
    struct spv_items open = {0};
    for (uint32_t i = first; i < count; i++) {
        if (demands[i].tier <= tier && !demands[i].options[1])
            spv_add(chosen, demands[i].options[0]);
    }
    for (uint32_t i = first; i < count; i++) {
        if (demands[i].tier > tier || dxf_spv_list_meets(demands[i].options, chosen))
            continue;
        for (const spv_item *option = demands[i].options; *option; option++) {
            if (!among || spv_has(among, *option))
                spv_add(&open, *option);
        }
    }
    SPV_EACH (item, &open)
        spv_add(chosen, item);

    for (spv_item worst; (worst = dxf_spv_next(&open, NO_ITEM));) {
        SPV_EACH (item, &open) {
            if (dispensability(settler->module, item) > dispensability(settler->module, worst))
                worst = item;
        }
        spv_remove(&open, worst);
        uint32_t i = first;
        while (i < count && (demands[i].tier > tier || !is_only_option(&demands[i], chosen, worst)))
            i++;
        if (i == count)
            spv_remove(chosen, worst);
    }
}

static void choose_for_each_tier(const struct settler *settler, uint32_t first)
{
    struct spv_settlement *out = settler->out;
    choose(settler, first, TIER_DEAD, NULL, &out->kept);
    choose(settler, first, TIER_LIVE, &out->kept, &out->needed);
    choose(settler, first, TIER_POSSIBLE, &out->kept, &out->possible);
}

static void add_clauses(struct settler *settler, const struct spv_analysis *analysis,
                        const struct spv_reach *entry, bool of_capabilities)
{
    uint32_t count = entry ? entry->clauses.count : analysis->needs.clauses.count;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t number = entry ? entry->clauses.at[i] : i;
        const struct spv_clause *clause = &analysis->needs.clauses.at[number];
        enum spv_tier tier = analysis->tiers[number];
        if (tier == TIER_NONE || spv_is_capability(clause->members[0]) != of_capabilities)
            continue;
        if (tier == TIER_LIVE && clause->strength == POSSIBLE)
            tier = TIER_POSSIBLE;
        add_demand(settler, (struct spv_demand){clause->members, .tier = tier,
                                                .strength = clause->strength, .clause = number});
    }
}

static enum spv_tier tier_of(const struct spv_settlement *settlement, spv_item item)
{
    if (spv_has(&settlement->needed, item))
        return TIER_LIVE;
    return spv_has(&settlement->possible, item) ? TIER_POSSIBLE : TIER_DEAD;
}

/* Only a capability that is written out must have its version or its extension. */
static void add_enablers(struct settler *settler, spv_item capability)
{
    const struct spv_settlement *out = settler->out;
    bool is_declared = spv_has(&settler->module->declared, capability);
    struct spv_demand demand = {
        spv_list(dxf_spv_items[capability].gate.enablers),
        .tier = tier_of(out, capability),
        .strength = is_declared ? CHECKED : IMPLICIT,
        .clause = DXF_NONE,
        .enabled = capability,
    };
    if (spv_has(&out->kept, capability) ||
        !dxf_spv_list_meets(demand.members, &settler->module->available))
        add_demand(settler, demand);
}

/* The grammar does not say which version an extension builds on. */
static const struct base_version {
    spv_item extension, version[2];
    enum spv_strength strength;
} base_versions[] = {
    {EXT_KHR_vulkan_memory_model, {VERSION_1_3}, CHECKED},
    {EXT_QCOM_cooperative_matrix_conversion, {VERSION_1_3}, CHECKED},
    {EXT_KHR_opacity_micromap, {VERSION_1_4}, CHECKED},
    {EXT_KHR_ray_tracing, {VERSION_1_4}, IMPLICIT},
    {EXT_KHR_workgroup_memory_explicit_layout, {VERSION_1_4}, CHECKED},
    {EXT_EXT_mesh_shader, {VERSION_1_4}, CHECKED},
    {EXT_EXT_shader_invocation_reorder, {VERSION_1_4}, CHECKED},
    {EXT_NV_cluster_acceleration_structure, {VERSION_1_4}, CHECKED},
    {EXT_NV_linear_swept_spheres, {VERSION_1_4}, CHECKED},
    {EXT_NV_shader_invocation_reorder, {VERSION_1_4}, CHECKED},
    {EXT_QCOM_image_processing, {VERSION_1_4}, CHECKED},
    {EXT_QCOM_image_processing2, {VERSION_1_4}, CHECKED},
};

static void settle_base_versions(struct settler *settler)
{
    uint32_t first = settler->out->demands.count;
    for (size_t i = 0; i < DXF_COUNT(base_versions); i++) {
        const struct base_version *row = &base_versions[i];
        if (spv_has(&settler->out->kept, row->extension))
            add_demand(settler, (struct spv_demand){row->version,
                                                    .tier = tier_of(settler->out, row->extension),
                                                    .strength = row->strength, .clause = DXF_NONE,
                                                    .enabled = row->extension});
    }
    choose_for_each_tier(settler, first);
}

void dxf_spv_settle(const struct spv_analysis *analysis, const struct spv_reach *entry,
                    struct spv_settlement *settlement)
{
    struct settler settler = {&analysis->module, entry ? &analysis->settlement.kept : NULL,
                              settlement};
    *settlement = (struct spv_settlement){.demands = settlement->demands};
    settlement->demands.count = 0;
    add_clauses(&settler, analysis, entry, true);
    choose_for_each_tier(&settler, 0);

    uint32_t first = settlement->demands.count;
    add_clauses(&settler, analysis, entry, false);
    SPV_EACH (capability, &settlement->kept)
        add_enablers(&settler, capability);
    SPV_EACH (item, &analysis->module.declared) {
        if (!entry && !spv_has(&settlement->kept, item))
            add_enablers(&settler, item);
    }
    choose_for_each_tier(&settler, first);
    settle_base_versions(&settler);
}

/* The higher, the better it explains an item: first what makes it an error to lack it. */
static unsigned weight(const struct spv_demand *demand)
{
    unsigned if_missing = demand->is_unmet ? demand->strength : 0;
    return if_missing << 3 | (unsigned)(TIER_NONE - demand->tier) << 1 | !demand->members[1];
}

const struct spv_demand *dxf_spv_reason(const struct spv_settlement *settlement, spv_item item)
{
    const struct spv_demand *best = NULL;
    for (uint32_t i = 0; i < settlement->demands.count; i++) {
        const struct spv_demand *demand = &settlement->demands.at[i];
        bool depends = demand->is_unmet ? dxf_spv_list_has(demand->options, item)
                                        : is_only_option(demand, &settlement->kept, item);
        if (depends && (!best || weight(demand) > weight(best)))
            best = demand;
    }
    return best;
}

struct spv_analysis *dxf_spv_analyze(struct dxf_arena *arena, struct dxf_bytes bytes,
                                     bool with_liveness, struct dxf_error *error)
{
    struct spv_analysis *analysis = DXF_NEW(arena, struct spv_analysis, 1);
    if (!analysis || !dxf_spv_read(&analysis->module, arena, bytes, error) ||
        !dxf_spv_collect(&analysis->needs, &analysis->module) ||
        !dxf_spv_reach(analysis, with_liveness, error))
        return NULL;
    dxf_spv_settle(analysis, NULL, &analysis->settlement);
    return arena->failed ? NULL : analysis;
}
