#include "check/steps.h"
#include "check/why.h"

const char *dxf_function_name(const struct dxf_dxil *dxil, uint32_t function)
{
    const struct dxf_ir *ir = &dxil->ir;
    return dxf_ir_string(ir, ir->functions.at[dxil->code.functions[function].index].name);
}

const char *dxf_function_display_name(const struct dxf_dxil *dxil, uint32_t function)
{
    return dxf_display_name(dxil->arena, dxf_function_name(dxil, function));
}

static void check_digest(struct dxf_findings *findings)
{
    static const struct {
        enum dxf_digest digest;
        enum dxf_diagnostic_id id;
        const char *message;
    } faults[] = {
        {DXF_DIGEST_ZERO, DXF_DIAG_DIGEST_MISSING,
         "the digest is zero, so the runtime refuses it: no validator signed this container"},
        {DXF_DIGEST_STALE, DXF_DIAG_DIGEST_STALE,
         "the digest does not match, so the runtime refuses it: the container changed after it "
         "was signed"},
        {DXF_DIGEST_BYPASS, DXF_DIAG_DIGEST_BYPASS,
         "the digest is the bypass value, which runtimes before Agility SDK 1.615 refuse"},
        {DXF_DIGEST_PREVIEW_BYPASS, DXF_DIAG_DIGEST_PREVIEW,
         "the digest is the preview value, so it runs only in developer mode"},
    };
    for (size_t i = 0; i < DXF_COUNT(faults); i++) {
        if (faults[i].digest == findings->report.digest)
            dxf_add_diagnostic(findings, faults[i].id, DXF_IN_GENERAL, faults[i].message);
    }
}

static void check_opcodes(struct dxf_dxil *dxil)
{
    if (!dxil->code.has_unknown_opcode)
        return;
    uint64_t number = dxil->code.unknown_opcode;
    struct dxf_diagnostic *diagnostic =
        dxf_diagnose(dxil->findings, DXF_DIAG_OPCODE_UNKNOWN, DXF_IN_GENERAL,
                     "the code calls %s, so what it needs is not known",
                     number > UINT32_MAX ? "an operation with no valid opcode"
                                         : dxf_text_format(dxil->arena, "the unknown operation %u",
                                                           (unsigned)number));
    if (diagnostic && dxil->module.shader_model >= DXF_PREVIEW_MODEL)
        diagnostic->severity = DXF_WARNING;
}

struct dxf_dxil *dxf_dxil_check(struct dxf_findings *findings, const struct dxf_options *options,
                                struct dxf_bytes input, const struct dxf_integrity *known,
                                struct dxf_memo *memo)
{
    static const struct dxf_front_end front_end = {dxf_dxil_why, dxf_dxil_deciding_rules,
                                                   dxf_dxil_rule_of};
    struct dxf_dxil *dxil = DXF_NEW(findings->arena, struct dxf_dxil, 1);
    if (!dxil)
        return NULL;
    dxil->arena = findings->arena;
    dxil->options = options;
    dxil->memo = memo;
    dxil->findings = findings;
    dxf_dxil_read(dxil, input, known);
    check_digest(findings);
    if (dxil->has_code) {
        if (!dxf_settle_expectations(dxil))
            return NULL;
        check_opcodes(dxil);
        dxf_check_entries(dxil);
        if (!options->skip_advice)
            dxf_advise(dxil);
        dxf_note_refusals(dxil);
    }
    if (dxil->container.parts) {
        if (!dxf_publish_scopes(dxil))
            return NULL;
        findings->front_end = &front_end;
        findings->front_end_state = dxil;
    }
    return findings->arena->failed ? NULL : dxil;
}
