/* --depfile: the files that a run read, as a rule for Make or Ninja. */
#ifndef DXF_CLI_DEPFILE_H
#define DXF_CLI_DEPFILE_H

#include "cli/cli.h"

/* Call for each file that a command reads itself, such as a target or lock file. batch_run() and
 * single_open() add their own. It does nothing without --depfile. */
void depfile_add(const struct invocation *invocation, const char *path);

/* For main, after the command has run. */
enum exit_status depfile_write(const struct invocation *invocation);

#endif
