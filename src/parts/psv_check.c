/* PSV0 goes by content, as in the official validator: other producers order its tables otherwise.
 */
#include "parts/checks.h"
#include "parts/psv.h"
#include "parts/words.h"

/* Past this many, more differences tell nothing new. */
#define MOST_DIFFERENCES 16

struct psv {
    struct dxf_bytes info, resources, strings, indices, elements, dependences;
    uint32_t resource_count, resource_size, element_size;
};

struct comparer {
    struct dxf_findings *findings;
    const struct dxf_parts_source *source;
    struct psv declared, computed;
    unsigned differences;
};

static uint32_t element_count(const struct psv *psv)
{
    if (psv->info.size <= DXF_PSV_ELEMENT_COUNTS_OFFSET)
        return 0;
    const uint8_t *counts = psv->info.data + DXF_PSV_ELEMENT_COUNTS_OFFSET;
    return (uint32_t)counts[0] + counts[1] + counts[2];
}

/* The part must start with the info size of `version`. */
static bool read_psv(struct dxf_bytes bytes, unsigned version, struct psv *psv)
{
    struct dxf_cursor cursor = {.bytes = bytes};
    psv->info = dxf_cursor_take(&cursor, dxf_cursor_u32(&cursor));
    psv->resource_count = dxf_cursor_u32(&cursor);
    psv->resource_size = psv->resource_count ? dxf_cursor_u32(&cursor) : 0;
    psv->resources = dxf_cursor_take(&cursor, (uint64_t)psv->resource_count * psv->resource_size);
    if (version > 0) {
        psv->strings = dxf_cursor_take(&cursor, dxf_cursor_u32(&cursor));
        psv->indices = dxf_cursor_take(&cursor, (uint64_t)dxf_cursor_u32(&cursor) * 4);
    }
    if (cursor.overrun || !psv->info.data)
        return false;
    psv->element_size = element_count(psv) ? dxf_cursor_u32(&cursor) : 0;
    psv->elements = dxf_cursor_take(&cursor, (uint64_t)element_count(psv) * psv->element_size);
    psv->dependences = dxf_cursor_take(&cursor, dxf_cursor_left(&cursor));
    bool strings_end = !psv->strings.size || !psv->strings.data[psv->strings.size - 1];
    return !cursor.overrun && strings_end && psv->strings.size % 4 == 0;
}

static void differ(struct comparer *comparer, const char *subject, const char *field,
                   const char *declared, const char *computed)
{
    if (comparer->differences++ < MOST_DIFFERENCES)
        dxf_diagnose(comparer->findings, DXF_DIAG_PSV_MISMATCH, DXF_IN_GENERAL,
                     "PSV0, %s%s: declared %s, computed %s", subject, field, declared, computed);
}

static bool compare_number(struct comparer *comparer, const char *subject, const char *field,
                           uint32_t declared, uint32_t computed)
{
    struct dxf_arena *arena = comparer->source->arena;
    if (declared != computed)
        differ(comparer, subject, field, dxf_text_format(arena, "%u", declared),
               dxf_text_format(arena, "%u", computed));
    return declared == computed;
}

static const char *quoted_name(struct dxf_arena *arena, const struct psv *psv, uint32_t offset)
{
    return offset < psv->strings.size
               ? dxf_text_format(arena, "`%s`", (const char *)psv->strings.data + offset)
               : "a reference to nothing";
}

static void compare_name(struct comparer *comparer, const char *subject, const char *field,
                         uint32_t declared_offset, uint32_t computed_offset)
{
    struct dxf_arena *arena = comparer->source->arena;
    if (comparer->differences >= MOST_DIFFERENCES)
        return;
    const char *declared = quoted_name(arena, &comparer->declared, declared_offset);
    const char *computed = quoted_name(arena, &comparer->computed, computed_offset);
    if (strcmp(declared, computed) != 0)
        differ(comparer, subject, field, declared, computed);
}

static uint32_t load_field(const uint8_t *record, const struct dxf_psv_field *field)
{
    const uint8_t *at = record + field->offset;
    return field->size == 1 ? *at : field->size == 2 ? dxf_load16(at) : dxf_load32(at);
}

static void compare_info(struct comparer *comparer)
{
    struct dxf_bytes declared = comparer->declared.info;
    struct dxf_bytes computed = comparer->computed.info;
    uint32_t stage = comparer->source->module->stage;
    uint64_t unused_bytes = DXF_BIT(computed.size) - 1;
    const struct dxf_psv_field *field;
    for (size_t i = 0; (field = dxf_psv_info_field(i)) && field->offset < computed.size; i++) {
        if (field->stages && !dxf_stage_among(stage, field->stages))
            continue;
        uint32_t has = load_field(declared.data, field);
        uint32_t wanted = load_field(computed.data, field);
        if (field->offset == DXF_PSV_ENTRY_NAME_OFFSET)
            compare_name(comparer, "", field->name, has, wanted);
        else if (field->offset == DXF_PSV_STAGE_OFFSET && has != wanted && dxf_stage_name(has))
            differ(comparer, "", field->name, dxf_stage_name(has), dxf_stage_name(wanted));
        else
            compare_number(comparer, "", field->name, has, wanted);
        unused_bytes &= ~((DXF_BIT(field->size) - 1) << field->offset);
    }
    for (; unused_bytes; unused_bytes &= unused_bytes - 1) {
        unsigned at = dxf_lowest_bit(unused_bytes);
        if (declared.data[at])
            compare_number(
                comparer, "",
                dxf_text_format(comparer->source->arena, "unused byte %u of the runtime info", at),
                declared.data[at], 0);
    }
}

