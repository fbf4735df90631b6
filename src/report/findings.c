#include "report/findings.h"

#include <dxflags/tables.h>

static const struct dxf_diagnostic_info diagnostics[] = {
#define DIAGNOSTIC(symbol, id, severity, summary) {id, DXF_##severity, summary},
#include "report/diagnostics.def"
#undef DIAGNOSTIC
};

const struct dxf_diagnostic_info *dxf_diagnostic_at(size_t index)
{
    return index < DXF_COUNT(diagnostics) ? &diagnostics[index] : NULL;
}

const struct dxf_diagnostic_info *dxf_diagnostic_find(const char *id)
{
    for (size_t i = 0; id && i < DXF_COUNT(diagnostics); i++) {
        if (dxf_name_equal(id, diagnostics[i].id))
            return &diagnostics[i];
    }
    return NULL;
}

void dxf_findings_init(struct dxf_findings *findings, struct dxf_arena *arena)
{
    *findings = (struct dxf_findings){
        .arena = arena,
        .report = {.module = &findings->module},
        .module = {.kind = DXF_SCOPE_MODULE, .name = "", .display_name = ""},
    };
}

struct dxf_diagnostic *dxf_add_diagnostic(struct dxf_findings *findings, enum dxf_diagnostic_id id,
                                          struct dxf_subject subject, const char *message)
{
    struct dxf_diagnostic diagnostic = {
        .id = diagnostics[id].id,
        .severity = diagnostics[id].severity,
        .message = message,
        .feature = subject.feature,
        .rule = subject.rule,
        .function = subject.function,
    };
    if (!DXF_PUSH(findings->arena, findings->diagnostics, diagnostic))
        return NULL;
    return &findings->diagnostics.at[findings->diagnostics.count - 1];
}

struct dxf_diagnostic *dxf_diagnose(struct dxf_findings *findings, enum dxf_diagnostic_id id,
                                    struct dxf_subject subject, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = dxf_text_vformat(findings->arena, format, arguments);
    va_end(arguments);
    return dxf_add_diagnostic(findings, id, subject, message);
}

const char *dxf_rule_of(const struct dxf_findings *findings, const struct dxf_scope *scope,
                        const struct dxf_requirement *requirement)
{
    const struct dxf_front_end *front_end = findings->front_end;
    return front_end && front_end->rule_of
               ? front_end->rule_of(findings->front_end_state, scope, requirement)
               : requirement->rule;
}

void dxf_findings_finish(struct dxf_findings *findings)
{
    struct dxf_report *report = &findings->report;
    report->diagnostics = findings->diagnostics.at;
    report->diagnostic_count = findings->diagnostics.count;
    report->error_count = report->warning_count = 0;
    for (size_t i = 0; i < report->diagnostic_count; i++) {
        report->error_count += report->diagnostics[i].severity == DXF_ERROR;
        report->warning_count += report->diagnostics[i].severity == DXF_WARNING;
    }
}

/* "main -> shade -> helper", with the middle of a very long chain left out. */
static const char *chain_text(struct dxf_arena *arena, const char *const *chain, size_t length)
{
    const size_t shown_at_each_end = 8;
    const char *text = length ? chain[0] : "";
    for (size_t i = 1; i < length; i++) {
        if (i == shown_at_each_end && length > 2 * shown_at_each_end + 1) {
            i = length - shown_at_each_end;
            text = dxf_text_format(arena, "%s -> (%zu more)", text, i - shown_at_each_end);
        }
        text = DXF_JOIN(arena, text, " -> ", chain[i]);
    }
    return text;
}

const char *dxf_cause_text(struct dxf_arena *arena, const struct dxf_cause *cause)
{
    bool in_function = cause->chain_length;
    return DXF_JOIN(arena, in_function ? "`" : "the module ",
                    chain_text(arena, cause->chain, cause->chain_length), in_function ? "` " : "",
                    cause->what, cause->resource ? ": " : NULL, cause->resource);
}
