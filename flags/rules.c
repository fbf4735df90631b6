#include "flags/rules.h"

#include "base/text.h"

static const struct dxf_rule_info rules[] = {
#define V DXF_VERSION
#define OPEN 0
#define GATE(symbol, id, from, gone, summary)                                                      \
    {id,                                                                                           \
     DXF_RULE_GATE,                                                                                \
     V(1, from),                                                                                   \
     V(1, gone) - 1,                                                                               \
     DXF_ALL_RELEASES,                                                                             \
     summary,                                                                                      \
     "build with validator 1." #gone " or later"},
#define FORMAT(symbol, id, first, last, summary)                                                   \
    {id,                                                                                           \
     DXF_RULE_FORMAT,                                                                              \
     first,                                                                                        \
     last,                                                                                         \
     DXF_ALL_RELEASES,                                                                             \
     summary,                                                                                      \
     "use a compiler and a validator from one release"},
#define RELEASE_RULE(symbol, id, first, last, oldest, newest, summary)                             \
    {id,                                                                                           \
     DXF_RULE_RELEASE,                                                                             \
     first,                                                                                        \
     last,                                                                                         \
     DXF_RELEASES(oldest, newest),                                                                 \
     summary,                                                                                      \
     DXF_RELEASE_##newest == DXF_RELEASE_MAIN ? "build for a released validator and shader model"  \
                                              : "build with a later DXC release"},
#define MISS(symbol, id, summary, way_out)                                                         \
    {id, DXF_RULE_MISS, DXF_OLDEST_VALIDATOR, OPEN, DXF_ALL_RELEASES, summary, way_out},
#include "flags/rules.def"
};

const struct dxf_rule_info *dxf_rule_at(size_t index)
{
    return index < DXF_COUNT(rules) ? &rules[index] : NULL;
}

const struct dxf_rule_info *dxf_rule_find(const char *id)
{
    /* An id from a report points into the table. */
    for (size_t i = 0; i < DXF_COUNT(rules); i++) {
        if (id == rules[i].id)
            return &rules[i];
    }
    for (size_t i = 0; id && i < DXF_COUNT(rules); i++) {
        if (dxf_name_equal(id, rules[i].id))
            return &rules[i];
    }
    return NULL;
}

DXF_ALWAYS_INLINE bool is_in_force(enum dxf_rule index, uint32_t validator,
                                   enum dxf_release release)
{
    /* To a release, the unversioned validator of lib_6_x is its own, as it knows none later. */
    const struct dxf_rule_info *rule = &rules[index];
    if (rule->kind != DXF_RULE_RELEASE)
        validator = DXF_MIN(validator, dxf_releases[release].validator);
    return validator >= rule->first && (rule->last == OPEN || validator <= rule->last) &&
           (rule->releases >> release & 1);
}

/* Row by row, so that the compiler folds each into a comparison or two. */
struct dxf_set dxf_rules_in_force(uint32_t validator, enum dxf_release release)
{
    struct dxf_set in_force = {{0}};
#undef GATE
#undef FORMAT
#undef RELEASE_RULE
#undef MISS
#define GATE(symbol, ...)                                                                          \
    dxf_set_add_if(&in_force, DXF_RULE_##symbol,                                                   \
                   is_in_force(DXF_RULE_##symbol, validator, release));
#define FORMAT GATE
#define RELEASE_RULE GATE
#define MISS GATE
#include "flags/rules.def"
    return in_force;
}

/* This folds into a constant. */
DXF_ALWAYS_INLINE struct dxf_set rules_of_kind(enum dxf_rule_kind kind)
{
    struct dxf_set set = {{0}};
#undef GATE
#define GATE(symbol, ...)                                                                          \
    dxf_set_add_if(&set, DXF_RULE_##symbol, rules[DXF_RULE_##symbol].kind == kind);
#include "flags/rules.def"
    return set;
}

struct dxf_set dxf_rules_always_in_force(void)
{
    return rules_of_kind(DXF_RULE_MISS);
}

uint64_t dxf_releases_alike(uint64_t releases, uint32_t validator, struct dxf_set that_matter)
{
    enum dxf_release newest = dxf_newest_release(releases);
    uint32_t own = dxf_releases[newest].validator;
    if (validator > own)
        releases &= dxf_releases_for(own) & ~dxf_releases_for(own + 1);
    that_matter = dxf_set_intersection(that_matter, rules_of_kind(DXF_RULE_RELEASE));
    while (!dxf_set_is_empty(that_matter)) {
        const struct dxf_rule_info *rule = &rules[dxf_set_take(&that_matter)];
        if (validator >= rule->first && (rule->last == OPEN || validator <= rule->last))
            releases &= rule->releases >> newest & 1 ? rule->releases : ~rule->releases;
    }
    return releases;
}
