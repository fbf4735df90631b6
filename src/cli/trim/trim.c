/* The `trim` command. */
#include "cli/commands.h"
#include "cli/display.h"
#include "cli/repair/shared.h"
#include "host/file.h"

#include <stdio.h>
#include <string.h>

static bool overwrites_input(const struct invocation *invocation)
{
    struct host_status input;
    struct host_status output;
    struct dxf_error error;
    return host_status(invocation->operands.at[0], &input, &error) && input.kind == HOST_FILE &&
           host_status(invocation->output, &output, &error) && input.volume == output.volume &&
           input.index == output.index;
}

static enum exit_status write_output(const struct invocation *invocation, const void *data,
                                     size_t size)
{
    struct dxf_error error;
    return host_write_file(invocation->output, data, size, &error)
               ? STATUS_CLEAN
               : fail("%s: %s", invocation->output, error.message);
}

static void print_changes(const struct invocation *invocation, const char *path,
                          const struct dxf_trim *trim)
{
    struct text out = {0};
    for (size_t i = 0; i < trim->change_count; i++)
        display_printf(&out, "%s: %s\n", path, trim->changes[i]);
    if (!trim->change_count)
        display_printf(&out, "%s: nothing to change\n", path);
    if (strcmp(invocation->output, "-") == 0)
        fputs(text_string(&out), stderr);
    else
        output_text(&out);
    text_free(&out);
}

static enum exit_status trim_one(const struct single *single, const struct invocation *invocation)
{
    if (!single->is_whole_file && overwrites_input(invocation))
        return fail("%s: holds more than the bare module, which would replace all of it; write to "
                    "another file",
                    invocation->output);
    unsigned flags = (invocation->dead_code ? DXF_TRIM_DEAD_CODE : 0) |
                     (invocation->add_missing ? DXF_TRIM_ADD_MISSING : 0);
    struct dxf_trim trim;
    struct dxf_error error;
    if (dxf_shader_trim(single->session.shader, flags, &trim, &error) != DXF_OK)
        return refuse(single, &error);
    enum exit_status status = write_output(invocation, trim.module.data, trim.module.size);
    if (status == STATUS_CLEAN)
        print_changes(invocation, text_string(&single->path), &trim);
    return status;
}

static enum exit_status run_trim(const struct invocation *invocation)
{
    return with_single(invocation, trim_one);
}

const struct command trim_command = {
    .name = "trim",
    .operands = "FILE",
    .fewest_operands = 1,
    .most_operands = 1,
    .accepts = ACCEPTS_OUTPUT | ACCEPTS_DEAD_CODE,
    .summary = "Drop the SPIR-V capabilities and extensions that nothing needs",
    .details = "Remove only what is provably unneeded, and print what changed. Code, bindings and "
               "interfaces stay as they are unless --dead-code is given. A module that lacks a "
               "capability is refused without --add-missing. The output may be the input.",
    .examples = "dxflags trim shader.spv -o shader.spv\n"
                "dxflags trim --dead-code shader.spv -o small.spv",
    .run = run_trim,
};
