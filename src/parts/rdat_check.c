#include "base/map.h"
#include "parts/checks.h"
#include "parts/library.h"
#include "parts/subobjects.h"
#include "parts/words.h"
#include "rdat/compare.h"

#define MOST_DIFFERENCES 32

static void check_hit_group(struct dxf_findings *findings, const struct dxf_module *module,
                            const struct dxf_map *entries, struct dxf_rdat_row row)
{
    static const struct {
        enum dxf_rdat_field_id field;
        enum dxf_stage stage;
    } roles[] = {{DXF_RDAT_ANY_HIT, DXF_STAGE_ANY_HIT},
                 {DXF_RDAT_CLOSEST_HIT, DXF_STAGE_CLOSEST_HIT},
                 {DXF_RDAT_INTERSECTION, DXF_STAGE_INTERSECTION}};
    for (size_t i = 0; i < DXF_COUNT(roles); i++) {
        const char *name = dxf_rdat_value(row, roles[i].field).string;
        uint32_t entry = *name ? dxf_map_find(entries, name, strlen(name)) : DXF_NONE;
        if (entry != DXF_NONE && module->entries[entry].stage != roles[i].stage)
            dxf_diagnose(findings, DXF_DIAG_HIT_GROUP_STAGE, DXF_ABOUT(.function = name),
                         "hit group `%s` names `%s` as its %s shader, but its stage is %s",
                         dxf_rdat_value(row, DXF_RDAT_NAME).string, name,
                         dxf_stage_name(roles[i].stage),
                         dxf_stage_name(module->entries[entry].stage));
    }
}

/* A name that this library does not define is no fault: another in the state object may. */
static void check_hit_groups(struct dxf_findings *findings, const struct dxf_parts_source *source)
{
    const struct dxf_module *module = source->module;
    struct dxf_map entries = {0};
    for (uint32_t i = 0; source->stored->subobject_count && i < module->entry_count; i++) {
        const char *name = dxf_display_name(source->arena, module->entries[i].name);
        dxf_map_intern(source->arena, &entries, name, strlen(name), i);
    }
    for (uint32_t i = 0; i < source->stored->subobject_count; i++) {
        if (source->stored->subobjects[i].kind == DXF_SUBOBJECT_HIT_GROUP)
            check_hit_group(findings, module, &entries,
                            dxf_rdat_row(source->stored, DXF_PART_SUBOBJECTS, i));
    }
}

static bool report_skew(struct dxf_findings *findings, const struct dxf_parts_source *source)
{
    const struct dxf_rdat_section *functions = source->stored->parts[DXF_PART_FUNCTIONS];
    bool is_long = dxf_in_force(source, DXF_RULE_RDAT_FUNCTION_INFO2);
    uint32_t other_stride = is_long ? DXF_RDAT_SHORT_FUNCTION_STRIDE : DXF_RDAT_LONGEST_STRIDE;
    enum dxf_rule rule = DXF_RULE_NONE;
    const char *evidence = NULL;
    if (functions->count && functions->stride == other_stride) {
        rule = DXF_RULE_RDAT_FUNCTION_INFO2;
        evidence = dxf_text_format(source->arena, "function records of %u bytes", other_stride);
    } else if (source->stored->subobject_count && !dxf_in_force(source, DXF_RULE_RDAT_SUBOBJECTS)) {
        rule = DXF_RULE_RDAT_SUBOBJECTS;
        evidence = "subobjects";
    } else {
        return false;
    }
    uint32_t first = dxf_rule_at(rule)->first;
    dxf_diagnose(findings, DXF_DIAG_VALIDATOR_SKEW, DXF_ABOUT(.rule = dxf_rule_at(rule)->id),
                 "RDAT has the layout of a validator %s %u.%u (%s), but the module is stamped "
                 "%s: " DXF_SKEW_CAUSE,
                 dxf_in_force(source, rule) ? "before" : "from", DXF_MAJOR(first), DXF_MINOR(first),
                 evidence, dxf_stamp_text(source));
    return true;
}

static void report_differences(struct dxf_findings *findings, const struct dxf_parts_source *source,
                               struct dxf_bytes bytes)
{
    struct dxf_rdat computed;
    struct dxf_error error = {DXF_OK};
    if (!dxf_rdat_read(source->arena, bytes, &computed, &error)) {
        dxf_diagnose(findings, DXF_DIAG_RDAT_MISMATCH, DXF_IN_GENERAL,
                     "RDAT differs from the computed one: %s", error.message);
        return;
    }
    dxf_rdat_differences differences = dxf_rdat_compare(source->arena, source->stored, &computed);
    uint32_t count = 0;
    for (uint32_t i = 0; i < differences.count; i++) {
        const struct dxf_rdat_difference *difference = &differences.at[i];
        if (!difference->in_features && count++ < MOST_DIFFERENCES)
            dxf_diagnose(findings, DXF_DIAG_RDAT_MISMATCH,
                         DXF_ABOUT(.function = difference->function), "RDAT, %s", difference->text);
    }
    if (count > MOST_DIFFERENCES)
        dxf_diagnose(findings, DXF_DIAG_RDAT_MISMATCH, DXF_IN_GENERAL,
                     "RDAT differs in %u more places", count - MOST_DIFFERENCES);
}

static void note_refusals(struct dxf_findings *findings, const struct dxf_parts_source *source)
{
    /* No validator takes a module that has no validator version. */
    if (source->module->validator == DXF_UNVERSIONED)
        return;
    struct dxf_set variants = dxf_library_variants(source->module, source->stored);
    for (variants = dxf_set_intersection(variants, source->rules); !dxf_set_is_empty(variants);) {
        enum dxf_rule rule = dxf_set_take(&variants);
        if (dxf_rule_at(rule)->kind != DXF_RULE_RELEASE)
            continue;
        struct dxf_parts_source newer = *source;
        struct dxf_bytes bytes;
        dxf_set_flip(&newer.rules, rule);
        if (dxf_library_write(&newer, &bytes, NULL) &&
            !dxf_bytes_equal(bytes, source->stored->bytes))
            dxf_note_refusal(findings, "RDAT", rule);
    }
}

void dxf_check_rdat(struct dxf_findings *findings, const struct dxf_parts_source *source)
{
    const char *fault = dxf_subobjects_fault(source->arena, source->stored);
    if (fault) {
        dxf_diagnose(findings, DXF_DIAG_SUBOBJECT_INVALID, DXF_IN_GENERAL, "RDAT, %s", fault);
        return;
    }
    check_hit_groups(findings, source);
    if (report_skew(findings, source))
        return;
    struct dxf_bytes computed;
    struct dxf_error error;
    error.status = DXF_OK;
    if (!dxf_library_write(source, &computed, &error))
        dxf_diagnose(findings, DXF_DIAG_DAMAGED, DXF_IN_GENERAL, "RDAT cannot be computed: %s",
                     error.message);
    else if (dxf_bytes_equal(computed, source->stored->bytes))
        note_refusals(findings, source);
    else
        report_differences(findings, source, computed);
}
