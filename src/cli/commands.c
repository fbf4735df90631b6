#include "cli/commands.h"

#include "cli/names.h"
#include "cli/output.h"
#include "host/file.h"

#include <string.h>

static const struct command *const commands[] = {
#define COMMAND(name) &(name),
#include "cli/commands.def"
#undef COMMAND
};

const struct command *command_at(size_t index)
{
    return index < DXF_COUNT(commands) ? commands[index] : NULL;
}

bool command_is_in_family(const struct command *command, const char *word)
{
    size_t length = strlen(word);
    return strncmp(command->name, word, length) == 0 && command->name[length] == ' ';
}

/* How many of the words are the command's name. */
static size_t words_matched(const struct command *command, struct strings words)
{
    if (strcmp(command->name, words.at[0]) == 0)
        return 1;
    if (words.count > 1 && command_is_in_family(command, words.at[0]) &&
        strcmp(strchr(command->name, ' ') + 1, words.at[1]) == 0)
        return 2;
    return 0;
}

static void report_unknown(const char *word)
{
    struct text family = {0};
    struct nearest nearest = {.wanted = word};
    for (size_t i = 0; i < DXF_COUNT(commands); i++) {
        nearest_consider(&nearest, commands[i]->name);
        if (command_is_in_family(commands[i], word))
            text_printf(&family, "%s'%s'", family.size ? " or " : "", commands[i]->name);
    }

    struct host_status status;
    if (family.size)
        fail("did you mean %s?", family.data);
    else if (nearest.name)
        fail_unknown("command", word, nearest.name);
    else if (host_status(word, &status, &(struct dxf_error){0}))
        fail("a command must come first, as in 'dxflags check %s'", word);
    else
        fail("unknown command '%s'; see 'dxflags --help'", word);
    text_free(&family);
}

const struct command *command_take(struct strings *words)
{
    for (size_t i = 0; i < DXF_COUNT(commands); i++) {
        size_t matched = words_matched(commands[i], *words);
        if (matched) {
            *words = (struct strings){words->at + matched, words->count - matched};
            return commands[i];
        }
    }
    report_unknown(words->at[0]);
    return NULL;
}
