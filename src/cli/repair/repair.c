/* The commands that write: `rdat emit` and `fix`. */
#include "cli/commands.h"
#include "cli/repair/shared.h"

static enum exit_status emit_one(const struct single *single, const struct invocation *invocation)
{
    if (overwrites_input(invocation))
        return fail("%s: is the input, and RDAT alone would replace all of it; 'dxflags fix' "
                    "rewrites RDAT in place",
                    invocation->output);
    struct dxf_bytes rdat;
    struct dxf_error error;
    if (dxf_shader_emit_rdat(single->session.shader, &rdat, &error) != DXF_OK)
        return refuse(single, &error);
    return write_output(invocation, rdat.data, rdat.size);
}

static enum exit_status fix_one(const struct single *single, const struct invocation *invocation)
{
    if (!single->is_whole_file && overwrites_input(invocation))
        return fail("%s: holds more than the bare container, which would replace all of it; write "
                    "to another file",
                    invocation->output);
    struct dxf_fix fix;
    struct dxf_error error;
    if (dxf_shader_fix(single->session.shader, invocation->sign ? DXF_FIX_SIGN : 0, &fix, &error) !=
        DXF_OK)
        return refuse(single, &error);

    const struct text *input = &single->bytes;
    size_t old_size = dxf_container_size(input->data, input->size, NULL);
    struct text whole = {0};
    text_add(&whole, fix.container.data, fix.container.size);
    text_add(&whole, input->data + old_size, input->size - old_size);
    enum exit_status status =
        whole.failed ? fail_out_of_memory() : write_output(invocation, whole.data, whole.size);
    text_free(&whole);
    if (status == STATUS_CLEAN)
        print_changes(invocation, text_string(&single->path), fix.changes, fix.change_count);
    return status;
}

static enum exit_status run_emit(const struct invocation *invocation)
{
    return with_single(invocation, emit_one);
}

static enum exit_status run_fix(const struct invocation *invocation)
{
    return with_single(invocation, fix_one);
}

const struct command rdat_emit_command = {
    .name = "rdat emit",
    .operands = "FILE",
    .fewest_operands = 1,
    .most_operands = 1,
    .accepts = ACCEPTS_VERSIONS | ACCEPTS_READER | ACCEPTS_OUTPUT,
    .summary = "Write the RDAT payload that a library's code calls for",
    .details =
        "Compute RDAT from the bitcode, byte for byte as DXC does, for the stamped validator "
        "version or for --validator. Subobjects are taken from the old RDAT, since nothing "
        "else holds them.",
    .examples = "dxflags rdat emit raytracing.dxil -o raytracing.rdat\n"
                "dxflags rdat emit --validator 1.7 raytracing.dxil -o raytracing.rdat",
    .run = run_emit,
};

const struct command fix_command = {
    .name = "fix",
    .operands = "FILE",
    .fewest_operands = 1,
    .most_operands = 1,
    .accepts = ACCEPTS_VERSIONS | ACCEPTS_READER | ACCEPTS_OUTPUT | ACCEPTS_SIGN,
    .summary = "Rewrite SFI0 and RDAT from the code",
    .details =
        "Rewrite SFI0 and RDAT from the code, keep every other part, and print what changed. A "
        "signed container comes out signed "
        "and an unsigned one unsigned. A stale digest is refused without --sign, and a "
        "container that would still be wrong is always refused. The output may be the input.",
    .examples = "dxflags fix edited.dxil -o edited.dxil\n"
                "dxflags fix --sign unsigned.dxil -o signed.dxil",
    .run = run_fix,
};
