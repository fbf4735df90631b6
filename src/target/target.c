#include "target/target.h"

#include "base/error.h"
#include "report/requirements.h"
#include "target/shortfall.h"

#include <dxflags/tables.h>

char *dxf_trim(char *text)
{
    text += strspn(text, " \t");
    size_t length = strlen(text);
    while (length && (text[length - 1] == ' ' || text[length - 1] == '\t'))
        length--;
    text[length] = '\0';
    return text;
}

char *dxf_take_term(char **terms)
{
    char *term = *terms;
    *terms = strpbrk(term, "+,");
    if (*terms)
        *(*terms)++ = '\0';
    return dxf_trim(term);
}

/* Leaves the name in `term` and returns the value, or NULL. */
static const char *cut_value(char *term)
{
    char *equals = strchr(term, '=');
    if (!equals)
        return NULL;
    *equals = '\0';
    dxf_trim(term);
    return dxf_trim(equals + 1);
}

static bool add_if_known(struct dxf_target *target, const char *name, const char *value,
                         bool in_waiver, struct dxf_error *error)
{
    return dxf_direct3d_add_term(&target->direct3d, name, value, in_waiver, error) ||
           dxf_vulkan_add_term(&target->vulkan, name, value, error);
}

/* SPIR-V's names are not a device's, but they lead to one. */
static bool refuse_requirement(const char *name, struct dxf_error *error)
{
    struct dxf_requirement requirement = {dxf_requirement_name(name), DXF_KIND_CAPABILITY};
    struct dxf_query query;
    if (requirement.name && strcmp(requirement.name, DXF_NAME_WAVE_SIZE) == 0)
        dxf_error_set(error, DXF_E_ARGUMENT,
                      "give a wave size as WaveLaneCountMin and WaveLaneCountMax");
    else if (requirement.name && dxf_vulkan_query(&requirement, 0, &query))
        dxf_error_set(error, DXF_E_ARGUMENT,
                      "%s is SPIR-V's name: give the Vulkan feature or extension, here %s",
                      requirement.name, query.text);
    return error->status != DXF_OK;
}

static void refuse_name(const char *name, bool in_waiver, struct dxf_error *error)
{
    struct dxf_suggestion suggestion = {.typed = name};
    dxf_direct3d_offer_names(&suggestion);
    dxf_vulkan_offer_names(&suggestion);
    const char *requirement = in_waiver ? dxf_suggest(name, DXF_NAMES_REQUIREMENTS) : NULL;
    if (requirement)
        dxf_suggestion_offer(&suggestion, requirement);
    if (*name)
        dxf_refuse_name(error, name,
                        "a level (fl12_0), a model (sm6.6), a version (vulkan1.3), or a feature, "
                        "field or extension that shaders depend on",
                        suggestion.best);
    else
        dxf_error_set(error, DXF_E_ARGUMENT, "a name is missing");
}

static bool add_term(struct dxf_target *target, char *term, struct dxf_error *error)
{
    const char *value = cut_value(term);
    if (!add_if_known(target, term, value, false, error) && !refuse_requirement(term, error))
        refuse_name(term, false, error);
    return error->status == DXF_OK;
}

bool dxf_target_add_terms(struct dxf_target *target, char *terms, struct dxf_error *error)
{
    while (terms) {
        if (!add_term(target, dxf_take_term(&terms), error))
            return false;
    }
    return true;
}

bool dxf_waiver_set_term(struct dxf_waiver_rule *waiver, char *term, struct dxf_error *error)
{
    const char *value = cut_value(term);
    waiver->requirement = value ? NULL : dxf_requirement_name(term);
    if (!add_if_known(&waiver->grant, term, value, true, error) && !waiver->requirement)
        refuse_name(term, true, error);
    dxf_vulkan_finish(&waiver->grant.vulkan);
    return error->status == DXF_OK && dxf_direct3d_finish(&waiver->grant.direct3d, error);
}

bool dxf_policy_push_target(dxf_policy *policy, struct dxf_target *target, const char *name,
                            struct dxf_error *error)
{
    if (target->vulkan.is_given && !target->vulkan.version)
        return DXF_FAIL(error, DXF_E_ARGUMENT, "no Vulkan version is given, such as vulkan1.3");
    dxf_vulkan_finish(&target->vulkan);
    target->name = dxf_text_copy(&policy->arena, name, strlen(name));
    if (!dxf_direct3d_finish(&target->direct3d, error))
        return false;
    dxf_target_word_shortfalls(&policy->arena, target);
    return !policy->arena.failed && DXF_PUSH(&policy->arena, policy->targets, *target);
}

char *dxf_policy_scratch(dxf_policy *policy, const void *text, size_t size)
{
    char *copy = DXF_NEW(&policy->arena, char, size + 1);
    return copy && size ? memcpy(copy, text, size) : copy;
}

enum dxf_status dxf_policy_add_target(dxf_policy *policy, const char *spec, struct dxf_error *error)
{
    struct dxf_error result = {DXF_OK};
    if (dxf_policy_has_arguments(policy, spec, &result)) {
        struct dxf_target target = {0};
        char *terms = dxf_policy_scratch(policy, spec, strlen(spec));
        if (terms && dxf_target_add_terms(&target, terms, &result))
            dxf_policy_push_target(policy, &target, spec, &result);
    }
    return dxf_policy_return(policy, &result, error);
}

static bool add_device(dxf_policy *policy, const char *name, const struct dxf_setting *settings,
                       size_t count, struct dxf_error *error)
{
    struct dxf_target target = {0};
    for (size_t i = 0; settings && i < count; i++) {
        if (settings[i].name && !dxf_direct3d_report(&target.direct3d, settings[i]))
            dxf_vulkan_report(&target.vulkan, settings[i]);
    }
    if ((target.direct3d.is_given || !target.vulkan.is_given) &&
        !dxf_direct3d_has_shader_model(&target.direct3d))
        return DXF_FAIL(error, DXF_E_ARGUMENT, "the device reports no HighestShaderModel");
    return dxf_policy_push_target(policy, &target, name, error);
}

enum dxf_status dxf_policy_add_device(dxf_policy *policy, const char *name,
                                      const struct dxf_setting *settings, size_t count,
                                      struct dxf_error *error)
{
    struct dxf_error result = {DXF_OK};
    if (dxf_policy_has_arguments(policy, name, &result))
        add_device(policy, name, settings, count, &result);
    return dxf_policy_return(policy, &result, error);
}

bool dxf_query_at(const struct dxf_requirement *requirement, size_t index, struct dxf_query *out)
{
    enum dxf_api api = requirement && out ? dxf_api_of(requirement->kind) : DXF_API_NONE;
    if (api == DXF_API_DIRECT3D)
        return dxf_direct3d_query(requirement, index, out);
    return api == DXF_API_VULKAN && dxf_vulkan_query(requirement, index, out);
}
