/* The manual page, in roff. */
#include "cli/commands.h"
#include "cli/help.h"
#include "cli/options.h"
#include "cli/output.h"

static void add_roff(struct text *out, const char *words)
{
    for (const char *at = words; *at; at++) {
        bool starts_line = out->size > 0 && out->data[out->size - 1] == '\n';
        if (*at == '-')
            text_add_string(out, "\\-");
        else if (*at == '\\')
            text_add_string(out, "\\e");
        else if (*at == '\'')
            text_add_string(out, "\\(aq");
        else if (*at == '.' && starts_line)
            text_add_string(out, "\\&.");
        else if (*at == '\n' && starts_line)
            text_add_string(out, ".PP\n");
        else
            text_add(out, at, 1);
    }
}

/* Adds a request, and words that end their line. */
static void add_block(struct text *out, const char *request, const char *words)
{
    text_add_string(out, request);
    add_roff(out, words);
    if (!out->failed && out->data[out->size - 1] != '\n')
        text_add_string(out, "\n");
}

static void add_option_name(struct text *out, const struct option_info *option)
{
    text_add_string(out, "\\fB\\-\\-");
    add_roff(out, option->name);
    text_add_string(out, "\\fR");
}

static void add_command(struct text *out, const struct command *command)
{
    struct text usage = {0};
    help_add_usage(&usage, command);
    add_block(out, ".SS ", text_string(&usage));
    out->failed |= usage.failed;
    text_free(&usage);
    add_block(out, "", command->details);

    const char *separator = ".PP\nOptions: ";
    for (size_t i = 0; option_at(i); i++) {
        if (!(option_at(i)->group & command->accepts))
            continue;
        text_add_string(out, separator);
        add_option_name(out, option_at(i));
        separator = ",\n";
    }
    text_add_string(out, command->accepts ? ".\n" : "");
    add_block(out, ".PP\n.RS\n.EX\n", command->examples);
    text_add_string(out, ".EE\n.RE\n");
}

static void add_option(struct text *out, const struct option_info *option)
{
    text_add_string(out, ".TP\n");
    if (option->letter)
        text_printf(out, "\\fB\\-%c\\fR, ", option->letter);
    add_option_name(out, option);
    if (option->placeholder)
        text_printf(out, " \\fI%s\\fR", option->placeholder);
    add_block(out, option->repeats ? " (may be repeated)\n" : "\n", option->help);
}

static enum exit_status run_manual(const struct invocation *invocation)
{
    (void)invocation;
    struct text out = {0};
    text_printf(&out, ".TH DXFLAGS 1 \"\" \"dxflags %s\" \"User Commands\"\n.nh\n.ad l\n",
                dxf_version());
    add_block(&out, ".SH NAME\ndxflags \\- ", help_purpose);
    text_add_string(&out,
                    ".SH SYNOPSIS\n.B dxflags\n.I COMMAND\n.RI [ OPTIONS \"] [\" OPERANDS ]\n");
    add_block(&out, ".SH DESCRIPTION\n", help_paths);
    text_add_string(&out, ".SH COMMANDS\n");
    for (size_t i = 0; command_at(i); i++)
        add_command(&out, command_at(i));
    text_add_string(&out, ".SH OPTIONS\n");
    for (size_t i = 0; option_at(i); i++)
        add_option(&out, option_at(i));
    add_block(&out, ".SH EXIT STATUS\n", help_exit_status);
    output_and_free(&out);
    return STATUS_CLEAN;
}

const struct command manual_command = {
    .name = "manual",
    .operands = "",
    .summary = "Write the manual page",
    .details = "Write the manual page, in roff.",
    .examples = "dxflags manual > dxflags.1",
    .run = run_manual,
};
