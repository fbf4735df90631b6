/* A target file, and then every kind of requirement against what it describes. */
#include "fuzz.h"
#include "target/policy.h"

struct dxf_bytes fuzz_seed(struct dxf_arena *arena, struct dxf_bytes file)
{
    (void)arena;
    return file;
}

static void judge(const dxf_policy *policy, enum dxf_format format, const char *path)
{
    static const struct dxf_requirement requirements[] = {
        {"ShaderModel", DXF_KIND_SHADER_MODEL, DXF_VERSION(6, 6), 0, DXF_VERSION(6, 0)},
        {"64UAVs", DXF_KIND_FEATURE, .needed = 1},
        {"RaytracingTier1_1", DXF_KIND_FEATURE, .declared = 1},
        {"WaveSize", DXF_KIND_WAVE_SIZE, .needed = 16 << 16 | 16},
        {"RayQueryKHR", DXF_KIND_CAPABILITY, .needed = 1},
        {"SpirvVersion", DXF_KIND_SPIRV_VERSION, DXF_VERSION(1, 6)},
    };
    struct dxf_arena arena;
    struct dxf_findings findings;
    dxf_arena_init(&arena, NULL);
    dxf_findings_init(&findings, &arena);
    findings.report.format = format;
    findings.module.requirements = requirements;
    findings.module.requirement_count = DXF_COUNT(requirements);
    dxf_policy_apply(policy, path, &findings);

    bool is_used = false;
    for (size_t i = 0; dxf_policy_waiver_at(policy, i); i++)
        is_used |= dxf_policy_waiver_is_used(policy, i, &findings.report, path);
    for (uint32_t i = 0; i < findings.diagnostics.count; i++) {
        fuzz_touch(findings.diagnostics.at[i].message);
        FUZZ_REQUIRE(is_used || strcmp(findings.diagnostics.at[i].id, "waived") != 0);
    }
    dxf_arena_release(&arena);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    dxf_policy *policy;
    struct dxf_error error;
    FUZZ_REQUIRE(dxf_policy_create(NULL, &policy, NULL) == DXF_OK);
    if (dxf_policy_add_target_file(policy, "t", data, size, &error) == DXF_OK) {
        judge(policy, DXF_FORMAT_DXIL, "out\\rt/\xC3\xA4.dxil");
        judge(policy, DXF_FORMAT_SPIRV, "./tools/old bakes/a.h#g_main");
    } else {
        FUZZ_REQUIRE(dxf_text_starts_with(error.message, "t:") && !dxf_policy_waiver_at(policy, 0));
    }
    dxf_policy_close(policy);
    return 0;
}
