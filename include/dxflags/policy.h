/* Targets, and what to allow or deny. Include <dxflags/dxflags.h>.
 *
 *     dxf_policy *policy;
 *     dxf_policy_create(NULL, &policy, NULL);
 *     dxf_policy_add_target(policy, "fl12_0+sm6.6", NULL);
 *     struct dxf_options options = {sizeof options};
 *     options.policy = policy;
 *
 * Set a policy up on one thread. From then on it is only read, so any number of shader handles and
 * threads may share it. It copies every argument, and a call that fails leaves it as it was. */
#ifndef DXFLAGS_POLICY_H
#define DXFLAGS_POLICY_H

#include <dxflags/common.h>
#include <dxflags/report.h>

/* `allocator` may be NULL. On failure *out is NULL. */
DXF_API enum dxf_status dxf_policy_create(const struct dxf_allocator *allocator, dxf_policy **out,
                                          struct dxf_error *error);
/* Accepts NULL. */
DXF_API void dxf_policy_close(dxf_policy *policy);

/* Makes a note of every diagnostic that has this id, or this rule behind it. "damaged" cannot be
 * allowed, and allowing a rule does not excuse a shader that a target refuses. */
DXF_API enum dxf_status dxf_policy_allow(dxf_policy *policy, const char *id,
                                         struct dxf_error *error);
/* Makes an error of every diagnostic that has this id or rule, or of declaring or needing this
 * feature, SPIR-V capability or SPIR-V extension. */
DXF_API enum dxf_status dxf_policy_deny(dxf_policy *policy, const char *id_or_feature,
                                        struct dxf_error *error);
/* Makes an error of every warning that is not allowed. */
DXF_API void dxf_policy_set_werror(dxf_policy *policy, bool werror);
/* The severity that the policy, which may be NULL, gives a diagnostic. */
DXF_API enum dxf_severity dxf_policy_severity(const dxf_policy *policy,
                                              const struct dxf_diagnostic *diagnostic);

/* Adds a target that is spelled out: "fl12_0+sm6.6", "fl12_1+sm6.5+RaytracingTier1_0+WaveOps",
 * "vulkan1.2+shaderInt64". A shader must run on every target of its API. */
DXF_API enum dxf_status dxf_policy_add_target(dxf_policy *policy, const char *spec,
                                              struct dxf_error *error);

/* Adds a target file, from memory, with its waivers. Messages call the file `name`. */
#define DXF_MAX_TARGET_FILE_SIZE ((size_t)1 << 20)
DXF_API enum dxf_status dxf_policy_add_target_file(dxf_policy *policy, const char *name,
                                                   const void *text, size_t size,
                                                   struct dxf_error *error);

/* One thing that a device reports.
 *   Direct3D 12  a member of a D3D12_FEATURE_DATA_* struct: {"RaytracingTier", 11}
 *   Vulkan       {"apiVersion", a packed version}, {"VK_KHR_ray_query", 1}, {"shaderInt64", 0} */
struct dxf_setting {
    const char *name;
    uint32_t value;
};

/* Adds a real device. The settings must hold "HighestShaderModel" or "apiVersion". Those with no
 * name, or that no shader depends on, are ignored.
 * <dxflags/d3d12.h> makes this call for a live device. */
DXF_API enum dxf_status dxf_policy_add_device(dxf_policy *policy, const char *name,
                                              const struct dxf_setting *settings, size_t count,
                                              struct dxf_error *error);

/* The Direct3D 12 settings that shaders depend on. NULL past the last. */
struct dxf_d3d12_field {
    const char *structure; /* "D3D12_FEATURE_DATA_D3D12_OPTIONS5" */
    const char *member;    /* "RaytracingTier" */
};
DXF_API const struct dxf_d3d12_field *dxf_d3d12_field_at(size_t index);

/* One name on a `waive` line of a target file. */
struct dxf_waiver {
    const char *file;
    uint32_t line;
    const char *pattern, *name;
};
/* NULL past the last. */
DXF_API const struct dxf_waiver *dxf_policy_waiver_at(const dxf_policy *policy, size_t index);
/* Whether that waiver excuses anything in the report of the shader that was loaded with `path`. */
DXF_API bool dxf_policy_waiver_is_used(const dxf_policy *policy, size_t index,
                                       const struct dxf_report *report, const char *path);

/* Goes through all that a shader asks of a device: the module's requirements, then each entry
 * point's wave size, then each subobject's own. Start one with all but `report` zero. A NULL
 * report asks for nothing.
 *
 *     for (struct dxf_demands demands = {report}; dxf_demands_next(&demands);) ... */
struct dxf_demands {
    const struct dxf_report *report;
    const struct dxf_scope *scope;
    const struct dxf_requirement *requirement; /* declared, needed, or else only possible */
    size_t scope_index, next_index;            /* private */
};
DXF_API bool dxf_demands_next(struct dxf_demands *demands);

/* One way in which a device meets a requirement. `field` is empty where a Vulkan version or
 * extension is all that it takes. */
struct dxf_query {
    char field[192];  /* "D3D12_FEATURE_DATA_D3D12_OPTIONS5.RaytracingTier" */
    uint32_t minimum; /* the least value that it must have */
    /* Vulkan versions and extensions, of which one must be there too; a NULL ends them. */
    const char *prerequisites[4];
    bool is_hint;   /* the field is worth asking, but the shader is accepted without it */
    char text[384]; /* all of the above, for a person */
};

/* Any one of a requirement's queries is enough. False past the last, and at once if no device has a
 * field for it. Of `requirement` only the name, the kind, `declared` and `needed` are read. */
DXF_API bool dxf_query_at(const struct dxf_requirement *requirement, size_t index,
                          struct dxf_query *out);

#endif
