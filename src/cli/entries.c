#include "cli/entries.h"

#include "cli/display.h"
#include "cli/names.h"
#include "cli/report_json.h"

#include <string.h>

#define LABEL_WIDTH 16

/* Takes each fact once, and gives it in the format that was asked for. */
struct entry {
    struct text *out;
    bool is_json;
    json_t *object;
};

static struct entry start_entry(struct text *out, const struct invocation *invocation,
                                const char *type, const char *key, const char *name)
{
    struct entry entry = {.out = out, .is_json = invocation->format == FORMAT_JSON};
    if (entry.is_json) {
        entry.object = json_with_text(json_with_text(json_record(), "type", type), key, name);
    } else {
        text_printf(out, "%s%s ", out->size ? "\n" : "", type);
        display_styled(out, invocation->color, STYLE_BOLD, name);
        text_add_string(out, "\n");
    }
    return entry;
}

static void add_words(struct entry *entry, const char *label, const char *words)
{
    if (entry->is_json || !words || !*words)
        return;
    text_printf(entry->out, "  %s", label);
    display_wrapped(entry->out, *label ? LABEL_WIDTH : 2, words);
}

/* Frees `words`. */
static void add_made_words(struct entry *entry, const char *label, struct text *words)
{
    add_words(entry, label, text_string(words));
    entry->out->failed |= words->failed;
    text_free(words);
}

static void add_value(struct entry *entry, const char *key, json_t *value)
{
    entry->object = json_with(entry->object, key, value);
}

static void add_fact(struct entry *entry, const char *key, const char *label, const char *words)
{
    add_words(entry, label, words);
    add_value(entry, key, json_text(words));
}

static void add_bit(struct entry *entry, const char *key, const char *label, int bit)
{
    struct text words = {0};
    if (bit >= 0)
        text_printf(&words, "%d (0x%llx)", bit, 1ULL << bit);
    add_made_words(entry, label, &words);
    add_value(entry, key, bit < 0 ? json_null() : json_integer(bit));
}

static void finish_entry(struct entry *entry)
{
    if (entry->is_json)
        json_add_line(entry->out, entry->object);
}

static void add_queries(struct entry *entry, const char *name, enum dxf_kind kind)
{
    struct dxf_requirement requirement = {.name = name, .kind = kind, .needed = 1};
    struct dxf_query query;
    json_t *queries = json_array();
    for (size_t i = 0; dxf_query_at(&requirement, i, &query); i++) {
        add_words(entry, i ? "or" : "query", query.text);
        queries = json_appended(queries, json_text(query.text));
    }
    add_value(entry, "queries", queries);
}

void feature_entry(struct text *out, const struct invocation *invocation,
                   const struct dxf_feature_info *feature)
{
    struct entry entry = start_entry(out, invocation, "feature", "name", feature->name);
    add_fact(&entry, "description", "", feature->description);
    add_fact(&entry, "trigger", "caused by", feature->trigger);
    struct text constant = {0};
    if (feature->header_name)
        text_printf(&constant, "D3D_SHADER_FEATURE_%s", feature->header_name);
    add_value(&entry, "constant", json_text(constant.data));
    add_made_words(&entry, "constant", &constant);
    add_bit(&entry, "bit", "feature bit", feature->bit);
    add_bit(&entry, "module_bit", "module flag", feature->module_bit);
    add_value(&entry, "requirement", json_boolean(feature->is_requirement));
    add_words(&entry, "device", feature->is_requirement ? NULL : "nothing to query");
    add_queries(&entry, feature->name, DXF_KIND_FEATURE);
    finish_entry(&entry);
}

static bool in_every_release(const struct dxf_rule_info *rule)
{
    for (size_t i = 0; dxf_release_at(i); i++)
        if (!(rule->releases & DXF_BIT(i)))
            return false;
    return true;
}

void add_rule_range(struct text *out, const struct dxf_rule_info *rule)
{
    bool at_every_validator = rule->first <= DXF_OLDEST_VALIDATOR && rule->last == 0;
    if (!at_every_validator) {
        text_printf(out, "validator %s", version_text(rule->first).text);
        if (rule->last == 0)
            text_add_string(out, " on");
        else if (rule->last != rule->first)
            text_printf(out, " to %s", version_text(rule->last).text);
    }
    if (!in_every_release(rule)) {
        text_add_string(out, at_every_validator ? "DXC " : " in DXC ");
        add_releases(out, rule->releases);
    } else if (at_every_validator) {
        text_add_string(out, "every DXC");
    }
}

