/* One target: a Direct3D device, a Vulkan device, or one of each. */
#ifndef DXF_TARGET_TARGET_H
#define DXF_TARGET_TARGET_H

#include "target/direct3d.h"
#include "target/policy.h"
#include "target/requirement.h"
#include "target/vulkan.h"

struct dxf_target {
    const char *name;
    struct dxf_direct3d direct3d;
    struct dxf_vulkan vulkan;
    const char *const *shortfalls; /* see dxf_target_word_shortfalls(); may be NULL */
};

struct dxf_waiver_rule {
    struct dxf_waiver info;
    uint32_t target;         /* the index of the one target that it is for, or DXF_NONE for all */
    const char *requirement; /* as reports spell it, if the waiver names one */
    struct dxf_target grant; /* what the waiver's name would give a target */
};

/* A term is NAME or NAME=VALUE, and "fl12_0 + sm6.6" has two. Parsing cuts the text up, so it works
 * on a copy with a NUL at its end; that is NULL when memory ran out. */
char *dxf_policy_scratch(dxf_policy *policy, const void *text, size_t size);
bool dxf_target_add_terms(struct dxf_target *target, char *terms, struct dxf_error *error);
bool dxf_waiver_set_term(struct dxf_waiver_rule *waiver, char *term, struct dxf_error *error);

/* Cuts the first term off `*terms`, which is NULL after the last. */
char *dxf_take_term(char **terms);
/* Cuts the spaces and tabs off both ends. */
char *dxf_trim(char *text);

/* Completes `target` and adds it to the policy. */
bool dxf_policy_push_target(dxf_policy *policy, struct dxf_target *target, const char *name,
                            struct dxf_error *error);

static inline bool dxf_target_has_api(const struct dxf_target *target, enum dxf_api api)
{
    return api == DXF_API_VULKAN ? target->vulkan.is_given : target->direct3d.is_given;
}

#endif
