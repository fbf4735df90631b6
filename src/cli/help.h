/* Words that the help and the manual page share. */
#ifndef DXF_CLI_HELP_H
#define DXF_CLI_HELP_H

#include "cli/cli.h"

extern const char help_purpose[], help_paths[], help_exit_status[];

/* Adds "dxflags fix [OPTIONS] FILE -o OUT". */
void help_add_usage(struct text *out, const struct command *command);

/* Prints the overview on standard error. */
enum exit_status help_fail_no_command(void);

#endif
