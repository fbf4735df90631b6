/* A report while it is being made. The DXIL and SPIR-V front ends each fill one; policies, diffs
 * and the API know nothing else of them. */
#ifndef DXF_REPORT_FINDINGS_H
#define DXF_REPORT_FINDINGS_H

#include "base/set.h"
#include "base/text.h"

#include <dxflags/report.h>

enum dxf_diagnostic_id {
#define DIAGNOSTIC(symbol, id, severity, summary) DXF_DIAG_##symbol,
#include "report/diagnostics.def"
#undef DIAGNOSTIC
    DXF_DIAG_COUNT
};

struct dxf_cause_list {
    DXF_VECTOR(struct dxf_cause) causes;
    const char *lines_hint;
};

/* Indices for dxf_rule_at(): rules that, while in force, make a value ask for more, or for less. */
struct dxf_deciding {
    struct dxf_set raising, lowering;
    uint16_t stages[DXF_SET_CAPACITY]; /* by rule: the stages that it bars or frees */
};

/* What a front end answers only when asked. `state` is the findings' `front_end_state`. */
struct dxf_front_end {
    /* Appends the causes of a requirement, given by its reported name; certain ones come first.
     * Unless `in_full`, it may stop at the first, and leaves out its rule and its line. */
    void (*why)(void *state, const char *requirement, bool in_full, struct dxf_cause_list *out);

    /* The rules that change this requirement's `expected` value at some validator version or
     * release. NULL in a format that has no such rules. */
    struct dxf_deciding (*deciding_rules)(void *state, const struct dxf_scope *scope,
                                          const struct dxf_requirement *requirement);

    /* For dxf_rule_of(). NULL in a format that leaves no rule out. */
    const char *(*rule_of)(void *state, const struct dxf_scope *scope,
                           const struct dxf_requirement *requirement);
};

struct dxf_findings {
    struct dxf_arena *arena;
    struct dxf_report report; /* its diagnostics are set by dxf_findings_finish() */
    bool is_judged;           /* a policy will hold its requirements against something */
    struct dxf_scope module;  /* what report.module points at */
    DXF_VECTOR(struct dxf_diagnostic) diagnostics;
    struct dxf_set rules;                  /* those in force for `expected` */
    const struct dxf_front_end *front_end; /* NULL when there is no code to ask about */
    void *front_end_state;
};

void dxf_findings_init(struct dxf_findings *findings, struct dxf_arena *arena);

/* What a diagnostic is about. The strings must last as long as the arena. */
struct dxf_subject {
    const char *feature, *rule, *function;
};
#define DXF_ABOUT(...) ((struct dxf_subject){__VA_ARGS__})
#define DXF_IN_GENERAL DXF_ABOUT(.feature = NULL)

/* Adds a diagnostic at its usual severity and returns it, valid until the next one is added. NULL
 * when memory ran out. The message starts in lower case, has no full stop and no file name. */
DXF_COLD DXF_PRINTF(4, 5) struct dxf_diagnostic *dxf_diagnose(struct dxf_findings *findings,
                                                              enum dxf_diagnostic_id id,
                                                              struct dxf_subject subject,
                                                              const char *format, ...);

/* The same for a finished message, which must last as long as the arena. */
struct dxf_diagnostic *dxf_add_diagnostic(struct dxf_findings *findings, enum dxf_diagnostic_id id,
                                          struct dxf_subject subject, const char *message);

/* A requirement's rule, also where the report leaves it out. */
const char *dxf_rule_of(const struct dxf_findings *findings, const struct dxf_scope *scope,
                        const struct dxf_requirement *requirement);

/* Publishes the diagnostics in the report, and counts them. */
void dxf_findings_finish(struct dxf_findings *findings);

/* A cause as a clause for a message: "`main -> shade` uses a UAV: output (u0, space0)". */
const char *dxf_cause_text(struct dxf_arena *arena, const struct dxf_cause *cause);

#endif
