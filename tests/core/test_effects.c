/* The rows of effects.def that the tests of gates and misses do not reach. */
#include "flags/evaluate.h"
#include "flags/stage_names.h"
#include "shaders.h"

#define SM DXF_VERSION

/* The container's own answers come from DXC, so a clean check tests every row that it touches. */
static const struct built {
    const char *shader;
} builds[] = {{"own/one_effect_each"}, {"own/old_formats"}};

static void agrees_with_dxc(void **state)
{
    const struct built *built = *state;
    struct opened opened = open_shader(built->shader, 0);
    assert_int_equal(opened.report->error_count, 0);
    assert_null(find_diagnostic(opened.report, "part-unusual"));
    close_shader(opened);
}

/* What DXC leaves out of own/one_effect_each. */
static const struct need {
    const char *scope, *requirement;
} needs[] = {
    {"passes_int64", "Int64Ops"},
    {"passes_half", "NativeLowPrecision"},
    {"ray_index", "RaytracingTier1_0"},
    {"empty_ray_generation", "RaytracingTier1_0"},
    {"growable", "RaytracingTier1_0"},
    {"growable", "RaytracingTier1_1"},
    {"samplers", "SamplerDescriptorHeapIndexing"},
};

static void is_needed(void **state)
{
    const struct need *need = *state;
    struct opened opened = open_shader("own/one_effect_each", 0);
    assert_true(find_requirement(find_scope(opened.report, need->scope), need->requirement).needed);
    close_shader(opened);
}

#define NEWEST DXF_VERSION(1, 10), DXF_RELEASE_MAIN
#define BY(minor, release) DXF_VERSION(1, minor), DXF_RELEASE_##release
#define TRUTH 0, DXF_RELEASE_MAIN
#define IN(stage, fact) DXF_STAGE_##stage, DXF_FACT_##fact

/* What takes a preview, an old release or invalid code to build. The answers are those of
 * DxilShaderFlags.cpp and DxilOperations.cpp at that release. */
static const struct lone_fact {
    const char *name;
    uint32_t stage;
    enum dxf_fact fact;
    uint32_t validator;
    enum dxf_release release;
    struct dxf_outcome outcome; /* a model left out is 6.0 */
} lone_facts[] = {
    {"a group's waves",
     IN(LIBRARY, WAVE_OF_GROUP),
     NEWEST,
     {DXF_ONLY(WAVE_OPS) | DXF_ONLY(REQUIRES_GROUP)}},
    {"group-shared memory passed on",
     IN(LIBRARY, GROUP_SHARED_PASSED),
     TRUTH,
     {DXF_ONLY(REQUIRES_GROUP), .barred = DXF_RAY_STAGES | DXF_GEOMETRY_STAGES | PS}},
    {"a wave matrix",
     IN(COMPUTE, WAVE_MATRIX),
     BY(8, 1_8_2403),
     {DXF_ONLY(WAVE_OPS) | DXF_ONLY(WAVE_MMA), .model = SM(6, 9)}},
    {"cooperative vectors", IN(COMPUTE, COOPERATIVE_VECTOR), BY(9, 1_9_2602), {.model = SM(6, 10)}},
    {"their first preview", IN(COMPUTE, COOPERATIVE_VECTOR), BY(9, 1_8_2505), {0}},
    {"waves in 1.4.1907",
     IN(LIBRARY, WAVE_OPERATION),
     BY(5, 1_4_1907),
     {DXF_ONLY(WAVE_OPS), .barred = DXF_RAY_STAGES | NODE}},
    {"masks on its branch", IN(LIBRARY, NONE), BY(5, BRANCH_1_4_1907), {.barred = MS | AS | NODE}},
    {"a subobject at 1.4",
     IN(MISS, TIER_1_1_SUBOBJECT_IN_MODULE),
     BY(4, 1_7_2308),
     {DXF_ONLY(RAYTRACING_1_1)}},
    {"a heap UAV in 1.7", IN(COMPUTE, UNALIASED_UAV_USED), BY(7, 1_7_2308), {0}},
    {"a mesh entry at 1.7",
     IN(MESH, MESH_MODULE_DERIVATIVE),
     BY(7, 1_9_2607),
     {DXF_ONLY(MESH_DERIVATIVES)}},
    {"its uncalled function",
     IN(LIBRARY, MESH_MODULE_DERIVATIVE),
     NEWEST,
     {DXF_ONLY(MESH_DERIVATIVES), .model = SM(6, 6)}},
    {"an untraced atomic",
     IN(COMPUTE, ATOMIC64_UNTRACED),
     NEWEST,
     {DXF_ONLY(ATOMIC64_HEAP), .model = SM(6, 6)}},
    {"the truth of it",
     IN(COMPUTE, ATOMIC64_UNTRACED),
     TRUTH,
     {.possible = DXF_ONLY(ATOMIC64_HEAP)}},
    {"inner coverage written",
     IN(PIXEL, INNER_COVERAGE_OUTPUT),
     NEWEST,
     {DXF_ONLY(INNER_COVERAGE)}},
};

static void leads_to_its_outcome(void **state)
{
    const struct lone_fact *row = *state;
    struct dxf_summary summary = {0};
    dxf_note(&summary, DXF_FACT_NONE);
    dxf_note(&summary, row->fact);
    struct dxf_module module = {.stage = row->stage};
    struct dxf_code code = {.module = &module};
    struct dxf_evaluator evaluator;
    dxf_evaluator_init(&evaluator, &code, summary.facts);
    struct dxf_outcome outcome = dxf_evaluate(
        &evaluator,
        row->validator ? dxf_rules_in_force(row->validator, row->release) : DXF_NO_RULES, &summary,
        row->stage);
    assert_int_equal(outcome.features, row->outcome.features);
    assert_int_equal(outcome.possible, row->outcome.possible);
    assert_int_equal(outcome.model, DXF_MAX(row->outcome.model, DXF_LOWEST_MODEL));
    assert_int_equal(outcome.barred, row->outcome.barred);
}

int main(void)
{
    return run_rows(agrees_with_dxc, builds) + run_rows(is_needed, needs) +
           run_rows(leads_to_its_outcome, lone_facts);
}
