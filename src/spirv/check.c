/* Turns an analysis into the report that every front end gives. */
#include "spirv/analysis.h"
#include "spirv/spirv.h"

typedef DXF_VECTOR(struct dxf_requirement) requirements;

struct reporter {
    struct spv_analysis *analysis;
    struct dxf_arena *arena;
    requirements requirements; /* of the scope in hand */
    uint32_t *places;          /* by variable: where its key last went in `requirements` */
};

static const char *const state_names[] = {
    [UNREFERENCED] = "unreferenced",
    [REFERENCED] = "referenced",
    [LIVE] = "live",
};

static const char *detail_of(const struct reporter *reporter,
                             const struct spv_settlement *settlement, spv_item item)
{
    const struct spv_analysis *analysis = reporter->analysis;
    const struct spv_demand *reason = dxf_spv_reason(settlement, item);
    if (!spv_has(&settlement->kept, item) || !reason)
        return NULL;
    if (spv_is_capability(item) && spv_has(&analysis->module.available, item) &&
        !spv_has(&analysis->module.declared, item))
        return "implied by a declared capability";
    if (reason->tier != TIER_POSSIBLE || reason->clause == DXF_NONE)
        return dxf_spv_alternatives(reporter->arena, reason);
    const struct spv_use *use = &analysis->needs.uses.at[analysis->first_uses[reason->clause]];
    return dxf_text_format(reporter->arena, "the shader %s",
                           dxf_spv_use_text(&analysis->module, use));
}

static void add_item(struct reporter *reporter, const struct spv_settlement *settlement,
                     spv_item item)
{
    /* Vulkan judges a module as a whole, so there even dead code needs what it uses. */
    const struct spv_demand *reason = dxf_spv_reason(settlement, item);
    bool is_kept = spv_has(&settlement->kept, item);
    bool is_needed =
        spv_has(&settlement->needed, item) ||
        (is_kept && reason && reason->tier == TIER_DEAD && reason->strength != POSSIBLE);
    struct dxf_requirement requirement = {
        .name = spv_item_name(item),
        .kind = spv_is_capability(item)  ? DXF_KIND_CAPABILITY
                : spv_is_extension(item) ? DXF_KIND_EXTENSION
                                         : DXF_KIND_DEVICE_FEATURE,
        .declared = spv_has(&reporter->analysis->module.declared, item),
        .needed = is_needed,
        .possible = is_kept && !is_needed,
        .verdict = dxf_spv_verdict(reporter->analysis, settlement, item),
        .detail = detail_of(reporter, settlement, item),
    };
    DXF_APPEND(reporter->arena, reporter->requirements, requirement);
}

static bool goes_without_saying(const struct spv_module *module, spv_item item)
{
    return item == CAP_Matrix && !spv_has(&module->declared, item) &&
           spv_has(&module->available, CAP_Shader);
}

static void add_items(struct reporter *reporter, const struct spv_settlement *settlement,
                      const struct spv_items *items)
{
    struct dxf_requirement version = {SPV_VERSION_NAME, DXF_KIND_SPIRV_VERSION,
                                      .declared = reporter->analysis->module.version,
                                      .needed = DXF_VERSION(1, 0)};
    SPV_EACH (item, items) {
        if (spv_is_version(item))
            version.needed = spv_version_of(item);
        else if (!goes_without_saying(&reporter->analysis->module, item))
            add_item(reporter, settlement, item);
    }
    DXF_APPEND(reporter->arena, reporter->requirements, version);
}

static void add_unknown_declarations(struct reporter *reporter)
{
    const struct spv_module *module = &reporter->analysis->module;
    struct dxf_map seen = {0};
    for (uint32_t i = 0; i < module->declarations.count; i++) {
        const struct spv_instruction *instruction = module->declarations.at[i].instruction;
        if (module->declarations.at[i].item)
            continue;
        bool is_extension = instruction->opcode == OP_Extension;
        const char *name = is_extension ? spv_string(instruction, 1)
                                        : dxf_text_format(reporter->arena, "Capability%u",
                                                          spv_word(instruction, 1));
        struct dxf_requirement requirement = {
            .name = name,
            .kind = is_extension ? DXF_KIND_EXTENSION : DXF_KIND_CAPABILITY,
            .declared = 1,
            .possible = true,
            .verdict = "unprovable",
            .detail = "not in the grammar",
        };
        if (dxf_map_intern(reporter->arena, &seen, name, strlen(name), i) == i)
            DXF_APPEND(reporter->arena, reporter->requirements, requirement);
    }
}

/* Variables with one key are one requirement, in the state of the most used. */
static void add_variable(struct reporter *reporter, struct spv_variable_use use)
{
    const struct spv_variable *variables = reporter->analysis->variables.at;
    uint32_t first = variables[use.variable].first_with_key;
    struct dxf_requirement requirement = {
        .name = variables[first].key,
        .kind = DXF_KIND_VARIABLE,
        .declared = 1,
        .needed = use.state == LIVE,
        .verdict = state_names[use.state],
        .detail = variables[use.variable].detail,
    };
    requirements *list = &reporter->requirements;
    uint32_t place = reporter->places[first];
    if (place >= list->count || list->at[place].name != requirement.name) {
        reporter->places[first] = list->count;
        DXF_APPEND(reporter->arena, *list, requirement);
    } else if (!list->at[place].needed && use.state != UNREFERENCED) {
        list->at[place] = requirement;
    }
}

