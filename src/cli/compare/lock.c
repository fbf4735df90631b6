#include "cli/commands.h"
#include "cli/compare/gather.h"
#include "cli/output.h"
#include "host/file.h"

static enum exit_status write_lock(dxf_baseline *baseline, const char *path)
{
    struct dxf_bytes text;
    struct dxf_error error;
    if (dxf_baseline_write_lock(baseline, &text, &error) != DXF_OK ||
        !host_write_file(path, text.data, text.size, &error))
        return fail("%s: %s", path, error.message);
    return STATUS_CLEAN;
}

static enum exit_status run_lock(const struct invocation *invocation)
{
    /* A forgotten name, as in `lock -o *.dxil`, must not cost a shader. */
    if (is_shader_file(invocation->output))
        return fail("%s: is compiler output, which a lock file will not replace",
                    invocation->output);
    dxf_baseline *baseline;
    if (dxf_baseline_create(NULL, &baseline, NULL) != DXF_OK)
        return fail_out_of_memory();
    enum exit_status status = gather_for_lock(invocation, baseline);
    if (status == STATUS_CLEAN)
        status = write_lock(baseline, invocation->output);
    else
        fail("%s: not written, as it would lack what could not be read", invocation->output);
    dxf_baseline_close(baseline);
    return status;
}

const struct command lock_command = {
    .name = "lock",
    .operands = "PATH...",
    .fewest_operands = 1,
    .most_operands = SIZE_MAX,
    .accepts = ACCEPTS_INPUTS | ACCEPTS_READER | ACCEPTS_OUTPUT,
    .summary = "Write what shaders require as a baseline to commit",
    .details = "Write a sorted text file that 'diff' takes in place of the shaders. Nothing is "
               "written if any shader is damaged or cannot be read.",
    .examples = "dxflags lock build/shaders -o shaders.lock",
    .run = run_lock,
};
