/* Names and values as text. The tables themselves are in flags and src/report. */
#include "base/text.h"
#include "report/requirements.h"
#include "spirv/spirv.h"

#include <dxflags/tables.h>

const char *dxf_version(void)
{
    return DXF_VERSION_TEXT;
}

static const char *name_in(const char *const *names, size_t count, unsigned index)
{
    return index < count ? names[index] : NULL;
}

const char *dxf_format_name(enum dxf_format format)
{
    static const char *const names[] = {
        [DXF_FORMAT_DXIL] = "dxil",
        [DXF_FORMAT_DXBC] = "dxbc",
        [DXF_FORMAT_ROOT_SIGNATURE] = "root-signature",
        [DXF_FORMAT_SPIRV] = "spirv",
    };
    return name_in(names, DXF_COUNT(names), format);
}

const char *dxf_digest_name(enum dxf_digest digest)
{
    static const char *const names[] = {
        [DXF_DIGEST_NONE] = "none",
        [DXF_DIGEST_VALID] = "valid",
        [DXF_DIGEST_ZERO] = "zero",
        [DXF_DIGEST_BYPASS] = "bypass",
        [DXF_DIGEST_PREVIEW_BYPASS] = "preview-bypass",
        [DXF_DIGEST_STALE] = "stale",
    };
    return name_in(names, DXF_COUNT(names), digest);
}

const char *dxf_severity_name(enum dxf_severity severity)
{
    static const char *const names[] = {
        [DXF_NOTE] = "note", [DXF_WARNING] = "warning", [DXF_ERROR] = "error"};
    return name_in(names, DXF_COUNT(names), severity);
}

static const char *const valued_requirements[] = {DXF_NAME_SHADER_MODEL, DXF_NAME_WAVE_SIZE,
                                                  DXF_NAME_STAGES};

const char *dxf_requirement_name(const char *name)
{
    if (!name)
        return NULL;
    const struct dxf_feature_info *feature = dxf_feature_find(name);
    if (feature)
        return feature->name;
    for (size_t i = 0; i < DXF_COUNT(valued_requirements); i++) {
        if (dxf_name_equal(name, valued_requirements[i]))
            return valued_requirements[i];
    }
    return dxf_spirv_requirement_name(name);
}

const char *dxf_suggest(const char *name, unsigned among)
{
    if (!name)
        return NULL;
    struct dxf_suggestion suggestion = {.typed = name};
    if (among & DXF_NAMES_REQUIREMENTS) {
        for (size_t i = 0; dxf_feature_at(i); i++)
            dxf_suggestion_offer(&suggestion, dxf_feature_at(i)->name);
        for (size_t i = 0; i < DXF_COUNT(valued_requirements); i++)
            dxf_suggestion_offer(&suggestion, valued_requirements[i]);
        dxf_spirv_offer_names(&suggestion);
    }
    for (size_t i = 0; among & DXF_NAMES_RULES && dxf_rule_at(i); i++)
        dxf_suggestion_offer(&suggestion, dxf_rule_at(i)->id);
    for (size_t i = 0; among & DXF_NAMES_DIAGNOSTICS && dxf_diagnostic_at(i); i++)
        dxf_suggestion_offer(&suggestion, dxf_diagnostic_at(i)->id);
    for (size_t i = 0; among & DXF_NAMES_RELEASES && dxf_release_at(i); i++)
        dxf_suggestion_offer(&suggestion, dxf_release_at(i)->name);
    return suggestion.best;
}