static void compare_resources(struct comparer *comparer)
{
    static const char *const fields[] = {"type",        "space",
                                         "lower bound", "upper bound",
                                         "kind",        "flags (1 is use by a 64-bit atomic)"};
    const struct psv *declared = &comparer->declared;
    const struct psv *computed = &comparer->computed;
    if (!compare_number(comparer, "", "number of resources", declared->resource_count,
                        computed->resource_count) ||
        !compare_number(comparer, "", "size of a resource record", declared->resource_size,
                        computed->resource_size))
        return;
    for (size_t at = 0; at < computed->resources.size; at += 4) {
        uint32_t has = dxf_load32(declared->resources.data + at);
        uint32_t wanted = dxf_load32(computed->resources.data + at);
        if (has == wanted || comparer->differences >= MOST_DIFFERENCES)
            continue;
        const struct dxf_module *module = comparer->source->module;
        uint32_t index = dxf_listed_resource(module, (uint32_t)(at / computed->resource_size));
        const char *subject =
            dxf_text_format(comparer->source->arena, "resource %s, ",
                            dxf_resource_label(comparer->source->arena, &module->resources[index]));
        compare_number(comparer, subject, fields[at % computed->resource_size / 4], has, wanted);
    }
}

static struct dxf_bytes indices_of(const struct psv *psv, const uint8_t *element, uint32_t rows)
{
    struct dxf_cursor cursor = {.bytes = psv->indices};
    dxf_cursor_take(&cursor, (uint64_t)dxf_load32(element + 4) * 4);
    return dxf_cursor_take(&cursor, (uint64_t)rows * 4);
}

static void compare_element(struct comparer *comparer, const struct dxf_element *element,
                            const char *subject, size_t offset)
{
    static const char *const fields[] = {
        "rows",           "start row",     "columns and their start",       "system value",
        "component type", "interpolation", "dynamic index mask and stream", "unused byte"};
    const uint8_t *declared = comparer->declared.elements.data + offset;
    const uint8_t *computed = comparer->computed.elements.data + offset;
    if (element->semantic == DXF_SEMANTIC_ARBITRARY)
        compare_name(comparer, subject, "name", dxf_load32(declared), dxf_load32(computed));
    if (!dxf_bytes_equal(indices_of(&comparer->declared, declared, computed[8]),
                         indices_of(&comparer->computed, computed, computed[8])))
        differ(comparer, subject, "semantic indices", "others", "those of the metadata");
    for (size_t i = 0; i < DXF_COUNT(fields); i++)
        compare_number(comparer, subject, fields[i], declared[8 + i], computed[8 + i]);
}

static void compare_elements(struct comparer *comparer)
{
    const struct dxf_entry *entry = comparer->source->module->entries;
    if (element_count(&comparer->declared) != element_count(&comparer->computed) ||
        !compare_number(comparer, "", "size of an element record", comparer->declared.element_size,
                        comparer->computed.element_size))
        return;
    size_t offset = 0;
    for (unsigned kind = 0; kind < DXF_SIGNATURE_COUNT; kind++) {
        struct dxf_signature signature = entry->signatures[kind];
        for (uint32_t i = 0; i < signature.count && offset < comparer->computed.elements.size;
             i++, offset += DXF_PSV_ELEMENT_SIZE) {
            const char *subject =
                dxf_text_format(comparer->source->arena, "%s `%.200s`, ",
                                dxf_signature_noun(entry, kind), signature.elements[i].name);
            compare_element(comparer, &signature.elements[i], subject, offset);
        }
    }
}

static void compare(struct dxf_findings *findings, const struct dxf_parts_source *source,
                    unsigned version, struct dxf_bytes declared, struct dxf_bytes computed)
{
    struct comparer comparer = {findings, source};
    if (source->arena->failed || !read_psv(computed, version, &comparer.computed))
        return;
    if (!read_psv(declared, version, &comparer.declared)) {
        dxf_diagnose(findings, DXF_DIAG_PART_INVALID, DXF_IN_GENERAL,
                     "the tables of PSV0 do not fit its %zu bytes", declared.size);
        return;
    }
    compare_info(&comparer);
    compare_resources(&comparer);
    compare_elements(&comparer);
    struct dxf_bytes has = comparer.declared.dependences;
    struct dxf_bytes wanted = comparer.computed.dependences;
    if (!comparer.differences && !dxf_bytes_equal(has, wanted))
        dxf_diagnose(findings, DXF_DIAG_PSV_MISMATCH, DXF_IN_GENERAL,
                     "PSV0, ViewID masks and dependency tables: the %zu bytes declared are not the "
                     "%zu computed",
                     has.size, wanted.size);
}

