#include "diff/compare.h"

#include "diff/kinds.h"

#include <dxflags/tables.h>

/* One requirement on both sides. A loss is a gain seen from the new side, so `lower` is the side
 * that asks for less and `higher` the one that asks for more, whichever is old. */
struct step {
    const struct dxf_row *lower, *higher;
    const struct dxf_rule_context *lower_context, *higher_context;
    uint64_t module_models; /* the demands of the shader model of the module that has `lower` */
};

static const struct dxf_row absent;

const char *dxf_change_cause_name(enum dxf_change_cause cause)
{
    static const char *const names[] = {"code", "rule", "declaration"};
    return (size_t)cause < DXF_COUNT(names) ? names[cause] : NULL;
}

static bool is_advisory(const struct dxf_row *row)
{
    const struct dxf_feature_info *feature =
        row->kind == DXF_KIND_FEATURE ? dxf_feature_find(row->name) : NULL;
    return feature && !feature->is_requirement;
}

/* A device must support both. */
static uint64_t asked_of_device(const struct dxf_row *row)
{
    return dxf_demands(row->kind, row->declared) | dxf_demands(row->kind, row->needed);
}

/* The row's own word counts first, because the rule may be one that this release does not know. */
static bool is_in_force(const struct dxf_row *row, const struct dxf_rule_context *context,
                        const char *id)
{
    for (uint32_t i = 0; i < row->rules.count; i++) {
        if (dxf_name_equal(row->rules.at[i].id, id))
            return row->rules.at[i].in_force;
    }
    return dxf_rule_is_in_force(context, id);
}

/* The first rule of `row` that is in force on one side only, and pulls the way that the step goes.
 */
static const char *switched_rule(const struct step *step, const struct dxf_row *row, uint64_t moved)
{
    for (uint32_t i = 0; i < row->rules.count; i++) {
        const struct dxf_row_rule *rule = &row->rules.at[i];
        if (dxf_rule_moves(rule, moved) &&
            is_in_force(step->higher, step->higher_context, rule->id) == rule->raises &&
            is_in_force(step->lower, step->lower_context, rule->id) != rule->raises)
            return rule->id;
    }
    return NULL;
}

/* Where the use and the rules both changed, the use is named if it calls for any of what was
 * declared: going back to the old compiler would only hide that need. */
static void find_cause(const struct step *step, uint64_t declared, struct dxf_change *change)
{
    const struct dxf_row *lower = step->lower;
    const struct dxf_row *higher = step->higher;
    if (declared & ~dxf_growth(change->kind, lower->expected, higher->expected)) {
        change->cause = DXF_CHANGED_BY_DECLARATION;
    } else if (!(declared & dxf_growth(change->kind, lower->needed, higher->needed))) {
        change->rule = switched_rule(step, lower, declared);
        if (!change->rule)
            change->rule = switched_rule(step, higher, declared);
        change->cause = change->rule ? DXF_CHANGED_BY_RULE : DXF_CHANGED_BY_CODE;
    }
}

/* A function's record may tell more under other rules, while its library runs where it did. */
static bool only_informs(const struct step *step, const struct dxf_change *change)
{
    if (change->cause != DXF_CHANGED_BY_RULE || change->scope != DXF_SCOPE_FUNCTION)
        return false;
    if (change->kind == DXF_KIND_SHADER_MODEL)
        return !(asked_of_device(step->higher) & ~step->module_models);
    return change->kind == DXF_KIND_STAGES;
}

