/* The commands that list a table. */
#include "cli/commands.h"
#include "cli/entries.h"
#include "cli/output.h"
#include "cli/table.h"

static bool wants_entries(const struct invocation *invocation)
{
    return invocation->verbose || invocation->format == FORMAT_JSON;
}

static void add_bit(struct table *table, int bit)
{
    if (bit < 0)
        table_cell(table, STYLE_PLAIN, "-");
    else
        table_printf(table, STYLE_PLAIN, "%d", bit);
}

static void add_feature_table(struct text *out, bool color)
{
    struct table table = {.color = color};
    table_heading(&table, "bit\tmodule\tfeature\tmeaning");
    const struct dxf_feature_info *feature;
    for (size_t i = 0; (feature = dxf_feature_at(i)); i++) {
        add_bit(&table, feature->bit);
        add_bit(&table, feature->module_bit);
        table_cell(&table, STYLE_CYAN, feature->name);
        table_cell(&table, STYLE_PLAIN, feature->description);
        table_end_row(&table);
    }
    table_finish(&table, out);
}

static enum exit_status run_features(const struct invocation *invocation)
{
    struct text out = {0};
    if (wants_entries(invocation))
        for (size_t i = 0; dxf_feature_at(i); i++)
            feature_entry(&out, invocation, dxf_feature_at(i));
    else
        add_feature_table(&out, invocation->color);
    output_and_free(&out);
    return STATUS_CLEAN;
}

static void add_rule_list(struct text *out, bool color)
{
    const struct dxf_rule_info *rule;
    for (size_t i = 0; (rule = dxf_rule_at(i)); i++) {
        display_styled(out, color, STYLE_CYAN, rule->id);
        text_add_string(out, " (");
        add_rule_range(out, rule);
        text_add_string(out, ")\n");
        display_wrapped(out, 4, rule->summary);
    }
}

static enum exit_status run_rules(const struct invocation *invocation)
{
    struct text out = {0};
    if (wants_entries(invocation))
        for (size_t i = 0; dxf_rule_at(i); i++)
            rule_entry(&out, invocation, dxf_rule_at(i));
    else
        add_rule_list(&out, invocation->color);
    output_and_free(&out);
    return STATUS_CLEAN;
}

const struct command features_command = {
    .name = "features",
    .operands = "",
    .accepts = ACCEPTS_JSON | ACCEPTS_VERBOSE,
    .summary = "List the Direct3D features and their bits",
    .details = "List each feature with its bit in SFI0 and RDAT, and its bit in the module flags, "
               "which are numbered differently. -v adds what causes it and what to ask the device.",
    .examples = "dxflags features\n"
                "dxflags features --json",
    .run = run_features,
};

const struct command rules_command = {
    .name = "rules",
    .operands = "",
    .accepts = ACCEPTS_JSON | ACCEPTS_VERBOSE,
    .summary = "List where DXC versions differ from each other or from the truth",
    .details = "List each rule with the validator versions and DXC releases that it applies to. "
               "-v adds the way out.",
    .examples = "dxflags rules\n"
                "dxflags rules --json",
    .run = run_rules,
};
