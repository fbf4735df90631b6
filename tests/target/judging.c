#include "judging.h"

#include "target/policy.h"
#include "target/requirement.h"

#include <stdio.h>

struct verdict judge(const dxf_policy *policy, const char *path, struct dxf_requirement requirement)
{
    struct dxf_arena arena;
    struct dxf_findings findings;
    dxf_arena_init(&arena, NULL);
    dxf_findings_init(&findings, &arena);
    struct dxf_scope entry = {DXF_SCOPE_FUNCTION, "main", "main", .is_entry = true};
    findings.report.functions = &entry;
    findings.report.function_count = 1;
    if (dxf_api_of(requirement.kind) == DXF_API_VULKAN)
        findings.report.format = DXF_FORMAT_SPIRV;
    struct dxf_scope *scope = requirement.kind == DXF_KIND_WAVE_SIZE ? &entry : &findings.module;
    scope->requirements = &requirement;
    scope->requirement_count = 1;

    dxf_policy_apply(policy, path, &findings);
    struct verdict verdict = {""};
    if (findings.diagnostics.count) {
        verdict.id = findings.diagnostics.at[0].id;
        snprintf(verdict.message, sizeof verdict.message, "%s", findings.diagnostics.at[0].message);
    }
    dxf_arena_release(&arena);
    return verdict;
}

dxf_policy *new_policy(void)
{
    dxf_policy *policy;
    require(dxf_policy_create(NULL, &policy, NULL) == DXF_OK);
    return policy;
}

void assert_contains(const char *text, const char *part)
{
    if (!strstr(text, part))
        fail_msg("\"%s\" lacks \"%s\"", text, part);
}
