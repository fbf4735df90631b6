/* Tab completion. Each shell's script hands the words typed so far back to `dxflags completion`,
 * so the scripts know no command, option or name, and never go out of date. */
#include "cli/commands.h"
#include "cli/names.h"
#include "cli/options.h"
#include "cli/output.h"

#include <string.h>

static const struct {
    const char *shell, *script;
} scripts[] = {
    {"bash", "_dxflags() {\n"
             "    mapfile -t COMPREPLY < <(dxflags completion words -- "
             "\"${COMP_WORDS[@]:1:COMP_CWORD}\")\n"
             "}\n"
             "complete -o default -F _dxflags dxflags\n"},
    {"zsh",
     "#compdef dxflags\n"
     "_dxflags() {\n"
     "    local -a found=(${(f)\"$(dxflags completion words -- "
     "\"${(@)words[2,CURRENT]}\")\"})\n"
     "    if (( $#found )); then compadd -U -a found; else _files; fi\n"
     "}\n"
     "if [[ $funcstack[1] == _dxflags ]]; then _dxflags; else compdef _dxflags dxflags; fi\n"},
    {"fish", "function __dxflags_words\n"
             "    set -l typed (commandline -opc)\n"
             "    set -l current (commandline -ct)\n"
             "    dxflags completion words -- $typed[2..-1] \"$current\" | string match '*'\n"
             "end\n"
             "complete -c dxflags -f -n '__dxflags_words >/dev/null' -a '(__dxflags_words)'\n"},
};

struct offers {
    const char *prefix;
    struct text lines;
};

/* Offers the first word of `words`, unless it was the last one offered. */
static void offer(struct offers *offers, const char *lead, const char *words)
{
    struct text *lines = &offers->lines;
    size_t start = lines->size;
    text_printf(lines, "%s%.*s\n", lead, (int)strcspn(words, " |"), words);
    const char *line = text_string(lines) + start;
    size_t length = lines->size - start;
    bool repeats = start >= length && memcmp(line - length, line, length) == 0;
    if (repeats || !starts_with_any_case(line, offers->prefix))
        text_truncate(lines, start);
}

static void offer_choices(struct offers *offers, const char *choices)
{
    for (const char *at = choices; at; at = strchr(at, '|') ? strchr(at, '|') + 1 : NULL)
        offer(offers, "", at);
}

static void offer_names(struct offers *offers, unsigned among)
{
    for (size_t i = 0; among & DXF_NAMES_REQUIREMENTS && dxf_feature_at(i); i++)
        offer(offers, "", dxf_feature_at(i)->name);
    for (size_t i = 0; among & DXF_NAMES_RULES && dxf_rule_at(i); i++)
        offer(offers, "", dxf_rule_at(i)->id);
    for (size_t i = 0; among & DXF_NAMES_DIAGNOSTICS && dxf_diagnostic_at(i); i++)
        offer(offers, "", dxf_diagnostic_at(i)->id);
    for (size_t i = 0; among & DXF_NAMES_RELEASES && dxf_release_at(i); i++)
        offer(offers, "", dxf_release_at(i)->name);
}

static void offer_values(struct offers *offers, const struct option_info *option)
{
    if (option->value == VALUE_CHOICE)
        offer_choices(offers, option->placeholder);
    if (option->value == VALUE_RELEASE)
        offer_names(offers, DXF_NAMES_RELEASES);
    if (option->value == VALUE_FINDING)
        offer_names(offers, DXF_NAMES_REQUIREMENTS | DXF_NAMES_RULES | DXF_NAMES_DIAGNOSTICS);
    if (option->value == VALUE_VALIDATOR)
        for (uint32_t version = DXF_OLDEST_VALIDATOR; version <= DXF_NEWEST_VALIDATOR; version++)
            offer(offers, "", version_text(version).text);
}

