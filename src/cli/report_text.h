/* What `show` prints for one shader. */
#ifndef DXF_CLI_REPORT_TEXT_H
#define DXF_CLI_REPORT_TEXT_H

#include "cli/batch.h"

void report_text(struct text *out, const struct invocation *invocation, const struct visit *visit);

#endif
