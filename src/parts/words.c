#include "parts/words.h"

const char *dxf_stamp_text(const struct dxf_parts_source *source)
{
    uint32_t stamp = source->module->validator == DXF_UNVERSIONED ? 0 : source->module->validator;
    return dxf_text_format(source->arena, "%u.%u", DXF_MAJOR(stamp), DXF_MINOR(stamp));
}

const char *dxf_resource_label(struct dxf_arena *arena, const struct dxf_resource *resource)
{
    static const char letters[DXF_CLASS_COUNT] = {'t', 'u', 'b', 's'};
    if (*resource->name)
        return dxf_text_format(arena, "`%s`", resource->name);
    return dxf_text_format(arena, "%c%u of space %u", letters[resource->resource_class],
                           resource->lower_bound, resource->space);
}

const char *dxf_signature_noun(const struct dxf_entry *entry, enum dxf_signature_kind kind)
{
    if (kind != DXF_SIGNATURE_PATCH_OR_PRIMITIVE)
        return kind == DXF_SIGNATURE_INPUT ? "input" : "output";
    return entry->stage == DXF_STAGE_MESH ? "primitive output" : "patch constant";
}

void dxf_note_refusal(struct dxf_findings *findings, const char *part, enum dxf_rule rule)
{
    const struct dxf_rule_info *info = dxf_rule_at(rule);
    enum dxf_release last = dxf_newest_release(info->releases);
    dxf_diagnose(findings, DXF_DIAG_VALIDATOR_REFUSES, DXF_ABOUT(.rule = info->id),
                 "%s is as DXC wrote it up to release %s; the validator of release %s and later "
                 "refuses it (rule %s)",
                 part, dxf_release_at(last)->name, dxf_release_at(last + 1)->name, info->id);
}
