/* The steps of dxf_dxil_check(), in order. Each is a file of its own, and adds to the findings. */
#ifndef DXF_CHECK_STEPS_H
#define DXF_CHECK_STEPS_H

#include "check/dxil.h"

/* read.c: fills `dxil` as far as it can, and the report's format, digest and versions. */
void dxf_dxil_read(struct dxf_dxil *dxil, struct dxf_bytes input,
                   const struct dxf_integrity *known);

/* expectation.c: sets dxil->stamped to the releases that fit best, and reports how the container
 * differs from their output. Then sets dxil->asked and dxil->needed. False when memory ran out. */
bool dxf_settle_expectations(struct dxf_dxil *dxil);

/* mismatch.c: declared feature bits against an expectation, and against what was asked for. */
void dxf_report_mismatches(struct dxf_dxil *dxil, const struct dxf_expectation *expectation);
void dxf_report_forecast(struct dxf_dxil *dxil);

/* entries.c: whether each entry point's stage and shader model can run what it reaches. */
void dxf_check_entries(struct dxf_dxil *dxil);

/* scopes.c: the report's module, functions and subobjects. False when memory ran out. */
bool dxf_publish_scopes(struct dxf_dxil *dxil);
struct dxf_deciding dxf_dxil_deciding_rules(void *state, const struct dxf_scope *scope,
                                            const struct dxf_requirement *requirement);

const char *dxf_dxil_rule_of(void *state, const struct dxf_scope *scope,
                             const struct dxf_requirement *requirement);

/* advice.c: where a valid container asks for more or less than it needs. */
void dxf_advise(struct dxf_dxil *dxil);

/* refusals.c */
void dxf_note_refusals(struct dxf_dxil *dxil);

#endif
