#include "cli/names.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

/* A slip of the hand spoils at most two neighbouring letters. */
#define SLIP_LENGTH 2

struct version_text version_text(uint32_t version)
{
    struct version_text result;
    snprintf(result.text, sizeof result.text, "%u.%u", DXF_MAJOR(version), DXF_MINOR(version));
    return result;
}

uint32_t validator_find(const char *name)
{
    for (uint32_t version = DXF_OLDEST_VALIDATOR; version <= DXF_NEWEST_VALIDATOR; version++)
        if (strcmp(name, version_text(version).text) == 0)
            return version;
    return 0;
}

static const struct {
    const char *name;
    bool is_yes_or_no;
} kinds[] = {
    [DXF_KIND_FEATURE] = {"feature", true},
    [DXF_KIND_SHADER_MODEL] = {"shader-model", false},
    [DXF_KIND_WAVE_SIZE] = {"wave-size", false},
    [DXF_KIND_STAGES] = {"stages", false},
    [DXF_KIND_CAPABILITY] = {"capability", true},
    [DXF_KIND_EXTENSION] = {"extension", true},
    [DXF_KIND_SPIRV_VERSION] = {"spirv-version", false},
    [DXF_KIND_DEVICE_FEATURE] = {"device-feature", true},
    [DXF_KIND_VARIABLE] = {"variable", true},
};

const char *kind_name(enum dxf_kind kind)
{
    return kinds[kind].name;
}

bool kind_is_yes_or_no(enum dxf_kind kind)
{
    return kinds[kind].is_yes_or_no;
}

bool can_be_declared(const struct dxf_requirement *requirement)
{
    if (requirement->declared || requirement->kind != DXF_KIND_FEATURE)
        return requirement->kind != DXF_KIND_DEVICE_FEATURE;
    const struct dxf_feature_info *feature = dxf_feature_find(requirement->name);
    return feature && (feature->bit >= 0 || feature->module_bit >= 0);
}

const char *scope_noun(const struct dxf_scope *scope)
{
    if (scope->kind == DXF_SCOPE_FUNCTION)
        return scope->is_entry ? "entry" : "function";
    return scope->kind == DXF_SCOPE_MODULE ? "module" : "subobject";
}

const struct dxf_requirement *requirement_find(const struct dxf_scope *scope, const char *name)
{
    for (size_t i = 0; i < scope->requirement_count; i++) {
        const struct dxf_requirement *requirement = &scope->requirements[i];
        if (requirement->kind != DXF_KIND_VARIABLE && strcmp(requirement->name, name) == 0)
            return requirement;
    }
    return NULL;
}

static bool holds_release(uint64_t releases, size_t index)
{
    return dxf_release_at(index) && releases & DXF_BIT(index);
}

void add_releases(struct text *out, uint64_t releases)
{
    const char *separator = "";
    for (size_t i = 0; dxf_release_at(i); i++) {
        if (!holds_release(releases, i))
            continue;
        if (i == 0 || !holds_release(releases, i - 1))
            text_printf(out, "%s%s", separator, dxf_release_at(i)->name);
        else if (!holds_release(releases, i + 1))
            text_printf(out, " to %s", dxf_release_at(i)->name);
        separator = ", ";
    }
}

static bool same_letter(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

static size_t common_prefix_length(const char *a, const char *b)
{
    size_t length = 0;
    while (a[length] && same_letter(a[length], b[length]))
        length++;
    return length;
}

bool starts_with_any_case(const char *string, const char *prefix)
{
    return prefix[common_prefix_length(prefix, string)] == '\0';
}

void nearest_consider(struct nearest *nearest, const char *name)
{
    size_t prefix = common_prefix_length(nearest->wanted, name);
    const char *typed = nearest->wanted + prefix, *known = name + prefix;
    size_t typed_length = strlen(typed), known_length = strlen(known);
    while (typed_length && known_length &&
           same_letter(typed[typed_length - 1], known[known_length - 1])) {
        typed_length--;
        known_length--;
    }
    size_t difference = DXF_MAX(typed_length, known_length);
    bool is_slip = difference <= SLIP_LENGTH && 2 * difference <= strlen(name);
    bool is_start = prefix > 0 && !*typed;
    if ((is_slip || is_start) && (!nearest->name || difference < nearest->difference)) {
        nearest->name = name;
        nearest->difference = difference;
    }
}
