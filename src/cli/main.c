#include "cli/commands.h"
#include "cli/depfile.h"
#include "cli/help.h"
#include "cli/options.h"
#include "cli/output.h"
#include "cli/session.h"
#include "host/system.h"

static enum exit_status check_operands(const struct command *command, struct strings operands)
{
    if (operands.count < command->fewest_operands)
        return fail("%s needs %s; see 'dxflags help %s'", command->name, command->operands,
                    command->name);
    if (operands.count > command->most_operands)
        return fail("unexpected '%s'; see 'dxflags help %s'", operands.at[command->most_operands],
                    command->name);
    return STATUS_CLEAN;
}

static enum exit_status run_command(const struct command *command, struct invocation invocation)
{
    struct text dependencies = {0};
    invocation.dependencies = invocation.depfile ? &dependencies : NULL;
    enum exit_status status = command->run(&invocation);
    if (invocation.depfile && status != STATUS_USAGE && depfile_write(&invocation) != STATUS_CLEAN)
        status = STATUS_USAGE;
    text_free(&dependencies);
    return status;
}

static enum exit_status dispatch(const struct arguments *arguments)
{
    struct invocation invocation = arguments->invocation;
    invocation.format = arguments->json ? FORMAT_JSON : invocation.format;
    invocation.color = arguments->color == COLOR_AUTO ? host_wants_color(stdout)
                                                      : arguments->color == COLOR_ALWAYS;
    if (arguments->version) {
        struct text line = {0};
        text_printf(&line, "dxflags %s\n", dxf_version());
        output_and_free(&line);
        return STATUS_CLEAN;
    }
    if (arguments->help)
        return help_command.run(&invocation);
    if (invocation.operands.count == 0)
        return help_fail_no_command();

    const struct command *command = command_take(&invocation.operands);
    if (!command || arguments_check(arguments, command) != STATUS_CLEAN ||
        check_operands(command, invocation.operands) != STATUS_CLEAN ||
        session_check(&invocation) != STATUS_CLEAN)
        return STATUS_USAGE;
    return run_command(command, invocation);
}

int main(int argc, char **argv)
{
    if (!host_start(&argc, &argv))
        return (int)fail_out_of_memory();
    struct arguments arguments = {0};
    enum exit_status status = arguments_parse(&arguments, argc, argv);
    if (status == STATUS_CLEAN)
        status = dispatch(&arguments);
    arguments_free(&arguments);
    return (int)(output_finish() == STATUS_CLEAN ? status : STATUS_USAGE);
}
