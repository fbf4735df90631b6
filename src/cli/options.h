/* The options. One table feeds the parser, the help, the completions and the manual page. */
#ifndef DXF_CLI_OPTIONS_H
#define DXF_CLI_OPTIONS_H

#include "cli/cli.h"

/* The command line, with what only main looks at. */
struct arguments {
    struct invocation invocation; /* its operands start with the command's name */
    uint64_t given;               /* bit i: option_at(i) */
    bool help, version, json;
    enum color_choice {
        COLOR_AUTO,
        COLOR_ALWAYS,
        COLOR_NEVER
    } color;
};

enum option_value {
    VALUE_NONE,
    VALUE_PATH,
    VALUE_WORD,
    VALUE_COUNT,
    VALUE_CHOICE, /* one of the words in `placeholder` */
    VALUE_VALIDATOR,
    VALUE_RELEASE,
    VALUE_FINDING /* a diagnostic, rule or feature */
};

struct option_info {
    const char *name;
    char letter;
    unsigned group; /* an ACCEPTS_ bit, or 0 for every command */
    enum option_value value;
    bool repeats;    /* then `offset` is that of a struct strings */
    uint16_t offset; /* in struct arguments */
    const char *placeholder, *help;
};

const struct option_info *option_at(size_t index);
bool option_applies(const struct option_info *option, const struct command *command);
/* The option's placeholder for one command. */
const char *option_placeholder(const struct option_info *option, const struct command *command);

/* Any failure has been reported. Free the arguments either way. */
enum exit_status arguments_parse(struct arguments *arguments, int argc, char **argv);
/* Refuses options that the command does not take. */
enum exit_status arguments_check(const struct arguments *arguments, const struct command *command);
void arguments_free(struct arguments *arguments);

#endif
