/* What to say about each capability and extension. */
#include "spirv/analysis.h"

static bool is_implied(const struct spv_analysis *analysis, spv_item item)
{
    struct spv_items implied = analysis->settlement.kept;
    dxf_spv_add_implied(&implied);
    return spv_has(&implied, item);
}

/* A capability that the module needs and has only because `item` implies it; or NO_ITEM. */
static spv_item narrower_than(const struct spv_analysis *analysis, spv_item item)
{
    struct spv_items own = {0}, of_others = {0};
    spv_add(&own, item);
    SPV_EACH (kept, &analysis->settlement.kept) {
        if (spv_has(&analysis->module.declared, kept))
            spv_add(&of_others, kept);
    }
    dxf_spv_add_implied(&own);
    dxf_spv_add_implied(&of_others);
    spv_item narrower = NO_ITEM;
    SPV_EACH (implied, &own) {
        if (spv_has(&analysis->settlement.kept, implied) && !spv_has(&of_others, implied))
            narrower = implied;
    }
    return narrower;
}

/* A demand that the item would meet, were it kept; or NULL. */
static const struct spv_demand *mention_of(const struct spv_settlement *settlement, spv_item item)
{
    for (uint32_t i = 0; i < settlement->demands.count; i++) {
        if (dxf_spv_list_has(settlement->demands.at[i].members, item))
            return &settlement->demands.at[i];
    }
    return NULL;
}

const char *dxf_spv_verdict(const struct spv_analysis *analysis,
                            const struct spv_settlement *settlement, spv_item item)
{
    if (!spv_has(&settlement->kept, item))
        return mention_of(settlement, item) || is_implied(analysis, item) ||
                       narrower_than(analysis, item)
                   ? "redundant"
                   : "unneeded";
    if (spv_is_missing(&analysis->module, item))
        return "missing";
    if (spv_has(&settlement->needed, item))
        return "needed";
    return spv_has(&settlement->possible, item) ? "unprovable" : "held by dead code";
}

static const char *item_text(struct dxf_arena *arena, spv_item item)
{
    return spv_is_version(item)
               ? dxf_text_format(arena, "SPIR-V 1.%u", DXF_MINOR(spv_version_of(item)))
               : spv_item_name(item);
}

const char *dxf_spv_alternatives(struct dxf_arena *arena, const struct spv_demand *demand)
{
    if (!demand->members[1])
        return NULL;
    const char *text =
        dxf_text_format(arena, "any one of %s", item_text(arena, demand->members[0]));
    for (const spv_item *member = demand->members + 1; *member; member++)
        text = dxf_text_format(arena, "%s%s %s", text, member[1] ? "," : " and",
                               item_text(arena, *member));
    return text;
}

const char *dxf_spv_use_text(const struct spv_module *module, const struct spv_use *use)
{
    const struct spv_mark *mark = use->mark;
    if (use->what)
        return use->what;
    if (mark && mark->kind != KIND_WrappedOpcode)
        return dxf_text_format(module->arena, "uses %s %s",
                               dxf_spv_name(dxf_spv_kinds[mark->kind].name),
                               dxf_spv_enumerant_name(mark->kind, mark->value));
    uint32_t opcode = mark ? mark->value : module->instructions[use->instruction].opcode;
    return dxf_text_format(module->arena, "uses %s", dxf_spv_name(dxf_spv_opcode(opcode)->name));
}

/* "function 'shade' uses OpKill". Sets the subject's function where there is one. */
static const char *explain(struct spv_analysis *analysis, const struct spv_demand *demand,
                           struct dxf_subject *subject)
{
    const struct spv_module *module = &analysis->module;
    if (demand->clause == DXF_NONE)
        return dxf_text_format(module->arena, "it goes with %s", spv_item_name(demand->enabled));
    const struct spv_use *use = &analysis->needs.uses.at[analysis->first_uses[demand->clause]];
    const struct spv_instruction *owner =
        dxf_spv_owner(analysis, &module->instructions[use->instruction]);
    const char *what = dxf_spv_use_text(module, use);
    if (spv_is_variable(owner))
        return dxf_text_format(module->arena, "variable '%s' %s",
                               dxf_spv_display_name(module, owner), what);
    if (owner->opcode != OP_Function)
        return dxf_text_format(module->arena, "the module %s", what);
    subject->function = dxf_spv_display_name(module, owner);
    return dxf_text_format(module->arena, "function '%s' %s", subject->function, what);
}

