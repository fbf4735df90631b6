/* The `trim` command. */
#include "cli/commands.h"
#include "cli/display.h"
#include "cli/repair/shared.h"

#include <string.h>

/* Says why a declaration stays although no entry point is known to need it. */
static void print_kept(const struct single *single, const struct invocation *invocation)
{
    const struct dxf_scope *module = dxf_shader_report(single->session.shader)->module;
    const char *path = text_string(&single->path);
    struct text out = {0};
    for (size_t i = 0; i < module->requirement_count; i++) {
        const struct dxf_requirement *kept = &module->requirements[i];
        if (kept->kind != DXF_KIND_CAPABILITY || !kept->declared)
            continue;
        if (strcmp(kept->verdict, "held by dead code") == 0)
            display_printf(&out, "%s: kept capability %s, which only --dead-code can remove\n",
                           path, kept->name);
        else if (kept->possible && kept->detail)
            display_printf(&out, "%s: kept capability %s: %s\n", path, kept->name, kept->detail);
    }
    print_remarks(invocation, &out);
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
    if (status != STATUS_CLEAN)
        return status;
    print_changes(invocation, text_string(&single->path), trim.changes, trim.change_count);
    if (!invocation->dead_code)
        print_kept(single, invocation);
    return STATUS_CLEAN;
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
    .details = "Remove the SPIR-V capabilities and extensions that are provably unneeded, and "
               "print what changed. Code, bindings and "
               "interfaces stay as they are unless --dead-code is given. A module that lacks a "
               "capability is refused without --add-missing. The output may be the input.",
    .examples = "dxflags trim shader.spv -o shader.spv\n"
                "dxflags trim --dead-code shader.spv -o small.spv",
    .run = run_trim,
};
