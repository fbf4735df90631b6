/* One feature, rule, diagnostic or release in full, as text or as a line of JSON. */
#ifndef DXF_CLI_ENTRIES_H
#define DXF_CLI_ENTRIES_H

#include "cli/cli.h"

void feature_entry(struct text *out, const struct invocation *invocation,
                   const struct dxf_feature_info *feature);
void rule_entry(struct text *out, const struct invocation *invocation,
                const struct dxf_rule_info *rule);
/* An entry for each thing that has this name. False if there is none. */
bool named_entries(struct text *out, const struct invocation *invocation, const char *name);

/* Adds "validator 1.5 to 1.7", "DXC 1.8.2403 to 1.8.2407", both, or "every DXC". */
void add_rule_range(struct text *out, const struct dxf_rule_info *rule);

#endif
