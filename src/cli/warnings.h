/* The warnings of a `check`: in full while they are few, and otherwise grouped by id and rule. */
#ifndef DXF_CLI_WARNINGS_H
#define DXF_CLI_WARNINGS_H

#include "cli/cli.h"

/* All zero but for `color` is empty. */
struct warnings {
    bool color;
    size_t count, shader_count;
    struct text in_full;
    struct warning_group *groups;
    size_t group_count;
};

/* On any thread: adds a report's warnings to `result`. */
void warnings_visit(const struct dxf_report *report, const char *path, struct text *result);
/* Takes what one warnings_visit() added. False when memory ran out. */
bool warnings_commit(struct warnings *warnings, const char *bytes, size_t size);
void warnings_finish(struct warnings *warnings, struct text *out);
void warnings_free(struct warnings *warnings);

#endif
