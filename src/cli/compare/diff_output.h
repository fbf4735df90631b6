/* A diff in each format, on standard output. output_finish() reports any failure. */
#ifndef DXF_CLI_COMPARE_DIFF_OUTPUT_H
#define DXF_CLI_COMPARE_DIFF_OUTPUT_H

#include "cli/compare/wording.h"

void diff_output_text(const struct invocation *invocation, const struct dxf_differences *report);
void diff_output_json(const struct dxf_differences *report);
/* Markdown or HTML. */
void diff_output_document(const struct invocation *invocation,
                          const struct dxf_differences *report);

#endif
