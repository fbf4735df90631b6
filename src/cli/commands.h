/* The list of commands. */
#ifndef DXF_CLI_COMMANDS_H
#define DXF_CLI_COMMANDS_H

#include "cli/cli.h"

#define COMMAND(name) extern const struct command name;
#include "cli/commands.def"
#undef COMMAND

/* NULL past the last. */
const struct command *command_at(size_t index);

/* The command that `words` start with, which then lose its name. `words` must not be empty. If
 * there is none it says so, and gives NULL. */
const struct command *command_take(struct strings *words);

/* Whether `word` is the first of a command's two. */
bool command_is_in_family(const struct command *command, const char *word);

#endif
