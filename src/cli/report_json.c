#include "cli/report_json.h"

#include "cli/names.h"

static json_t *features_json(uint64_t bits)
{
    json_t *names = json_array();
    for (; bits; bits &= bits - 1) {
        const struct dxf_feature_info *feature = dxf_feature_by_bit(dxf_lowest_bit(bits));
        if (feature)
            names = json_appended(names, json_string_nocheck(feature->name));
    }
    return names;
}

static json_t *new_answer_json(const struct dxf_answer *answer, bool is_module)
{
    json_t *object = json_with(json_object(), "bits", json_hex(answer->bits));
    object = json_with(object, "features", features_json(answer->bits));
    if (is_module)
        return json_with(object, "module_flags", json_hex(answer->module_flags));
    object = json_with(object, "stages", json_hex(answer->stages));
    return json_with(object, "min_target", json_hex(answer->min_target));
}

static bool same_answer(const struct dxf_answer *a, const struct dxf_answer *b)
{
    return a->bits == b->bits && a->module_flags == b->module_flags && a->stages == b->stages &&
           a->min_target == b->min_target;
}

static json_t *answer_json(struct report_json_cache *cache, const struct dxf_answer *answer,
                           bool is_module)
{
    if (!answer)
        return json_null();
    uint64_t mixed = answer->bits + answer->module_flags * 3 + (uint64_t)answer->stages * 5 +
                     (uint64_t)answer->min_target * 7;
    struct cached_answer *slot =
        &cache->answers[(mixed * UINT64_C(0x9E3779B97F4A7C15) >> 48) % CACHED_ANSWERS];
    if (!slot->value || slot->is_module != is_module || !same_answer(&slot->answer, answer)) {
        json_decref(slot->value);
        *slot = (struct cached_answer){*answer, is_module, new_answer_json(answer, is_module)};
    }
    return json_incref(slot->value);
}

void report_json_cache_free(struct report_json_cache *cache)
{
    for (size_t i = 0; i < CACHED_ANSWERS; i++)
        json_decref(cache->answers[i].value);
}

static json_t *spirv_names_json(const struct dxf_scope *scope, enum dxf_kind kind, bool declared)
{
    json_t *names = json_array();
    for (size_t i = 0; i < scope->requirement_count; i++) {
        const struct dxf_requirement *requirement = &scope->requirements[i];
        if (requirement->kind == kind && (declared ? requirement->declared : requirement->needed))
            names = json_appended(names, json_text(requirement->name));
    }
    return names;
}

static json_t *spirv_answer_json(const struct dxf_scope *scope, bool declared)
{
    json_t *object = json_with(json_object(), "capabilities",
                               spirv_names_json(scope, DXF_KIND_CAPABILITY, declared));
    return json_with(object, "extensions", spirv_names_json(scope, DXF_KIND_EXTENSION, declared));
}

static json_t *with_answers(json_t *object, struct report_json_cache *cache,
                            const struct dxf_report *report, const struct dxf_scope *scope)
{
    if (report->format == DXF_FORMAT_SPIRV && !report->damaged) {
        object = json_with(object, "declared", spirv_answer_json(scope, true));
        object = json_with(object, "expected", json_null());
        return json_with(object, "needed", spirv_answer_json(scope, false));
    }
    bool is_module = scope->kind == DXF_SCOPE_MODULE;
    object = json_with(object, "declared", answer_json(cache, scope->declared, is_module));
    object = json_with(object, "expected", answer_json(cache, scope->expected, is_module));
    return json_with(object, "needed", answer_json(cache, scope->needed, is_module));
}

static json_t *with_value(json_t *object, const char *key, enum dxf_kind kind, uint32_t value)
{
    char text[DXF_VALUE_TEXT_SIZE];
    if (value == 0)
        return object;
    if (kind_is_yes_or_no(kind))
        return json_with(object, key, json_true());
    return json_with(object, key, json_string_nocheck(dxf_value_text(kind, value, text)));
}

json_t *requirement_json(const struct dxf_requirement *requirement)
{
    json_t *object = json_with(json_object(), "name", json_text(requirement->name));
    object = json_with(object, "kind", json_string_nocheck(kind_name(requirement->kind)));
    object = with_value(object, "declared", requirement->kind, requirement->declared);
    object = with_value(object, "expected", requirement->kind, requirement->expected);
    object = with_value(object, "needed", requirement->kind, requirement->needed);
    if (requirement->possible)
        object = json_with(object, "possible", json_true());
    object = json_with_text(object, "rule", requirement->rule);
    object = json_with_text(object, "verdict", requirement->verdict);
    return json_with_text(object, "detail", requirement->detail);
}

