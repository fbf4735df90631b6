/* Holding made-up requirements against a policy. */
#ifndef DXF_TESTS_JUDGING_H
#define DXF_TESTS_JUDGING_H

#include "support.h"

/* clang-format off */
#define USES(name, kind, value) {name, DXF_KIND_##kind, value, value, value}
#define FEATURE(name) USES(name, FEATURE, 1)
#define MODEL(major, minor) USES("ShaderModel", SHADER_MODEL, DXF_VERSION(major, minor))
#define LANES(fewest, most) USES("WaveSize", WAVE_SIZE, (fewest) << 16 | (most))
#define CAPABILITY(name) USES(name, CAPABILITY, 1)
#define EXTENSION(name) USES(name, EXTENSION, 1)
#define DEVICE_FEATURE(name) USES(name, DEVICE_FEATURE, 1)
#define SPIRV(minor) USES("Version", SPIRV_VERSION, DXF_VERSION(1, minor))
/* clang-format on */

/* The first diagnostic of a shader that has only that requirement. */
struct verdict {
    const char *id; /* "" for none */
    char message[1024];
};
struct verdict judge(const dxf_policy *policy, const char *path,
                     struct dxf_requirement requirement);

#define assert_verdict(policy, path, requirement, expected_id)                                     \
    assert_string_equal(judge(policy, path, *(struct dxf_requirement[]){requirement}).id,          \
                        expected_id)
#define PASSES ""
#define FAILS "target-unsupported"
#define WAIVED "waived"

dxf_policy *new_policy(void);
void assert_contains(const char *text, const char *part);

#endif
