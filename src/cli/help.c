#include "cli/help.h"

#include "cli/commands.h"
#include "cli/options.h"
#include "cli/output.h"
#include "cli/table.h"

#include <stdio.h>
#include <string.h>

#define OPTION_HELP_COLUMN 28

const char help_purpose[] =
    "Tell what a compiled shader requires of the GPU, whether it says so, and why";
const char help_paths[] =
    "A PATH is a DXIL, DXBC or SPIR-V file, a folder, an archive, a pack, a source file with "
    "shader arrays, @FILE for a list of paths, or - for standard input.";
const char help_exit_status[] =
    "0 when nothing is wrong, 1 for an error finding or a requirement gained in a diff, 2 for bad "
    "usage, an unreadable path, no shader found or a failed write.";

void help_add_usage(struct text *out, const struct command *command)
{
    text_printf(out, "dxflags %s", command->name);
    if (command->accepts)
        text_add_string(out, " [OPTIONS]");
    if (*command->operands)
        text_printf(out, " %s", command->operands);
    if (command->accepts & ACCEPTS_OUTPUT && !strstr(command->operands, "-o "))
        text_add_string(out, " -o OUT");
    text_add_string(out, "\n");
}

static void add_heading(struct text *out, bool color, const char *heading)
{
    text_add_string(out, "\n");
    display_styled(out, color, STYLE_BOLD, heading);
    text_add_string(out, "\n");
}

static void add_first_example(struct text *out, const struct command *command)
{
    text_printf(out, "  %.*s\n", (int)strcspn(command->examples, "\n"), command->examples);
}

static void add_option(struct text *out, const struct option_info *option,
                       const struct command *command)
{
    size_t start = out->size;
    if (option->letter)
        text_printf(out, "  -%c, --%s", option->letter, option->name);
    else
        text_printf(out, "      --%s", option->name);
    if (option->placeholder)
        text_printf(out, " %s", option_placeholder(option, command));
    if (out->size - start + 2 > OPTION_HELP_COLUMN)
        text_add_string(out, "\n");
    display_wrapped(out, OPTION_HELP_COLUMN, option->help);
}

static void add_overview(struct text *out, bool color)
{
    text_add_string(out, "Usage: dxflags COMMAND [OPTIONS] [OPERANDS]\n"
                         "       dxflags help COMMAND\n\n");
    display_wrapped(out, 0, help_purpose);

    add_heading(out, color, "Commands:");
    struct table table = {.color = color, .indent = 2};
    /* Those after `help` serve installation, and the manual page lists them. */
    for (size_t i = 0; command_at(i) != &help_command; i++) {
        table_cell(&table, STYLE_CYAN, command_at(i)->name);
        table_cell(&table, STYLE_PLAIN, command_at(i)->summary);
        table_end_row(&table);
    }
    table_finish(&table, out);

    add_heading(out, color, "Options of every command:");
    for (size_t i = 0; option_at(i); i++)
        if (!option_at(i)->group)
            add_option(out, option_at(i), &help_command);

    add_heading(out, color, "Examples:");
    add_first_example(out, &check_command);
    add_first_example(out, &show_command);
    add_first_example(out, &why_command);
    add_heading(out, color, "Exit status:");
    display_wrapped(out, 2, help_exit_status);
}

static void add_command(struct text *out, bool color, const struct command *command)
{
    text_add_string(out, "Usage: ");
    help_add_usage(out, command);
    text_add_string(out, "\n");
    display_wrapped(out, 0, command->details);
    if (command->accepts & ACCEPTS_INPUTS) {
        text_add_string(out, "\n");
        display_wrapped(out, 0, help_paths);
    }

    if (command->accepts)
        add_heading(out, color, "Options:");
    for (size_t i = 0; option_at(i); i++)
        if (option_at(i)->group & command->accepts)
            add_option(out, option_at(i), command);

    add_heading(out, color, "Examples:");
    for (const char *line = command->examples; *line;) {
        size_t length = strcspn(line, "\n");
        text_printf(out, "  %.*s\n", (int)length, line);
        line += length + (line[length] != '\0');
    }
}

static void add_family(struct text *out, bool color, const char *word)
{
    for (size_t i = 0; command_at(i); i++) {
        if (!command_is_in_family(command_at(i), word))
            continue;
        text_add_string(out, out->size ? "\n" : "");
        add_command(out, color, command_at(i));
    }
}

static enum exit_status run_help(const struct invocation *invocation)
{
    struct strings words = invocation->operands;
    struct text out = {0};
    if (words.count == 0)
        add_overview(&out, invocation->color);
    else if (words.count == 1)
        add_family(&out, invocation->color, words.at[0]);
    if (words.count > 0 && out.size == 0) {
        const struct command *command = command_take(&words);
        if (!command)
            return STATUS_USAGE;
        add_command(&out, invocation->color, command);
    }
    output_and_free(&out);
    return STATUS_CLEAN;
}

enum exit_status help_fail_no_command(void)
{
    struct text out = {0};
    add_overview(&out, false);
    fputs(text_string(&out), stderr);
    text_free(&out);
    return STATUS_USAGE;
}

const struct command help_command = {
    .name = "help",
    .operands = "[COMMAND]",
    .most_operands = 2,
    .summary = "Show help",
    .details = "List the commands, or give one command's options and examples.",
    .examples = "dxflags help check",
    .run = run_help,
};