/* What the words before the cursor amount to. */
struct typed {
    struct text name; /* of the command, so far; each word ends in a space */
    const struct command *command;
    const struct option_info *awaiting_value;
    size_t operand_count;
};

static const struct option_info *option_taking_value(const char *word)
{
    const struct option_info *option;
    for (size_t i = 0; (option = option_at(i)); i++) {
        bool is_long = word[1] == '-' && strcmp(word + 2, option->name) == 0;
        bool is_short = option->letter && word[1] == option->letter && !word[2];
        if (is_long || is_short)
            return option->value == VALUE_NONE ? NULL : option;
    }
    return NULL;
}

static void read_word(struct typed *typed, const char *word)
{
    if (typed->awaiting_value) {
        /* Bash makes three words of --option=value. */
        if (strcmp(word, "=") != 0)
            typed->awaiting_value = NULL;
    } else if (word[0] == '-') {
        typed->awaiting_value = option_taking_value(word);
    } else if (typed->command) {
        typed->operand_count++;
    } else {
        text_add_string(&typed->name, word);
        for (size_t i = 0; command_at(i); i++)
            if (strcmp(command_at(i)->name, text_string(&typed->name)) == 0)
                typed->command = command_at(i);
        text_add_string(&typed->name, " ");
    }
}

static void offer_commands(struct offers *offers, const char *start)
{
    for (size_t i = 0; command_at(i); i++)
        if (starts_with_any_case(command_at(i)->name, start))
            offer(offers, "", command_at(i)->name + strlen(start));
}

/* Offering nothing leaves the shell to complete a path. */
static void offer_next(struct offers *offers, const struct typed *typed)
{
    const struct command *command = typed->command;
    const struct command *first_operand_of = typed->operand_count == 0 ? command : NULL;
    if (typed->awaiting_value) {
        offer_values(offers, typed->awaiting_value);
    } else if (offers->prefix[0] == '-') {
        for (size_t i = 0; option_at(i); i++)
            if (!command || option_applies(option_at(i), command))
                offer(offers, "--", option_at(i)->name);
    } else if (!command) {
        offer_commands(offers, text_string(&typed->name));
    } else if (first_operand_of == &help_command) {
        offer_commands(offers, "");
    } else if (first_operand_of == &why_command) {
        offer_names(offers, DXF_NAMES_REQUIREMENTS);
    } else if (first_operand_of == &completion_command) {
        offer_choices(offers, command->operands);
    } else if (command == &explain_command) {
        offer_names(offers, ~0U);
    }
}

static void complete(const char *const *words, size_t count)
{
    struct typed typed = {0};
    for (size_t i = 0; i + 1 < count; i++)
        read_word(&typed, words[i]);
    struct offers offers = {.prefix = words[count - 1]};
    offer_next(&offers, &typed);
    output_and_free(&offers.lines);
    text_free(&typed.name);
}

static enum exit_status run_completion(const struct invocation *invocation)
{
    struct strings operands = invocation->operands;
    if (operands.count > 1 && strcmp(operands.at[0], "words") == 0) {
        complete(operands.at + 1, operands.count - 1);
        return STATUS_CLEAN;
    }
    for (size_t i = 0; operands.count == 1 && i < DXF_COUNT(scripts); i++) {
        if (strcmp(operands.at[0], scripts[i].shell) == 0) {
            output_bytes(scripts[i].script, strlen(scripts[i].script));
            return STATUS_CLEAN;
        }
    }
    return fail("completion takes one of %s", completion_command.operands);
}

const struct command completion_command = {
    .name = "completion",
    .operands = "bash|zsh|fish",
    .fewest_operands = 1,
    .most_operands = SIZE_MAX,
    .summary = "Write a shell's completion script",
    .details = "Write a script with which the shell completes commands, options and names.",
    .examples = "source <(dxflags completion bash)\n"
                "dxflags completion fish > ~/.config/fish/completions/dxflags.fish",
    .run = run_completion,
};