void rule_entry(struct text *out, const struct invocation *invocation,
                const struct dxf_rule_info *rule)
{
    static const char *const kinds[] = {[DXF_RULE_GATE] = "gate",
                                        [DXF_RULE_FORMAT] = "format",
                                        [DXF_RULE_RELEASE] = "release",
                                        [DXF_RULE_MISS] = "miss"};
    struct entry entry = start_entry(out, invocation, "rule", "id", rule->id);
    add_fact(&entry, "summary", "", rule->summary);
    struct text range = {0};
    add_rule_range(&range, rule);
    add_made_words(&entry, "applies to", &range);
    add_value(&entry, "kind", json_text(kinds[rule->kind]));
    add_value(&entry, "first", json_version(rule->first));
    add_value(&entry, "last", rule->last ? json_version(rule->last) : json_null());
    add_value(&entry, "releases", releases_json(rule->releases));
    add_fact(&entry, "way_out", "way out", rule->way_out);
    finish_entry(&entry);
}

static void diagnostic_entry(struct text *out, const struct invocation *invocation,
                             const struct dxf_diagnostic_info *diagnostic)
{
    struct entry entry = start_entry(out, invocation, "diagnostic", "id", diagnostic->id);
    add_fact(&entry, "summary", "", diagnostic->summary);
    add_fact(&entry, "severity", "severity", dxf_severity_name(diagnostic->severity));
    finish_entry(&entry);
}

static void release_entry(struct text *out, const struct invocation *invocation,
                          const struct dxf_release_info *release)
{
    size_t index = 0;
    while (dxf_release_at(index) != release)
        index++;
    struct entry entry = start_entry(out, invocation, "release", "name", release->name);
    add_fact(&entry, "validator", "validator", version_text(release->validator).text);
    add_fact(&entry, "commit", "commit", release->commit);
    json_t *ids = json_array();
    const char *label = "own rules";
    const struct dxf_rule_info *rule;
    for (size_t i = 0; (rule = dxf_rule_at(i)); i++) {
        if (!(rule->releases & DXF_BIT(index)) || in_every_release(rule))
            continue;
        add_words(&entry, label, rule->id);
        ids = json_appended(ids, json_text(rule->id));
        label = " ";
    }
    add_value(&entry, "rules", ids);
    finish_entry(&entry);
}

/* A requirement that is no Direct3D feature. */
static void requirement_entry(struct text *out, const struct invocation *invocation,
                              const char *name)
{
    static const struct {
        const char *prefix, *description;
        enum dxf_kind kind;
    } kinds[] = {
        {"ShaderModel", "The shader model: the device's highest must be at least this",
         DXF_KIND_SHADER_MODEL},
        {"WaveSize", "The lane counts that [WaveSize] allows: the device must have one of them",
         DXF_KIND_WAVE_SIZE},
        {"Stages", "The stages that a library function cannot be linked into", DXF_KIND_STAGES},
        {"SPV_", "A SPIR-V extension", DXF_KIND_EXTENSION},
        {"", "A SPIR-V requirement", DXF_KIND_CAPABILITY},
    };
    size_t i = 0;
    while (strncmp(name, kinds[i].prefix, strlen(kinds[i].prefix)) != 0)
        i++;
    struct entry entry = start_entry(out, invocation, "requirement", "name", name);
    add_fact(&entry, "description", "", kinds[i].description);
    if (kind_is_yes_or_no(kinds[i].kind))
        add_queries(&entry, name, kinds[i].kind);
    finish_entry(&entry);
}

bool named_entries(struct text *out, const struct invocation *invocation, const char *name)
{
    const struct dxf_feature_info *feature = dxf_feature_find(name);
    const char *requirement = dxf_requirement_name(name);
    const struct dxf_rule_info *rule = dxf_rule_find(name);
    const struct dxf_diagnostic_info *diagnostic = dxf_diagnostic_find(name);
    const struct dxf_release_info *release = dxf_release_find(name);
    if (feature)
        feature_entry(out, invocation, feature);
    else if (requirement)
        requirement_entry(out, invocation, requirement);
    if (rule)
        rule_entry(out, invocation, rule);
    if (diagnostic)
        diagnostic_entry(out, invocation, diagnostic);
    if (release)
        release_entry(out, invocation, release);
    return feature || requirement || rule || diagnostic || release;
}
