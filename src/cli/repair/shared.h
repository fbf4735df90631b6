/* What the commands that dump or rewrite one shader share. */
#ifndef DXF_CLI_REPAIR_SHARED_H
#define DXF_CLI_REPAIR_SHARED_H

#include "cli/output.h"
#include "cli/single.h"

enum exit_status with_single(const struct invocation *invocation,
                             enum exit_status (*work)(const struct single *single,
                                                      const struct invocation *invocation));

/* Reports a failed call of the library. What the shader is to blame for counts as a finding. */
enum exit_status refuse(const struct single *single, const struct dxf_error *error);

/* Whether -o names the file of the first operand. */
bool overwrites_input(const struct invocation *invocation);
enum exit_status write_output(const struct invocation *invocation, const void *data, size_t size);
/* These two go to standard error when standard output is taken by -o. The first frees its text. */
void print_remarks(const struct invocation *invocation, struct text *remarks);
void print_changes(const struct invocation *invocation, const char *path,
                   const char *const *changes, size_t count);

#endif
