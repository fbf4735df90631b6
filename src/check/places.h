/* Where in a container a feature stands, or fails to, gathered so as to report it once. */
#ifndef DXF_CHECK_PLACES_H
#define DXF_CHECK_PLACES_H

#include "check/dxil.h"

/* All zero is nowhere. */
struct dxf_places {
    bool module_flags, sfi0;
    uint32_t function_count;
    uint32_t functions[3]; /* the first few, in code.functions */
};

void dxf_places_add_function(struct dxf_places *places, uint32_t function);

/* "the module flags, SFI0 and the RDAT rows of `a`, `b`, `c` and 4 more" */
const char *dxf_places_text(const struct dxf_dxil *dxil, const struct dxf_places *places);

/* The first function's display name, or NULL. */
const char *dxf_places_function(const struct dxf_dxil *dxil, const struct dxf_places *places);

/* The scope to ask about: the module, as DXF_NONE, if it is among the places. */
static inline uint32_t dxf_places_scope(const struct dxf_places *places)
{
    return places->module_flags || places->sfi0 ? DXF_NONE : places->functions[0];
}

/* The id of the rule by which a feature there changes between two sets of rules, or NULL. */
const char *dxf_places_blame(struct dxf_dxil *dxil, const struct dxf_places *places,
                             enum dxf_feature feature, struct dxf_set from, struct dxf_set to);

/* One side of a comparison. NULL `functions` stands for what the RDAT rows declare. */
struct dxf_side {
    const struct dxf_answer *module, *functions;
};

/* The features that one side has and the other lacks, wherever the container declares any. */
struct dxf_excess {
    dxf_features features;
    struct dxf_places *places; /* per enum dxf_feature */
};
struct dxf_excess dxf_find_excess(struct dxf_dxil *dxil, struct dxf_side from,
                                  struct dxf_side other);

#endif
