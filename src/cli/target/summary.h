/* `show --summary`: the minimum spec of a tree. */
#ifndef DXF_CLI_TARGET_SUMMARY_H
#define DXF_CLI_TARGET_SUMMARY_H

#include "cli/cli.h"

/* All zero is empty. */
struct summary {
    struct summary_row *rows;
    size_t row_count, shaders, damaged;
};

/* On any thread: adds one shader's requirements to `result`. */
void summary_visit(const struct dxf_report *report, const char *path, struct text *result);
/* Takes what one summary_visit() added. False when memory ran out. */
bool summary_commit(struct summary *summary, const char *bytes, size_t size);
/* Adds the table to `out`, or for FORMAT_JSON one object on one line. */
void summary_finish(const struct summary *summary, enum output_format format, struct text *out);
void summary_free(struct summary *summary);

#endif
