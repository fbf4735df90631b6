/* What some code does, with no regard to any version. */
#ifndef DXF_FLAGS_FACTS_H
#define DXF_FLAGS_FACTS_H

#include "base/set.h"

enum dxf_fact {
#define FACT(symbol, text) DXF_FACT_##symbol,
#include "flags/facts.def"
#undef FACT
    DXF_FACT_COUNT
};
_Static_assert(DXF_FACT_COUNT <= DXF_SET_CAPACITY, "struct dxf_set is too narrow");

/* Of an instruction, a function or all that a function reaches. All zero is nothing. */
struct dxf_summary {
    struct dxf_set facts;
    uint32_t model;  /* the highest that an operation needs by its row in opcodes.def */
    uint32_t barred; /* the stages that lack an operation, by those rows */
};

static inline void dxf_note(struct dxf_summary *summary, enum dxf_fact fact)
{
    dxf_set_add(&summary->facts, fact);
}

static inline void dxf_note_if(struct dxf_summary *summary, bool holds, enum dxf_fact fact)
{
    if (holds)
        dxf_note(summary, fact);
}

static inline void dxf_summary_merge(struct dxf_summary *into, const struct dxf_summary *from)
{
    into->facts = dxf_set_union(into->facts, from->facts);
    into->model = DXF_MAX(into->model, from->model);
    into->barred |= from->barred;
}

/* Whether merging `part` into `whole` would change nothing. */
static inline bool dxf_summary_covers(const struct dxf_summary *whole,
                                      const struct dxf_summary *part)
{
    struct dxf_set facts = dxf_set_union(whole->facts, part->facts);
    return dxf_set_is_empty(dxf_set_disagreement(facts, whole->facts)) &&
           part->model <= whole->model && !(part->barred & ~whole->barred);
}

#endif
