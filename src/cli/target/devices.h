/* Targets from JSON: D3d12info dumps, Vulkan profiles and the output of `vulkaninfo --json`. */
#ifndef DXF_CLI_TARGET_DEVICES_H
#define DXF_CLI_TARGET_DEVICES_H

#include "cli/cli.h"

#include <jansson.h>

#define MAX_DEVICE_FILE_SIZE ((size_t)16 << 20)

struct device_file {
    const char *path;
    const char *choice; /* the "radeon" of FILE#radeon, or NULL */
    json_t *root;
    struct text *dependencies; /* may be NULL */
};

/* On failure `error` gets the cause, without the path. */
bool add_d3d12info_dump(dxf_policy *policy, const struct device_file *file,
                        struct dxf_error *error);
bool add_vulkan_profiles(dxf_policy *policy, const struct device_file *file,
                         struct dxf_error *error);

json_t *parse_device_json(const struct text *content, struct dxf_error *error);
void add_dependency(struct text *dependencies, const char *path);

/* Finds in `names`, an array of strings, the one that `choice` stands for: by its position from 0,
 * or by a part of its name in any letter case. `what` is "adapter" or "profile". */
bool choose_by_name(const json_t *names, const char *choice, const char *what, size_t *index,
                    struct dxf_error *error);

#endif