static void finish_scope(struct reporter *reporter, struct dxf_scope *scope)
{
    scope->requirements = reporter->requirements.at;
    scope->requirement_count = reporter->requirements.count;
    reporter->requirements = (requirements){0};
}

static void report_module(struct reporter *reporter, struct dxf_scope *scope)
{
    const struct spv_analysis *analysis = reporter->analysis;
    struct spv_items items = analysis->settlement.kept;
    SPV_EACH (item, &analysis->module.declared)
        spv_add(&items, item);
    add_items(reporter, &analysis->settlement, &items);
    add_unknown_declarations(reporter);
    for (uint32_t i = 0; i < analysis->variables.count; i++)
        add_variable(reporter, (struct spv_variable_use){i, analysis->variables.at[i].state});
    finish_scope(reporter, scope);

    const struct spv_module *module = &analysis->module;
    scope->type = "library";
    if (module->entries.count == 1)
        scope->type = dxf_spv_enumerant_name(KIND_ExecutionModel,
                                             spv_word(module->entries.at[0].instruction, 1));
}

/* The capability may be declared for another entry point, while this one lacks the mode. */
static void diagnose_derivatives(struct dxf_findings *findings, const struct spv_entry *entry,
                                 const struct spv_settlement *settlement)
{
    bool takes_derivatives = false, has_mode = false;
    for (uint32_t i = 0; i < settlement->demands.count; i++) {
        const struct spv_demand *demand = &settlement->demands.at[i];
        if (demand->members[0] != CAP_ComputeDerivativeGroupQuadsKHR &&
            demand->members[0] != CAP_ComputeDerivativeGroupLinearKHR)
            continue;
        takes_derivatives |= demand->strength == UNCHECKED && !demand->is_unmet;
        has_mode |= demand->strength == CHECKED;
    }
    if (takes_derivatives && !has_mode)
        dxf_diagnose(
            findings, DXF_DIAG_DERIVATIVE_GROUP_MISSING, DXF_ABOUT(.function = entry->name),
            "entry point '%s' takes a derivative, but has no DerivativeGroup execution mode",
            entry->name);
}

static void report_entries(struct reporter *reporter, struct dxf_findings *findings)
{
    const struct spv_analysis *analysis = reporter->analysis;
    const struct spv_module *module = &analysis->module;
    struct dxf_scope *scopes = DXF_NEW(reporter->arena, struct dxf_scope, module->entries.count);
    if (!scopes)
        return;
    struct spv_settlement settlement = {0};
    for (uint32_t i = 0; i < module->entries.count; i++) {
        const struct spv_entry *entry = &module->entries.at[i];
        const struct spv_reach *reach = &analysis->reaches[i];
        scopes[i] = (struct dxf_scope){
            .kind = DXF_SCOPE_FUNCTION,
            .name = entry->name,
            .display_name = entry->name,
            .type = dxf_spv_enumerant_name(KIND_ExecutionModel, spv_word(entry->instruction, 1)),
            .is_entry = true,
        };
        dxf_spv_settle(analysis, reach, &settlement);
        add_items(reporter, &settlement, &settlement.kept);
        for (uint32_t use = 0; use < reach->variables.count; use++)
            add_variable(reporter, reach->variables.at[use]);
        finish_scope(reporter, &scopes[i]);
        diagnose_derivatives(findings, entry, &settlement);
    }
    findings->report.functions = scopes;
    findings->report.function_count = module->entries.count;
}

void dxf_spirv_check(struct dxf_findings *findings, struct dxf_bytes module)
{
    static const struct dxf_front_end front_end = {.why = dxf_spv_why};
    struct dxf_error error = {DXF_OK};
    findings->report.format = DXF_FORMAT_SPIRV;
    struct spv_analysis *analysis = dxf_spv_analyze(findings->arena, module, true, &error);
    if (!analysis) {
        findings->report.damaged = true;
        dxf_diagnose(findings, DXF_DIAG_DAMAGED, DXF_IN_GENERAL, "%s", error.message);
        return;
    }
    struct reporter reporter = {analysis, findings->arena,
                                .places =
                                    DXF_NEW(findings->arena, uint32_t, analysis->variables.count)};
    if (!reporter.places)
        return;
    findings->front_end = &front_end;
    findings->front_end_state = analysis;
    findings->report.shader_model = analysis->module.version;

    dxf_spv_describe_variables(analysis);
    dxf_spv_diagnose_declarations(findings, analysis);
    dxf_spv_diagnose_opaque_stores(findings, analysis);
    dxf_spv_diagnose_variables(findings, analysis);
    report_module(&reporter, &findings->module);
    report_entries(&reporter, findings);
}