static json_t *with_requirements(json_t *object, const struct dxf_scope *scope)
{
    json_t *all = json_array(), *possible = json_array();
    for (size_t i = 0; i < scope->requirement_count; i++) {
        all = json_appended(all, requirement_json(&scope->requirements[i]));
        if (scope->requirements[i].possible)
            possible = json_appended(possible, json_text(scope->requirements[i].name));
    }
    return json_with(json_with(object, "possible", possible), "requirements", all);
}

static json_t *functions_json(struct report_json_cache *cache, const struct dxf_report *report)
{
    json_t *array = json_array();
    for (size_t i = 0; i < report->function_count; i++) {
        const struct dxf_scope *function = &report->functions[i];
        json_t *object = json_with(json_object(), "name", json_text(function->name));
        object = json_with(object, "display_name", json_text(function->display_name));
        object = json_with(object, "stage", json_text(function->type));
        object = json_with(object, "entry", json_boolean(function->is_entry));
        object = with_answers(object, cache, report, function);
        array = json_appended(array, with_requirements(object, function));
    }
    return array;
}

static json_t *subobjects_json(const struct dxf_report *report)
{
    json_t *array = json_array();
    for (size_t i = 0; i < report->subobject_count; i++) {
        const struct dxf_scope *subobject = &report->subobjects[i];
        json_t *object = json_with(json_object(), "name", json_text(subobject->name));
        object = json_with(object, "type", json_text(subobject->type));
        array = json_appended(array, with_requirements(object, subobject));
    }
    return array;
}

json_t *diagnostics_json(const struct dxf_report *report)
{
    json_t *array = json_array();
    for (size_t i = 0; i < report->diagnostic_count; i++) {
        const struct dxf_diagnostic *diagnostic = &report->diagnostics[i];
        json_t *object = json_with(json_object(), "id", json_string_nocheck(diagnostic->id));
        object = json_with(object, "severity",
                           json_string_nocheck(dxf_severity_name(diagnostic->severity)));
        object = json_with_text(object, "feature", diagnostic->feature);
        object = json_with_text(object, "rule", diagnostic->rule);
        object = json_with_text(object, "function", diagnostic->function);
        array = json_appended(array, json_with(object, "message", json_text(diagnostic->message)));
    }
    return array;
}

json_t *releases_json(uint64_t releases)
{
    json_t *names = json_array();
    for (; releases && dxf_release_at(dxf_lowest_bit(releases)); releases &= releases - 1)
        names = json_appended(names,
                              json_string_nocheck(dxf_release_at(dxf_lowest_bit(releases))->name));
    return names;
}

static json_t *known_version_json(uint32_t version)
{
    return version ? json_version(version) : json_null();
}

static json_t *with_versions(json_t *object, const struct dxf_report *report)
{
    bool is_spirv = report->format == DXF_FORMAT_SPIRV;
    object =
        json_with(object, "shader_model", known_version_json(is_spirv ? 0 : report->shader_model));
    if (is_spirv)
        object = json_with(object, "spirv_version", known_version_json(report->shader_model));
    object = json_with(object, "validator", known_version_json(report->validator));
    bool is_stamped = report->format == DXF_FORMAT_DXIL && !report->damaged;
    return json_with(object, "stamp", is_stamped ? json_version(report->stamp) : json_null());
}

json_t *report_json(struct report_json_cache *cache, const char *path,
                    const struct dxf_report *report, bool has_format)
{
    const char *format = has_format ? dxf_format_name(report->format) : NULL;
    const char *digest = report->digest == DXF_DIGEST_NONE ? NULL : dxf_digest_name(report->digest);
    json_t *object = json_with(json_record(), "path", json_text(path));
    object = json_with(object, "format", json_text(format));
    object = json_with(object, "stage", json_text(report->module->type));
    object = with_versions(object, report);
    object = json_with(object, "digest", json_text(digest));
    object = json_with(object, "damaged", json_boolean(report->damaged));
    object = json_with(object, "producer", json_text(report->producer));
    object = json_with(object, "releases", releases_json(report->releases));
    object = with_answers(object, cache, report, report->module);
    object = with_requirements(object, report->module);
    object = json_with(object, "functions", functions_json(cache, report));
    object = json_with(object, "subobjects", subobjects_json(report));
    return json_with(object, "diagnostics", diagnostics_json(report));
}