/* Adds the change, if `higher` asks for anything that `lower` does not. */
static void add_step(struct dxf_arena *arena, struct dxf_comparison *out,
                     const struct dxf_profile_scope *scope, const struct step *step, bool gained)
{
    const struct dxf_row *higher = step->higher;
    uint64_t declared = dxf_growth(higher->kind, step->lower->declared, higher->declared);
    if (!declared && !(asked_of_device(higher) & ~asked_of_device(step->lower)))
        return;
    uint32_t less = declared ? step->lower->declared : step->lower->needed;
    uint32_t more = declared ? higher->declared : higher->needed;
    struct dxf_change change = {
        .requirement = higher->name,
        .label = higher->label,
        .kind = higher->kind,
        .gained = gained,
        .undeclared = !declared,
        .old_value = gained ? less : more,
        .new_value = gained ? more : less,
        .cause = DXF_CHANGED_BY_CODE,
        .scope = scope->kind,
        .scope_name = scope->name,
        .scope_display_name = scope->display_name,
    };
    if (declared)
        find_cause(step, declared, &change);
    change.advisory = is_advisory(higher) || only_informs(step, &change);
    DXF_APPEND(arena, out->changes, change);
}

static uint64_t module_models(const struct dxf_parsed_profile *profile)
{
    const struct dxf_profile_scope *module = &profile->scopes.at[0];
    for (uint32_t i = 0; i < module->rows.count; i++) {
        if (module->rows.at[i].kind == DXF_KIND_SHADER_MODEL)
            return asked_of_device(&module->rows.at[i]);
    }
    return 0;
}

/* `steps` go by the side that is `lower`. */
static void compare_rows(struct dxf_arena *arena, struct dxf_comparison *out,
                         struct step steps[DXF_SIDES], const struct dxf_profile_scope *before,
                         const struct dxf_profile_scope *after)
{
    struct step *gain = &steps[DXF_BEFORE];
    struct step *loss = &steps[DXF_AFTER];
    for (uint32_t i = 0, j = 0; i < before->rows.count || j < after->rows.count;) {
        int order = i < before->rows.count ? -1 : 1;
        if (i < before->rows.count && j < after->rows.count)
            order = dxf_row_order(&before->rows.at[i], &after->rows.at[j]);
        gain->lower = loss->higher = order <= 0 ? &before->rows.at[i++] : &absent;
        gain->higher = loss->lower = order >= 0 ? &after->rows.at[j++] : &absent;
        add_step(arena, out, after, gain, true);
        add_step(arena, out, after, loss, false);
    }
}

/* Wave sizes do not add up: shaders for 32 and for 64 lanes do not stand in for one for 16. */
static struct dxf_bytes pool_key(struct dxf_arena *arena, const struct dxf_row *row)
{
    struct dxf_writer key = {.arena = arena};
    dxf_writer_u32(&key, row->kind);
    if (row->kind == DXF_KIND_WAVE_SIZE)
        dxf_writer_u32(&key, (uint32_t)asked_of_device(row));
    dxf_write_text(&key, row->name);
    return dxf_writer_result(&key);
}

static void add_scope_to_pool(struct dxf_arena *arena, struct dxf_arena *scratch,
                              struct dxf_pool *pool, const struct dxf_profile_scope *scope)
{
    for (uint32_t i = 0; i < scope->rows.count; i++) {
        const struct dxf_row *row = &scope->rows.at[i];
        if (!dxf_kinds[row->kind].asks_of_device)
            continue;
        struct dxf_bytes key = pool_key(scratch, row);
        uint32_t index = dxf_map_find(&pool->index_by_key, key.data, key.size);
        if (index < pool->demands.count)
            pool->demands.at[index] |= asked_of_device(row);
        else if (DXF_PUSH(arena, pool->demands, asked_of_device(row)))
            dxf_map_intern(arena, &pool->index_by_key, key.data, key.size, pool->demands.count - 1);
    }
}

void dxf_pool_add(struct dxf_arena *arena, struct dxf_arena *scratch, struct dxf_pool *pool,
                  const struct dxf_parsed_profile *profile)
{
    for (uint32_t i = 0; i < profile->scopes.count; i++)
        add_scope_to_pool(arena, scratch, pool, &profile->scopes.at[i]);
}

