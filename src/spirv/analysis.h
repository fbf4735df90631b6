/* All that is known of a module. `check`, `why` and `trim` each read this. */
#ifndef DXF_SPIRV_ANALYSIS_H
#define DXF_SPIRV_ANALYSIS_H

#include "report/findings.h"
#include "spirv/needs.h"

enum spv_state {
    UNREFERENCED,
    REFERENCED, /* by code that reaches no effect */
    LIVE
};

/* A global that something outside the shader provides or receives. */
struct spv_variable {
    const struct spv_instruction *instruction;
    enum spv_state state; /* in the module as a whole */
    const char *key;      /* "set 0 binding 1": what stays the same from one compiler to another */
    const char *detail;
    uint32_t first_with_key; /* variables may alias */
};

struct spv_variable_use {
    uint32_t variable;
    enum spv_state state;
};
typedef DXF_VECTOR(struct spv_variable_use) spv_variable_uses;

/* What one entry point reaches. */
struct spv_reach {
    dxf_indices clauses;
    spv_variable_uses variables;
};

enum spv_tier {
    TIER_LIVE,     /* an entry point certainly needs it */
    TIER_POSSIBLE, /* something may */
    TIER_DEAD,     /* only what no entry point uses needs it */
    TIER_NONE      /* it is for a stage that does not reach it */
};

/* A clause while it is being settled. */
struct spv_demand {
    const spv_item *members;
    spv_item options[SPV_LIST_SIZE]; /* the members that the module has; all if it has none */
    enum spv_tier tier;
    enum spv_strength strength;
    bool is_unmet;
    uint32_t clause; /* DXF_NONE for the version or extension that `enabled` takes */
    spv_item enabled;
};

/* The fewest items that meet some clauses. */
struct spv_settlement {
    struct spv_items kept;             /* for all of them, so missing ones too */
    struct spv_items needed, possible; /* of those, for TIER_LIVE, and up to TIER_POSSIBLE */
    DXF_VECTOR(struct spv_demand) demands;
};

struct spv_analysis {
    struct spv_module module;
    struct spv_needs needs;
    bool *reached;             /* by unit: some entry point uses it */
    enum spv_tier *tiers;      /* by clause */
    uint32_t *first_uses;      /* by clause: a use in its tier */
    struct spv_reach *reaches; /* by entry point */
    DXF_VECTOR(struct spv_variable) variables;
    struct spv_settlement settlement; /* of the module */

    /* Found when first asked for. */
    uint32_t *lines; /* by instruction: the one that gives its line */
    struct spv_paths *paths;
    uint32_t *owners; /* by unit: the next on a shortest way up to a function or a variable */
    const char *source_file; /* the last that was asked for, and its text */
    struct dxf_bytes source;
};

/* NULL, with an error unless the arena failed, if the module cannot be read. Without
 * `with_liveness`, which is a quarter of the work, no variable gets beyond REFERENCED by its use.
 */
struct spv_analysis *dxf_spv_analyze(struct dxf_arena *arena, struct dxf_bytes bytes,
                                     bool with_liveness, struct dxf_error *error);

/* Finds `reached` through `variables`. */
bool dxf_spv_reach(struct spv_analysis *analysis, bool with_liveness, struct dxf_error *error);

/* Settles the clauses of the module, or, among what the module keeps, those of one entry point.
 * The memory in `settlement` is reused. */
void dxf_spv_settle(const struct spv_analysis *analysis, const struct spv_reach *entry,
                    struct spv_settlement *settlement);

/* The most pressing demand that only `item` meets among those kept, or NULL. */
const struct spv_demand *dxf_spv_reason(const struct spv_settlement *settlement, spv_item item);

static inline bool spv_is_missing(const struct spv_module *module, spv_item item)
{
    return !spv_has(&module->available, item) && !spv_is_device_feature(item);
}

/* Completes "the shader ...". */
const char *dxf_spv_use_text(const struct spv_module *module, const struct spv_use *use);

/* Gives each variable its key and detail. */
void dxf_spv_describe_variables(struct spv_analysis *analysis);
void dxf_spv_diagnose_variables(struct dxf_findings *findings, const struct spv_analysis *analysis);
void dxf_spv_diagnose_opaque_stores(struct dxf_findings *findings, struct spv_analysis *analysis);
void dxf_spv_diagnose_declarations(struct dxf_findings *findings, struct spv_analysis *analysis);

/* "needed", "held by dead code" and so on, for an item that the module declares or keeps. */
const char *dxf_spv_verdict(const struct spv_analysis *analysis,
                            const struct spv_settlement *settlement, spv_item item);
/* "any one of A, B and C", or NULL for a demand with one member. */
const char *dxf_spv_alternatives(struct dxf_arena *arena, const struct spv_demand *demand);

/* Sets the file, line and column of `cause` where debug information has them. */
void dxf_spv_locate(struct spv_analysis *analysis, const struct spv_instruction *instruction,
                    bool with_source, struct dxf_cause *cause);

/* The function or global variable that an instruction is part of, or else the nearest one that
 * refers to it, as to a type. With none, the first instruction of its unit. */
const struct spv_instruction *dxf_spv_owner(struct spv_analysis *analysis,
                                            const struct spv_instruction *instruction);

/* Whether a global variable has a purpose even if no instruction refers to it. */
bool dxf_spv_must_stay(const struct spv_instruction *variable);

/* By instruction, whether it stays when dead code goes. NULL when memory ran out. */
const uint8_t *dxf_spv_find_survivors(const struct spv_analysis *analysis);

void dxf_spv_why(void *state, const char *requirement, bool with_lines, struct dxf_cause_list *out);

#endif