static unsigned version_under(struct dxf_set rules)
{
    return (unsigned)(dxf_set_has(rules, DXF_RULE_PSV_VERSION_1) +
                      dxf_set_has(rules, DXF_RULE_PSV_VERSION_2) +
                      dxf_set_has(rules, DXF_RULE_PSV_VERSION_3) +
                      (dxf_set_has(rules, DXF_RULE_PSV_VERSION_4) ||
                       dxf_set_has(rules, DXF_RULE_PSV_VERSION_4_EARLY)));
}

/* The newest version that the compiler must have known, by its name or by the DXIL that it wrote.
 */
static unsigned version_known_to_compiler(const struct dxf_module *module)
{
    uint64_t named = module->ident ? dxf_releases_named_in(module->ident) : 0;
    uint32_t validator =
        named ? dxf_release_at(dxf_lowest_bit(named))->validator : module->dxil_version;
    return version_under(dxf_rules_in_force(validator, DXF_RELEASE_MAIN));
}

/* An old compiler stamps the version of a newer validator library, but keeps its own layout.
 * Validators up to 1.8.2407 sign that, and the runtime takes it. */
static void report_version(struct dxf_findings *findings, const struct dxf_parts_source *source,
                           unsigned stored, unsigned wanted)
{
    const struct dxf_module *module = source->module;
    bool right_in_its_day = stored < wanted && version_known_to_compiler(module) <= stored;
    enum dxf_rule rule = DXF_RULE_PSV_VERSION_1 + DXF_MIN(stored, wanted);
    dxf_diagnose(findings, right_in_its_day ? DXF_DIAG_VALIDATOR_REFUSES : DXF_DIAG_VALIDATOR_SKEW,
                 DXF_ABOUT(.rule = dxf_rule_at(rule)->id),
                 "PSV0 has the layout of validator %s (runtime info of %u bytes), but the module "
                 "is stamped %s (%u bytes): " DXF_SKEW_CAUSE "%s",
                 dxf_psv_version(stored)->validators, dxf_psv_version(stored)->info_size,
                 dxf_stamp_text(source), dxf_psv_version(wanted)->info_size,
                 right_in_its_day ? ", which validators from release 1.8.2502 refuse" : "");
}

static void note_refusals(struct dxf_findings *findings, const struct dxf_parts_source *source,
                          unsigned version, struct dxf_bytes computed)
{
    const struct dxf_entry *entry = source->module->entries;
    if (entry->stage == DXF_STAGE_GEOMETRY &&
        dxf_in_force(source, DXF_RULE_PSV_GS_STREAM_OVERLAP)) {
        struct dxf_parts_source newer = *source;
        dxf_set_flip(&newer.rules, DXF_RULE_PSV_GS_STREAM_OVERLAP);
        if (!dxf_bytes_equal(computed, dxf_psv_write(&newer, version)))
            dxf_note_refusal(findings, "PSV0", DXF_RULE_PSV_GS_STREAM_OVERLAP);
    }
    for (unsigned kind = 0; kind < DXF_SIGNATURE_COUNT; kind++) {
        for (uint32_t i = 0; i < entry->signatures[kind].count; i++) {
            const struct dxf_element *element = &entry->signatures[kind].elements[i];
            if (element->index_count <= element->rows)
                continue;
            dxf_diagnose(
                findings, DXF_DIAG_VALIDATOR_REFUSES, DXF_IN_GENERAL,
                "%s `%s` has more semantic indices than rows, as older compilers wrote it; "
                "validators from release 1.8.2502 refuse its PSV0",
                dxf_signature_noun(entry, kind), element->name);
            return;
        }
    }
}

void dxf_check_psv(struct dxf_findings *findings, const struct dxf_parts_source *source,
                   struct dxf_bytes declared)
{
    unsigned wanted = version_under(source->rules);
    uint32_t info_size = dxf_cursor_u32(&(struct dxf_cursor){.bytes = declared});
    unsigned stored = 0;
    while (stored < DXF_PSV_VERSION_COUNT && dxf_psv_version(stored)->info_size != info_size)
        stored++;
    if (stored == DXF_PSV_VERSION_COUNT) {
        /* A validator newer than any known may have added to it. */
        if (source->module->validator <= DXF_NEWEST_VALIDATOR || info_size < DXF_PSV_LONGEST_INFO)
            dxf_diagnose(findings, DXF_DIAG_PART_INVALID, DXF_IN_GENERAL,
                         "PSV0 has a runtime info of %u bytes, which no validator version has",
                         info_size);
        return;
    }
    if (stored != wanted)
        report_version(findings, source, stored, wanted);

    struct dxf_bytes computed = dxf_psv_write(source, stored);
    if (dxf_bytes_equal(declared, computed))
        note_refusals(findings, source, stored, computed);
    else
        compare(findings, source, stored, declared, computed);
}
