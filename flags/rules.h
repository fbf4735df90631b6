/* Which rules are in force for a validator version and a release. */
#ifndef DXF_FLAGS_RULES_H
#define DXF_FLAGS_RULES_H

#include "base/set.h"
#include "flags/releases.h"

/* Also the index for dxf_rule_at(). */
enum dxf_rule {
#define GATE(symbol, ...) DXF_RULE_##symbol,
#define FORMAT GATE
#define RELEASE_RULE GATE
#define MISS GATE
#include "flags/rules.def"
#undef GATE
#undef FORMAT
#undef RELEASE_RULE
#undef MISS
    DXF_RULE_COUNT,
    DXF_RULE_NONE = DXF_RULE_COUNT /* never in force */
};
_Static_assert(DXF_RULE_NONE < DXF_SET_CAPACITY, "struct dxf_set is too narrow");

struct dxf_set dxf_rules_in_force(uint32_t validator, enum dxf_release release);

struct dxf_set dxf_rules_always_in_force(void);

/* The newest of `releases`, with those that agree with it on every rule that matters. */
uint64_t dxf_releases_alike(uint64_t releases, uint32_t validator, struct dxf_set that_matter);

#endif
