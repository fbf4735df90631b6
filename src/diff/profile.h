/* What one shader requires, with all that a diff needs to tell why that changed. It is kept as the
 * text that a lock file holds, and parsed only when two texts differ. */
#ifndef DXF_DIFF_PROFILE_H
#define DXF_DIFF_PROFILE_H

#include "diff/words.h"
#include "report/findings.h"

#include <dxflags/diff.h>

/* A rule that bears on a requirement. */
struct dxf_row_rule {
    const char *id;
    bool raises; /* in force, it makes the requirement ask for more, not less */
    bool in_force;
    uint32_t stages; /* those that it bars or frees; 0 in a row that is not about stages */
};

/* Whether the rule can be what moved any of these demands. */
static inline bool dxf_rule_moves(const struct dxf_row_rule *rule, uint64_t demands)
{
    return rule->stages ? demands & rule->stages : demands;
}

/* Where a format has no validator, `expected` is what a right declaration would be. */
struct dxf_row {
    enum dxf_kind kind;
    const char *name;
    const char *label; /* or NULL */
    uint32_t declared, expected, needed;
    DXF_VECTOR(struct dxf_row_rule) rules;
};

struct dxf_profile_scope {
    enum dxf_scope_kind kind;
    const char *name, *display_name;
    const char *type; /* "" if it has none */
    DXF_VECTOR(struct dxf_row) rows;
};

/* The rules that a shader was judged by. Those that follow from the version alone are not listed,
 * so that a later release, which knows more of them, can still tell. */
struct dxf_rule_context {
    uint32_t validator; /* 0 where there is none */
    DXF_VECTOR(const char *) release_rules;
};

struct dxf_parsed_profile {
    enum dxf_format format;
    struct dxf_rule_context context;
    DXF_VECTOR(struct dxf_profile_scope) scopes; /* the module, then the rest in order */
};

/* Everything is in the findings' arena. */
struct dxf_profile dxf_profile_of(const struct dxf_findings *findings, enum dxf_basis basis);

bool dxf_rule_is_in_force(const struct dxf_rule_context *context, const char *id);

/* These order scopes and rows. Equal ones are the same thing on two sides of a diff. */
int dxf_scope_order(const struct dxf_profile_scope *a, const struct dxf_profile_scope *b);
int dxf_row_order(const struct dxf_row *a, const struct dxf_row *b);
void dxf_profile_sort(struct dxf_arena *arena, struct dxf_parsed_profile *profile);

/* The text: "dxil pixel\n", a validator line if there is a validator, and then the rows. */
const char *dxf_profile_write(struct dxf_arena *arena, const struct dxf_parsed_profile *profile);
#define DXF_INDENT "  "
#define DXF_VALIDATOR_WORD "validator"

/* Reads from the rest of the current line, and stops on a line that starts with a word that is
 * not part of a profile, or at the end. A DXIL shader with no validator line gets `usual`. */
bool dxf_profile_read(struct dxf_words *words, const struct dxf_rule_context *usual,
                      struct dxf_parsed_profile *out);
/* Reads the rest of a validator line. */
bool dxf_rule_context_read(struct dxf_words *words, struct dxf_rule_context *out);

/* Reads a whole text that dxf_profile_write() made. */
bool dxf_profile_parse(struct dxf_arena *arena, const char *text, struct dxf_parsed_profile *out,
                       struct dxf_error *error);

#endif
