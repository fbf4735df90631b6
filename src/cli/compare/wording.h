/* The words of a diff, which its formats share. Nothing is escaped. */
#ifndef DXF_CLI_COMPARE_WORDING_H
#define DXF_CLI_COMPARE_WORDING_H

#include "cli/compare/sheet.h"

static inline bool diff_fails(const struct dxf_differences *report)
{
    return report->gaining_count || report->damaged_count;
}

/* "Compared 9 shaders: 2 changed, 1 added. 2 gain a requirement." */
void word_totals(struct text *out, const struct dxf_differences *report);

/* "TiledResources", "ShaderModel 6.6 in a function" */
void word_group_subject(struct text *out, const struct dxf_change_group *group);
/* "code", "rule lod-clamp-not-tiled, 1.7 to 1.8" */
void word_group_cause(struct text *out, const struct dxf_change_group *group);

/* A module's gain is worse than a function's, and a loss is good. */
enum tone change_tone(const struct dxf_change *change);
/* Whether the code uses what it could have declared and does not. */
bool is_left_undeclared(const struct dxf_change *change);

/* "changed", "added", "removed" or "damaged" */
const char *shader_state(const struct dxf_shader_change *shader);
/* The new path, unless it was removed. */
const char *shader_path(const struct dxf_shader_change *shader);
const char *scope_word(enum dxf_scope_kind kind);

/* Calls `line` for each thing to say of a shader, the worst first, with `text` holding it. Past
 * `most` lines about functions, one more says how many are left out, and ends in `hint`. */
struct shader_lines {
    struct text text;
    size_t most, wanted;
    const char *hint;
    void (*line)(void *user, enum tone tone, const struct text *text);
    void *user;
};
void word_shader(struct shader_lines *lines, const struct dxf_shader_change *shader);

#endif
