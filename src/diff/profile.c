/* From a report to a profile. */
#include "diff/profile.h"

#include "base/sort.h"
#include "diff/kinds.h"
#include "dxil/constants.h"
#include "flags/rules.h"

#include <dxflags/tables.h>

struct profiler {
    const struct dxf_findings *findings;
    struct dxf_arena *arena;
    enum dxf_basis basis;
    struct dxf_parsed_profile profile;
};

int dxf_scope_order(const struct dxf_profile_scope *a, const struct dxf_profile_scope *b)
{
    if (a->kind != b->kind || a->kind == DXF_SCOPE_MODULE)
        return (a->kind > b->kind) - (a->kind < b->kind);
    /* SPIR-V lets entry points of different stages share a name. */
    int order = strcmp(a->name, b->name);
    return order ? order : strcmp(a->type, b->type);
}

/* A label is "NAME: TYPE", or the type alone once the names were stripped. */
static const char *type_of(const struct dxf_row *row)
{
    const char *colon = row->label ? strrchr(row->label, ':') : NULL;
    return colon ? colon + 1 + (colon[1] == ' ') : row->label ? row->label : "";
}

int dxf_row_order(const struct dxf_row *a, const struct dxf_row *b)
{
    if (a->kind != b->kind)
        return (a->kind > b->kind) - (a->kind < b->kind);
    int order = strcmp(a->name, b->name);
    return order ? order : strcmp(type_of(a), type_of(b));
}

static int scope_order(const void *a, const void *b)
{
    return dxf_scope_order(a, b);
}

static int row_order(const void *a, const void *b)
{
    return dxf_row_order(a, b);
}

void dxf_profile_sort(struct dxf_arena *arena, struct dxf_parsed_profile *profile)
{
    dxf_sort(arena, profile->scopes.at, profile->scopes.count, sizeof *profile->scopes.at,
             scope_order);
    for (uint32_t i = 0; i < profile->scopes.count; i++) {
        struct dxf_profile_scope *scope = &profile->scopes.at[i];
        dxf_sort(arena, scope->rows.at, scope->rows.count, sizeof *scope->rows.at, row_order);
    }
}

bool dxf_rule_is_in_force(const struct dxf_rule_context *context, const char *id)
{
    for (uint32_t i = 0; i < context->release_rules.count; i++) {
        if (dxf_name_equal(context->release_rules.at[i], id))
            return true;
    }
    const struct dxf_rule_info *rule = dxf_rule_find(id);
    return rule && rule->kind != DXF_RULE_RELEASE && context->validator >= rule->first &&
           (!rule->last || context->validator <= rule->last);
}

/* The version is the one whose rules are in force. That is not the stamp where the stamp is newer
 * than the compiler, or is the 0.0 of lib_6_x. */
static void set_context(struct profiler *profiler)
{
    struct dxf_rule_context *context = &profiler->profile.context;
    struct dxf_set rules = profiler->findings->rules;
    uint32_t at_least = dxf_set_is_empty(rules) ? 0 : DXF_OLDEST_VALIDATOR;
    uint32_t at_most = UINT32_MAX;
    for (struct dxf_set left = dxf_set_without(rules, dxf_rules_always_in_force());
         !dxf_set_is_empty(left);) {
        const struct dxf_rule_info *rule = dxf_rule_at(dxf_set_take(&left));
        if (rule->kind == DXF_RULE_RELEASE) {
            DXF_APPEND(profiler->arena, context->release_rules, rule->id);
        } else {
            at_least = DXF_MAX(at_least, rule->first);
            at_most = rule->last ? DXF_MIN(at_most, rule->last) : at_most;
        }
    }
    context->validator = DXF_MIN(DXF_MAX(profiler->findings->report.validator, at_least), at_most);
}

/* Of several rules the first is blamed, and so the one that the report blames goes first. */
static void put_first(struct dxf_row *row, const char *blamed)
{
    for (uint32_t i = 0; blamed && i < row->rules.count; i++) {
        struct dxf_row_rule rule = row->rules.at[i];
        if (strcmp(rule.id, blamed) == 0) {
            memmove(row->rules.at + 1, row->rules.at, i * sizeof rule);
            row->rules.at[0] = rule;
        }
    }
}

static void add_rules(struct profiler *profiler, struct dxf_row *row,
                      const struct dxf_deciding *deciding, bool raises)
{
    /* One that is not in force matters only if it could make `expected` right. */
    uint64_t shortfall = raises ? dxf_growth(row->kind, row->expected, row->needed)
                                : dxf_growth(row->kind, row->needed, row->expected);
    for (struct dxf_set left = raises ? deciding->raising : deciding->lowering;
         !dxf_set_is_empty(left);) {
        unsigned index = dxf_set_take(&left);
        struct dxf_row_rule rule = {dxf_rule_at(index)->id, raises,
                                    dxf_set_has(profiler->findings->rules, index),
                                    row->kind == DXF_KIND_STAGES ? deciding->stages[index] : 0};
        if (rule.in_force || dxf_rule_moves(&rule, shortfall))
            DXF_APPEND(profiler->arena, row->rules, rule);
    }
}