static enum dxf_diagnostic_id missing_diagnostic(const struct spv_demand *demand, spv_item item)
{
    if (item >= CAP_UniformBufferArrayDynamicIndexing &&
        item <= CAP_StorageImageArrayDynamicIndexing)
        return DXF_DIAG_DYNAMIC_INDEXING;
    if (demand->strength != CHECKED)
        return DXF_DIAG_UNDER_DECLARED;
    if (spv_is_version(item))
        return DXF_DIAG_VERSION_TOO_LOW;
    return spv_is_capability(item) ? DXF_DIAG_CAPABILITY_MISSING : DXF_DIAG_EXTENSION_MISSING;
}

static void diagnose_missing(struct dxf_findings *findings, struct spv_analysis *analysis,
                             spv_item item)
{
    const struct spv_demand *demand = dxf_spv_reason(&analysis->settlement, item);
    struct dxf_subject subject = {.feature = spv_item_name(item)};
    const char *reason = explain(analysis, demand, &subject);
    const char *alternatives = dxf_spv_alternatives(findings->arena, demand);
    struct dxf_diagnostic *diagnostic = dxf_diagnose(
        findings, missing_diagnostic(demand, item), subject,
        "%s is needed but not declared: %s%s%s", item_text(findings->arena, item), reason,
        alternatives ? ", which takes " : "", alternatives ? alternatives : "");
    /* An unknown capability may imply this one. */
    if (diagnostic && analysis->module.has_unknown_capability && spv_is_capability(item))
        diagnostic->severity = DXF_MIN(diagnostic->severity, DXF_WARNING);
}

static void diagnose_held(struct dxf_findings *findings, struct spv_analysis *analysis,
                          spv_item item)
{
    struct dxf_subject subject = {.feature = spv_item_name(item)};
    const char *reason = explain(analysis, dxf_spv_reason(&analysis->settlement, item), &subject);
    dxf_diagnose(findings, DXF_DIAG_HELD_BY_DEAD_CODE, subject,
                 "%s is needed only by what no entry point uses: %s; trim --dead-code removes it",
                 subject.feature, reason);
}

/* A device that runs the rest of the module has this too, so to declare it refuses no device. */
static bool costs_nothing(const struct spv_analysis *analysis, spv_item item)
{
    if (spv_is_extension(item)) {
        const struct spv_demand *demand = mention_of(&analysis->settlement, item);
        return demand && spv_is_version(demand->options[0]) &&
               dxf_spv_items[item].flags & IN_VULKAN_CORE;
    }
    /* Vulkan enables these apart from the capabilities that imply them. */
    const spv_item *separate =
        ANY_OF(CAP_RayQueryKHR, CAP_RayTracingKHR, CAP_Geometry, CAP_MultiViewport);
    return is_implied(analysis, item) && !dxf_spv_list_has(separate, item);
}

static void diagnose_spare(struct dxf_findings *findings, const struct spv_analysis *analysis,
                           spv_item item)
{
    const char *name = spv_item_name(item);
    const struct spv_demand *demand = mention_of(&analysis->settlement, item);
    spv_item enough = narrower_than(analysis, item);
    for (size_t i = 0; demand && !enough && demand->options[i]; i++) {
        if (spv_has(&analysis->settlement.kept, demand->options[i]))
            enough = demand->options[i];
    }
    dxf_diagnose(findings, DXF_DIAG_OVER_DECLARED, DXF_ABOUT(.feature = name),
                 "%s is declared, but %s %s; trim removes it", name,
                 enough ? item_text(findings->arena, enough) : "nothing",
                 enough ? "is enough" : "needs it");
}

void dxf_spv_diagnose_declarations(struct dxf_findings *findings, struct spv_analysis *analysis)
{
    const struct spv_module *module = &analysis->module;
    const struct spv_settlement *settlement = &analysis->settlement;
    if (module->unknown)
        dxf_diagnose(
            findings, DXF_DIAG_GRAMMAR_UNKNOWN, DXF_IN_GENERAL,
            "%s is not in the grammar of %s, so no declaration can be shown to be unneeded",
            module->unknown, dxf_spv_grammar_date);
    SPV_EACH (item, &settlement->kept) {
        if (spv_is_missing(module, item))
            diagnose_missing(findings, analysis, item);
    }
    SPV_EACH (item, &module->declared) {
        if (!spv_has(&settlement->kept, item) && !costs_nothing(analysis, item))
            diagnose_spare(findings, analysis, item);
        else if (spv_has(&settlement->kept, item) && !spv_has(&settlement->needed, item) &&
                 !spv_has(&settlement->possible, item))
            diagnose_held(findings, analysis, item);
    }
}
