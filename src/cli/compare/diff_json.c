#include "cli/compare/diff_output.h"
#include "cli/json.h"
#include "cli/names.h"
#include "cli/output.h"

static json_t *value_json(enum dxf_kind kind, uint32_t value)
{
    char text[DXF_VALUE_TEXT_SIZE];
    if (kind == DXF_KIND_STAGES)
        return json_hex(value);
    return json_text(value ? dxf_value_text(kind, value, text) : NULL);
}

static json_t *with_scope(json_t *object, enum dxf_scope_kind kind, const char *name,
                          const char *display_name)
{
    object = json_with(object, scope_word(kind), json_text(name));
    return json_with(object, "display_name", json_text(display_name));
}

static json_t *change_json(const struct dxf_change *change)
{
    json_t *object = json_with(json_object(), "feature", json_text(change->requirement));
    object = json_with(object, "cause", json_text(dxf_change_cause_name(change->cause)));
    object = json_with(object, "rule", json_text(change->rule));
    if (change->kind != DXF_KIND_FEATURE)
        object = json_with(object, "kind", json_text(kind_name(change->kind)));
    if (!kind_is_yes_or_no(change->kind)) {
        object = json_with(object, "old", value_json(change->kind, change->old_value));
        object = json_with(object, "new", value_json(change->kind, change->new_value));
    }
    if (is_left_undeclared(change))
        object = json_with(object, "undeclared", json_true());
    if (change->label)
        object = json_with(object, "variable", json_text(change->label));
    if (change->scope != DXF_SCOPE_MODULE)
        object = with_scope(object, change->scope, change->scope_name, change->scope_display_name);
    return object;
}

static json_t *changes_json(const struct dxf_shader_change *shader, bool gained, bool advisory)
{
    json_t *array = json_array();
    for (size_t i = 0; i < shader->change_count; i++) {
        if (shader->changes[i].gained == gained && shader->changes[i].advisory == advisory)
            array = json_appended(array, change_json(&shader->changes[i]));
    }
    return array;
}

static json_t *scopes_json(const struct dxf_shader_change *shader, bool added)
{
    json_t *array = json_array();
    for (size_t i = 0; i < shader->scope_change_count; i++) {
        const struct dxf_scope_change *scope = &shader->scope_changes[i];
        if (scope->added == added)
            array = json_appended(
                array, with_scope(json_object(), scope->kind, scope->name, scope->display_name));
    }
    return array;
}

static json_t *with_side(json_t *object, const char *validator_key, uint32_t validator,
                         const char *problem_key, const char *problem)
{
    if (validator)
        object = json_with(object, validator_key, json_version(validator));
    return problem ? json_with(object, problem_key, json_text(problem)) : object;
}

static json_t *shader_json(const struct dxf_shader_change *shader)
{
    json_t *object = json_with(json_object(), "schema", json_integer(1));
    object = json_with(object, "old", json_text(shader->old_path));
    object = json_with(object, "new", json_text(shader->new_path));
    object = json_with(object, "state", json_text(shader_state(shader)));
    object =
        with_side(object, "old_validator", shader->old_validator, "old_error", shader->old_problem);
    object =
        with_side(object, "new_validator", shader->new_validator, "new_error", shader->new_problem);
    object = json_with(object, "gained", changes_json(shader, true, false));
    object = json_with(object, "lost", changes_json(shader, false, false));
    object = json_with(object, "advisory_gained", changes_json(shader, true, true));
    object = json_with(object, "advisory_lost", changes_json(shader, false, true));
    object = json_with(object, "added", scopes_json(shader, true));
    return json_with(object, "removed", scopes_json(shader, false));
}

void diff_output_json(const struct dxf_differences *report)
{
    struct text line = {0};
    for (size_t i = 0; i < report->shader_count && !output_failed(); i++) {
        text_truncate(&line, 0);
        json_add_line(&line, shader_json(&report->shaders[i]));
        output_text(&line);
    }
    text_free(&line);
}