static uint64_t pooled_demands(const struct dxf_pool *pool, struct dxf_bytes key)
{
    uint32_t index = dxf_map_find(&pool->index_by_key, key.data, key.size);
    return index < pool->demands.count ? pool->demands.at[index] : 0;
}

/* `reported` holds what is not to be said again. */
static void add_what_pool_lacks(struct dxf_arena *arena, struct dxf_comparison *out,
                                enum dxf_side side, const struct dxf_profile_scope *scope,
                                const struct dxf_pool *others, const struct dxf_pool *reported)
{
    for (uint32_t i = 0; i < scope->rows.count; i++) {
        struct dxf_row row = scope->rows.at[i];
        if (!dxf_kinds[row.kind].asks_of_device)
            continue;
        struct dxf_bytes key = pool_key(arena, &row);
        uint64_t known = pooled_demands(others, key) | pooled_demands(reported, key);
        if (!(asked_of_device(&row) & ~known) || is_advisory(&row))
            continue;
        if (!(dxf_demands(row.kind, row.declared) & ~known))
            row.declared = 0;
        row.rules.count = 0; /* new code is the cause, whatever rule it falls under */
        add_step(arena, out, scope, &(struct step){&absent, &row}, side == DXF_AFTER);
    }
}

struct dxf_comparison dxf_compare_with_pool(struct dxf_arena *arena, enum dxf_side side,
                                            const struct dxf_parsed_profile *profile,
                                            const struct dxf_pool *others)
{
    struct dxf_comparison out = {0};
    struct dxf_pool module = {0};
    for (uint32_t i = 0; i < profile->scopes.count; i++) {
        add_what_pool_lacks(arena, &out, side, &profile->scopes.at[i], others, &module);
        if (i == 0)
            add_scope_to_pool(arena, arena, &module, &profile->scopes.at[i]);
    }
    return out;
}

/* A lone SPIR-V entry point has none. */
static bool has_function_rows(const struct dxf_parsed_profile *profile)
{
    return profile->format != DXF_FORMAT_SPIRV || profile->scopes.count > 2;
}

struct dxf_comparison dxf_compare_profiles(struct dxf_arena *arena,
                                           const struct dxf_parsed_profile profiles[DXF_SIDES])
{
    const struct dxf_parsed_profile *before = &profiles[DXF_BEFORE];
    const struct dxf_parsed_profile *after = &profiles[DXF_AFTER];
    struct dxf_comparison out = {0};
    struct dxf_pool pools[DXF_SIDES] = {{{0}}};
    bool pooled[DXF_SIDES] = {false};
    struct step steps[DXF_SIDES] = {
        {NULL, NULL, &before->context, &after->context, module_models(before)},
        {NULL, NULL, &after->context, &before->context, module_models(after)}};
    for (uint32_t i = 0, j = 0; i < before->scopes.count || j < after->scopes.count;) {
        int order = i < before->scopes.count ? -1 : 1;
        if (i < before->scopes.count && j < after->scopes.count)
            order = dxf_scope_order(&before->scopes.at[i], &after->scopes.at[j]);
        if (order == 0) {
            if (i == 0 || (has_function_rows(before) && has_function_rows(after)))
                compare_rows(arena, &out, steps, &before->scopes.at[i], &after->scopes.at[j]);
            i++;
            j++;
            continue;
        }
        enum dxf_side side = order < 0 ? DXF_BEFORE : DXF_AFTER;
        const struct dxf_profile_scope *lone =
            order < 0 ? &before->scopes.at[i++] : &after->scopes.at[j++];
        DXF_APPEND(
            arena, out.scope_changes,
            (struct dxf_scope_change){lone->kind, lone->name, lone->display_name, order > 0});
        if (!pooled[!side])
            dxf_pool_add(arena, arena, &pools[!side], &profiles[!side]);
        pooled[!side] = true;
        add_what_pool_lacks(arena, &out, side, lone, &pools[!side], &(struct dxf_pool){0});
    }
    return out;
}
