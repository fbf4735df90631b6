/* Judged by what the code needs, so no old rule's mask can raise a false alarm or hide a true one.
 */
#include "check/steps.h"
#include "check/why.h"

/* Each explanation searches the whole call graph. */
#define MAX_EXPLAINED_CONFLICTS 32

struct checker {
    struct dxf_dxil *dxil;
    uint32_t function;
    unsigned conflicts;
};

static struct dxf_diagnostic *conflict(struct checker *checker, enum dxf_diagnostic_id id,
                                       struct dxf_goal goal, const char *problem)
{
    struct dxf_dxil *dxil = checker->dxil;
    const char *name = dxf_function_display_name(dxil, checker->function);
    const char *cause =
        checker->conflicts++ < MAX_EXPLAINED_CONFLICTS
            ? dxf_first_cause(dxil, DXF_NO_RULES, goal, DXF_FIRST_CAUSE, checker->function)
            : NULL;
    return dxf_diagnose(dxil->findings, id, DXF_ABOUT(.function = name),
                        "%s entry point `%s` %s%s%s",
                        dxf_stage_name(dxil->code.functions[checker->function].stage), name,
                        problem, cause ? ": " : "", cause ? cause : "");
}

static bool forms_quads(const uint32_t threads[3])
{
    if (threads[1] == 1 && threads[2] == 1)
        return threads[0] % 4 == 0;
    return threads[0] % 2 == 0 && threads[1] % 2 == 0;
}

static void check_quads(struct checker *checker, const struct dxf_entry *entry)
{
    struct dxf_dxil *dxil = checker->dxil;
    struct dxf_goal goal = {.features = DXF_ONLY(USES_DERIVATIVES)};
    if (entry->node.launch == DXF_LAUNCH_THREAD) {
        conflict(checker, DXF_DIAG_ENTRY_DERIVATIVES, goal,
                 "is launched by thread, and so has no quads");
    } else if (!forms_quads(entry->threads)) {
        struct dxf_diagnostic *diagnostic = conflict(
            checker, DXF_DIAG_ENTRY_DERIVATIVES, goal,
            dxf_text_format(dxil->arena, "has %u x %u x %u threads, which do not form whole quads",
                            entry->threads[0], entry->threads[1], entry->threads[2]));
        /* Releases of that time signed such shaders, which run, with undefined values at the edge.
         */
        bool was_allowed = dxf_set_has(dxil->stamped.rules, DXF_RULE_DERIVATIVES_UNTRACKED) &&
                           dxil->stamped.functions[checker->function].stages == 0;
        if (diagnostic && was_allowed)
            diagnostic->severity = DXF_WARNING;
    }
}

static void check_entry(struct checker *checker, const struct dxf_entry *entry)
{
    struct dxf_dxil *dxil = checker->dxil;
    const struct dxf_answer *needed = &dxil->needed.functions[checker->function];
    dxf_features local =
        dxf_features_from_bits(needed->bits & dxf_features_to_bits(DXF_LOCAL_FEATURES));
    bool has_threads = dxf_stage_among(entry->stage, DXF_GROUP_STAGES);
    bool has_group = has_threads && entry->node.launch != DXF_LAUNCH_THREAD;

    if (local & DXF_ONLY(REQUIRES_GROUP) && !has_group)
        conflict(checker, DXF_DIAG_ENTRY_GROUP,
                 (struct dxf_goal){.features = DXF_ONLY(REQUIRES_GROUP)}, "has no thread group");
    else if (needed->stages == 0)
        conflict(checker, DXF_DIAG_ENTRY_STAGE, (struct dxf_goal){.barred = 1U << entry->stage},
                 "reaches something that its stage does not have");

    if (local & DXF_ONLY(USES_DERIVATIVES) && has_threads)
        check_quads(checker, entry);

    uint32_t model = DXF_TARGET_MODEL(needed->min_target);
    if (model > dxil->module.shader_model)
        conflict(checker, DXF_DIAG_ENTRY_SHADER_MODEL, (struct dxf_goal){.model = model},
                 dxf_text_format(dxil->arena, "needs shader model 6.%u, and the module is 6.%u",
                                 DXF_MINOR(model), DXF_MINOR(dxil->module.shader_model)));
}

void dxf_check_entries(struct dxf_dxil *dxil)
{
    const struct dxf_code *code = &dxil->code;
    struct checker checker = {.dxil = dxil};
    for (; checker.function < code->function_count; checker.function++) {
        const struct dxf_function *function = &code->functions[checker.function];
        if (function->stage != DXF_STAGE_LIBRARY)
            check_entry(&checker, function->entry);
    }
    if (code->graph.recursive != DXF_NONE) {
        const char *name = dxf_function_display_name(dxil, code->graph.recursive);
        dxf_diagnose(dxil->findings, DXF_DIAG_RECURSION, DXF_ABOUT(.function = name),
                     "`%s` calls itself, directly or through other functions", name);
    }
}