static struct dxf_row row_of(struct profiler *profiler, const struct dxf_scope *scope,
                             const struct dxf_requirement *requirement)
{
    const struct dxf_findings *findings = profiler->findings;
    struct dxf_row row = {requirement->kind, requirement->name, .declared = requirement->declared,
                          .expected = requirement->expected, .needed = requirement->needed};
    if (findings->report.format == DXF_FORMAT_SPIRV)
        row.expected = row.needed;
    else if (findings->report.format != DXF_FORMAT_DXIL)
        row.expected = row.declared;
    else if (profiler->basis == DXF_BASIS_EXPECTED)
        row.declared = row.expected;

    if (row.kind == DXF_KIND_VARIABLE) {
        /* What an entry point lists depends on the SPIR-V version; what it refers to does not. */
        row.declared =
            scope->kind == DXF_SCOPE_MODULE || strcmp(requirement->verdict, "unreferenced") != 0;
        row.label = requirement->detail && *requirement->detail ? requirement->detail : NULL;
    }
    /* If one use gives two `expected` values, one is not `needed`, and that side names the rule. */
    if (row.expected != row.needed && findings->front_end && findings->front_end->deciding_rules) {
        struct dxf_deciding deciding =
            findings->front_end->deciding_rules(findings->front_end_state, scope, requirement);
        add_rules(profiler, &row, &deciding, true);
        add_rules(profiler, &row, &deciding, false);
        if (row.rules.count > 1)
            put_first(&row, dxf_rule_of(findings, scope, requirement));
    }
    return row;
}

/* Such a capability comes and goes with the declared one that implies it. */
static bool is_implied(const struct dxf_requirement *requirement)
{
    return requirement->kind == DXF_KIND_CAPABILITY && !requirement->declared &&
           strcmp(requirement->verdict, "missing") != 0;
}

#define ALL_KINDS UINT64_MAX

/* Adds the requirements whose kind is in the mask `kinds`. */
static void add_rows(struct profiler *profiler, struct dxf_profile_scope *to,
                     const struct dxf_scope *scope, uint64_t kinds)
{
    for (size_t i = 0; i < scope->requirement_count; i++) {
        if (!(kinds & DXF_BIT(scope->requirements[i].kind)) || is_implied(&scope->requirements[i]))
            continue;
        struct dxf_row row = row_of(profiler, scope, &scope->requirements[i]);
        if (row.declared | row.expected | row.needed)
            DXF_APPEND(profiler->arena, to->rows, row);
    }
}

static bool add_scope(struct profiler *profiler, const struct dxf_scope *scope, uint64_t kinds)
{
    struct dxf_profile_scope added = {scope->kind, scope->name, scope->display_name,
                                      scope->type ? scope->type : ""};
    add_rows(profiler, &added, scope, kinds);
    return DXF_PUSH(profiler->arena, profiler->profile.scopes, added);
}

/* Only in a library does a function declare anything. Elsewhere its name is of no account to a
 * device, so its wave size counts as the module's. */
static void add_scopes(struct profiler *profiler)
{
    const struct dxf_report *report = &profiler->findings->report;
    const uint64_t wave_size = DXF_BIT(DXF_KIND_WAVE_SIZE);
    bool is_library = report->module->type && strcmp(report->module->type, "library") == 0;
    /* The variables of a lone SPIR-V entry point would only repeat the module's. */
    uint64_t entry_kinds = report->function_count > 1 ? DXF_BIT(DXF_KIND_VARIABLE) : 0;
    if (!add_scope(profiler, report->module, ~wave_size))
        return;
    for (size_t i = 0; i < report->function_count; i++) {
        if (report->format == DXF_FORMAT_SPIRV)
            add_scope(profiler, &report->functions[i], entry_kinds);
        else if (is_library)
            add_scope(profiler, &report->functions[i], ALL_KINDS);
        else
            add_rows(profiler, &profiler->profile.scopes.at[0], &report->functions[i], wave_size);
    }
    for (size_t i = 0; i < report->subobject_count; i++)
        add_scope(profiler, &report->subobjects[i], ALL_KINDS);
}

/* The first error by which what was read may not be what the shader requires. */
static const char *find_problem(const struct dxf_report *report)
{
    static const enum dxf_diagnostic_id harmful[] = {DXF_DIAG_DAMAGED, DXF_DIAG_READERS_DIFFER,
                                                     DXF_DIAG_OPCODE_UNKNOWN, DXF_DIAG_PART_INVALID,
                                                     DXF_DIAG_DIGEST_STALE};
    for (size_t kind = 0; report->error_count && kind < DXF_COUNT(harmful); kind++) {
        for (size_t i = 0; i < report->diagnostic_count; i++) {
            const struct dxf_diagnostic *diagnostic = &report->diagnostics[i];
            if (diagnostic->severity == DXF_ERROR &&
                strcmp(diagnostic->id, dxf_diagnostic_at(harmful[kind])->id) == 0)
                return diagnostic->message;
        }
    }
    return report->damaged ? "its code could not be read" : NULL;
}

struct dxf_profile dxf_profile_of(const struct dxf_findings *findings, enum dxf_basis basis)
{
    const struct dxf_report *report = &findings->report;
    struct dxf_profile out = {.problem = find_problem(report)};
    if (report->damaged)
        return out;
    struct profiler profiler = {findings, findings->arena, basis, {.format = report->format}};
    set_context(&profiler);
    add_scopes(&profiler);
    dxf_profile_sort(findings->arena, &profiler.profile);
    out.text = dxf_profile_write(findings->arena, &profiler.profile);
    return out;
}
