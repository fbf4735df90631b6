#include "target/requirement.h"

#include <dxflags/policy.h>

static const struct dxf_scope *scope_at(const struct dxf_report *report, size_t index)
{
    if (!report)
        return NULL;
    if (index-- == 0)
        return report->module;
    if (index < report->function_count)
        return &report->functions[index];
    index -= report->function_count;
    return index < report->subobject_count ? &report->subobjects[index] : NULL;
}

/* The module has all that its functions ask for, but for their wave sizes. */
static bool asks_of_device(const struct dxf_scope *scope, const struct dxf_requirement *requirement)
{
    if (scope->kind == DXF_SCOPE_FUNCTION && requirement->kind != DXF_KIND_WAVE_SIZE)
        return false;
    return dxf_api_of(requirement->kind) != DXF_API_NONE &&
           (dxf_required_value(requirement) ||
            (requirement->possible && requirement->kind != DXF_KIND_WAVE_SIZE));
}

bool dxf_demands_next(struct dxf_demands *demands)
{
    const struct dxf_scope *scope;
    for (; (scope = scope_at(demands->report, demands->scope_index)) != NULL;
         demands->scope_index++) {
        while (demands->next_index < scope->requirement_count) {
            demands->scope = scope;
            demands->requirement = &scope->requirements[demands->next_index++];
            if (asks_of_device(scope, demands->requirement))
                return true;
        }
        demands->next_index = 0;
    }
    return false;
}
