/* Turning the numbers that DXC prints into names. */
#ifndef DXF_CLI_NUMBERS_H
#define DXF_CLI_NUMBERS_H

#include "cli/cli.h"

/* Explains each "declared=N, actual=M" in a validator's output, and returns how many there were. */
size_t explain_mismatches(struct text *out, const struct invocation *invocation,
                          const char *message);

/* Reads a decimal or 0x number as feature bits and as module flags. False if it is no number. */
bool explain_number(struct text *out, const struct invocation *invocation, const char *word);

#endif
