/* All that is read from one DXBC container, and the front end that checks it. */
#ifndef DXF_CHECK_DXIL_H
#define DXF_CHECK_DXIL_H

#include "container/container.h"
#include "dxil/module.h"
#include "flags/blame.h"
#include "rdat/rdat.h"
#include "report/findings.h"

#include <dxflags/shader.h>

/* The container as one validator version and a group of releases would have made it. */
struct dxf_expectation {
    uint32_t validator;
    uint64_t releases;
    struct dxf_set rules; /* in force; test with dxf_set_has(rules, DXF_RULE_*) */
    bool may_alias;       /* it takes the option -res-may-alias to have been given */
    struct dxf_answer module;
    struct dxf_answer *functions; /* per code.functions */
    struct dxf_outcome *outcomes; /* the same before encoding, and then the module's */
};

struct dxf_dxil {
    struct dxf_arena *arena;
    const struct dxf_options *options;
    struct dxf_memo *memo;
    struct dxf_container container;
    struct dxf_integrity integrity;
    struct dxf_findings *findings;
    struct dxf_answer declared; /* of the module */
    /* Those of RDAT, and the container's own root signature if that asks for anything. */
    DXF_VECTOR(struct dxf_subobject) subobjects;

    /* The rest is set only where `has_code`. */
    bool has_code;
    struct dxf_program program;
    struct dxf_ir ir;
    struct dxf_module module;
    struct dxf_code code;
    struct dxf_evaluator evaluator;

    const char *reader_refusal; /* why the external reader could not be asked at all; or NULL */

    bool has_rdat; /* there is an RDAT part, and its tables could be found */
    struct dxf_rdat rdat;
    const struct dxf_rdat_function **rows; /* per code.functions: its RDAT row, or NULL */

    struct dxf_expectation stamped; /* at the module's own validator version */
    struct dxf_expectation asked;   /* at the options' version; by default the same */
    struct dxf_expectation needed;  /* under no rules; it has no validator */
    struct dxf_container pdb;       /* the container in an attached PDB; it may have no parts */
};

/* Fills `findings`. `known` is NULL unless the input is already hashed. Returns NULL only when
 * memory ran out. */
struct dxf_dxil *dxf_dxil_check(struct dxf_findings *findings, const struct dxf_options *options,
                                struct dxf_bytes input, const struct dxf_integrity *known,
                                struct dxf_memo *memo);

/* `function` counts in code.functions. */
const char *dxf_function_name(const struct dxf_dxil *dxil, uint32_t function);
const char *dxf_function_display_name(const struct dxf_dxil *dxil, uint32_t function);

#endif
