#include "cli/commands.h"
#include "cli/compare/diff_output.h"
#include "cli/compare/gather.h"
#include "cli/output.h"

static enum dxf_pairing pairing_for(enum origin a, enum origin b)
{
    if (a == ORIGIN_COLLECTION || b == ORIGIN_COLLECTION)
        return DXF_PAIR_ANY_ROOT;
    /* A lock file does not say what it was made from, so the other side does. */
    if (a != ORIGIN_FOLDER && b != ORIGIN_FOLDER && (a == ORIGIN_FILE || b == ORIGIN_FILE))
        return DXF_PAIR_SINGLE_FILES;
    return a == ORIGIN_FOLDER && b == ORIGIN_FOLDER ? DXF_PAIR_BY_NAME : DXF_PAIR_ANY_ROOT;
}

static enum exit_status gather_sides(const struct invocation *invocation, dxf_baseline *old_side,
                                     dxf_baseline *new_side, enum dxf_pairing *pairing)
{
    const char *const *operands = invocation->operands.at;
    *pairing = DXF_PAIR_BY_NAME;
    if (invocation->operands.count == 1)
        return gather_forecast(invocation, operands[0], old_side, new_side);

    enum origin old_origin;
    enum origin new_origin;
    enum exit_status status = gather_side(invocation, operands[0], old_side, &old_origin);
    if (status == STATUS_CLEAN)
        status = gather_side(invocation, operands[1], new_side, &new_origin);
    if (status == STATUS_CLEAN)
        *pairing = pairing_for(old_origin, new_origin);
    return status;
}

static enum exit_status compare(const struct invocation *invocation, dxf_baseline *old_side,
                                dxf_baseline *new_side)
{
    enum dxf_pairing pairing;
    enum exit_status status = gather_sides(invocation, old_side, new_side, &pairing);
    if (status != STATUS_CLEAN)
        return status;
    dxf_diff *diff;
    struct dxf_error error;
    if (dxf_diff_open(old_side, new_side, pairing, &diff, &error) != DXF_OK)
        return fail("%s", error.message);

    const struct dxf_differences *report = dxf_diff_report(diff);
    if (invocation->format == FORMAT_TEXT)
        diff_output_text(invocation, report);
    else if (invocation->format == FORMAT_JSON)
        diff_output_json(report);
    else
        diff_output_document(invocation, report);
    status = diff_fails(report) ? STATUS_FINDINGS : STATUS_CLEAN;
    dxf_diff_close(diff);
    return status;
}

static enum exit_status run_diff(const struct invocation *invocation)
{
    bool is_forecast = invocation->validator || invocation->release;
    if (is_forecast && invocation->operands.count != 1)
        return fail("diff with --validator or --release is a forecast, and takes one path");
    if (!is_forecast && invocation->operands.count != 2)
        return fail("diff needs OLD and NEW, or one path with --validator or --release");

    dxf_baseline *old_side = NULL;
    dxf_baseline *new_side = NULL;
    bool created = dxf_baseline_create(NULL, &old_side, NULL) == DXF_OK &&
                   dxf_baseline_create(NULL, &new_side, NULL) == DXF_OK;
    enum exit_status status =
        created ? compare(invocation, old_side, new_side) : fail_out_of_memory();
    dxf_baseline_close(old_side);
    dxf_baseline_close(new_side);
    return status;
}

const struct command diff_command = {
    .name = "diff",
    .operands = "OLD [NEW]",
    .fewest_operands = 1,
    .most_operands = 2,
    .accepts = ACCEPTS_INPUTS | ACCEPTS_VERSIONS | ACCEPTS_READER | ACCEPTS_JSON |
               ACCEPTS_DOCUMENTS | ACCEPTS_VERBOSE,
    .summary = "List the requirements that shaders gained and lost, with causes",
    .details = "Compare two files, folders, archives or lock files. A change is caused by the "
               "'code', by a 'rule' of the validator, or by a wrong 'declaration'. With "
               "--validator or --release and no NEW, forecast that upgrade without compiling. The "
               "exit status is 1 if a requirement is gained or a shader is damaged.",
    .examples = "dxflags diff old/shaders new/shaders\n"
                "dxflags diff --format markdown shaders.lock build/shaders\n"
                "dxflags diff --validator 1.8 build/shaders",
    .run = run_diff,
};
