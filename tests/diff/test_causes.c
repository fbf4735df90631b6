/* Causes and pairing, on baselines that are written out as lock files. */
#include "base/text.h"
#include "baselines.h"

struct diff_case {
    const char *title, *before, *after;
    const char *changes; /* as describe() words them */
};

#define AT(validator) "shader a dxil pixel\nvalidator " validator "\n"
#define LIBRARY(validator) "shader a dxil library\nvalidator " validator "\nfunction f library\n"
#define CLAMP_UNDECLARED "feature TiledResources 0/0/1 -lod-clamp-not-tiled"
#define PIXEL(name, rows) "shader " name " dxil pixel\n" rows "\n"
#define WAVES "feature WaveOps"
#define DOUBLES "feature Doubles"

static const struct diff_case cases[] = {
    {"a new validator alone is no change", AT("1.7") WAVES, AT("1.8") WAVES, ""},
    {"new use is code", AT("1.8"), AT("1.8") WAVES, "a>a +WaveOps:code;"},
    {"dropped use is code", AT("1.8") WAVES, AT("1.8"), "a>a -WaveOps:code;"},
    {"a rule that hid a use ends", AT("1.7") CLAMP_UNDECLARED, AT("1.8") "feature TiledResources",
     "a>a +TiledResources:lod-clamp-not-tiled;"},
    {"a rule that hides a use returns", AT("1.8") "feature TiledResources",
     AT("1.7") CLAMP_UNDECLARED, "a>a -TiledResources:lod-clamp-not-tiled;"},
    {"a rule that over-declares ends",
     AT("1.7") "feature RaytracingTier1_1 1/1/0 +subobject-rt-tier-1-1", AT("1.8"),
     "a>a -RaytracingTier1_1:subobject-rt-tier-1-1;"},
    {"under one rule, its trigger is code", AT("1.6"),
     AT("1.7") "feature RaytracingTier1_1 1/1/0 +subobject-rt-tier-1-1",
     "a>a +RaytracingTier1_1:code;"},
    {"new use outranks new rules", AT("1.7"), AT("1.8") "feature TiledResources",
     "a>a +TiledResources:code;"},
    {"use that calls for none of the gain does not", LIBRARY("1.5") "shader-model 6.3",
     LIBRARY("1.6") "shader-model 6.6/6.6/6.0 +annotate-handle-sm66",
     "a>a +f/ShaderModel:annotate-handle-sm66;"},
    {"undeclared use is a gain", AT("1.7"), AT("1.7") CLAMP_UNDECLARED,
     "a>a +TiledResources?:code;"},
    {"use within what was declared is none", AT("1.8") "shader-model 6.6/6.6/6.0",
     AT("1.8") "shader-model 6.6/6.6/6.5", ""},
    {"a lower declaration does not mask a higher need", LIBRARY("1.8") "shader-model 6.5",
     LIBRARY("1.8") "shader-model 6.3/6.3/6.8", "a>a +f/ShaderModel?:code -f/ShaderModel:code;"},
    {"a wrong new side", AT("1.8"), AT("1.8") WAVES " 1/0/0", "a>a +WaveOps:declaration;"},
    {"a wrong old side", AT("1.8") WAVES " 0/1/1", AT("1.8") WAVES, "a>a +WaveOps:declaration;"},
    {"a release rule",
     AT("1.9 feedback-flag-late") "feature SamplerFeedback 0/0/1 -feedback-flag-late",
     AT("1.9") "feature SamplerFeedback", "a>a +SamplerFeedback:feedback-flag-late;"},
    {"a release rule on both sides",
     AT("1.4 subobject-rule-ungated") "feature RaytracingTier1_1 1/1/0 +subobject-rule-ungated",
     AT("1.4 subobject-rule-ungated"), "a>a -RaytracingTier1_1:code;"},
    {"a rule that made up for another ends", AT("1.7") "feature UAVsAtEveryStage",
     AT("1.8") "feature UAVsAtEveryStage 0/0/1 !+uavs-every-stage-wide",
     "a>a -UAVsAtEveryStage:uavs-every-stage-wide;"},
    {"a rule that the old lock's writer did not know", AT("1.8"),
     AT("1.7") "feature UAVsAtEveryStage 1/1/0 +uavs-every-stage-wide",
     "a>a +UAVsAtEveryStage:uavs-every-stage-wide;"},
    {"a rule and a feature from a later release", AT("1.12") "feature Future 0/0/1 -future-rule",
     AT("1.13") "feature Future", "a>a +Future:future-rule;"},
    {"rules that pull both ways",
     LIBRARY("1.4") "barred-stages 0xe000/0xe000/0x1e +stage-mask-1-4 -wave-ops-any-stage",
     LIBRARY("1.8") "barred-stages 0x1e",
     "a>a ~+f/Stages:wave-ops-any-stage ~-f/Stages:stage-mask-1-4;"},
    {"a rule that moves other stages",
     LIBRARY("1.7") "barred-stages 0x8000/0x8000/0 +derivatives-pixel-only 0x6020 +stage-mask-1-7 "
                    "0x8000",
     LIBRARY("1.8"), "a>a ~-f/Stages:stage-mask-1-7;"},
    {"minor versions compare as numbers", AT("1.9") "shader-model 6.9",
     AT("1.9") "shader-model 6.10", "a>a +ShaderModel:code;"},
    {"a narrower wave size", AT("1.8") "wave-size 16-64", AT("1.8") "wave-size 32-32",
     "a>a +WaveSize:code;"},
    {"another wave size", AT("1.8") "wave-size 64-64", AT("1.8") "wave-size 32-32",
     "a>a +WaveSize:code -WaveSize:code;"},

    {"a new function gains what its library lacked", LIBRARY("1.8") WAVES,
     LIBRARY("1.8") WAVES "\nfunction g compute\n" WAVES "\nwave-size 32-32\nbarred-stages 0x1",
     "a>a +g/WaveSize:code added:g;"},
    {"a subobject goes", LIBRARY("1.8") "subobject s config\nfeature RaytracingTier1_1 0/0/1",
     LIBRARY("1.8"), "a>a -s/RaytracingTier1_1?:code removed:s;"},
    {"a new shader gains what none had", PIXEL("a", WAVES "\nshader-model 6.5"),
     PIXEL("a", WAVES "\nshader-model 6.5") PIXEL("b", WAVES "\n" DOUBLES "\nshader-model 6.2"),
     ">b +Doubles:code;"},
    {"a new library does not repeat itself", PIXEL("b", "shader-model 6.3"),
     LIBRARY("1.8") "shader-model 6.0/6.0/6.8\nshader c dxil library\n" WAVES
                    "\nfunction f library\n" WAVES,
     ">a +f/ShaderModel?:code;b>;>c +WaveOps:code;"},
    {"a renamed shader gains nothing", PIXEL("a", WAVES), PIXEL("b", WAVES), "a>;>b;"},
    {"wave sizes do not add up", PIXEL("a", "wave-size 32-32") PIXEL("b", "wave-size 64-64"),
     PIXEL("a", "wave-size 32-32") PIXEL("b", "wave-size 64-64") PIXEL("c", "wave-size 16-16"),
     ">c +WaveSize:code;"},

    {"a pack gets a shader in front", PIXEL("p@1", WAVES) PIXEL("p@2", DOUBLES),
     PIXEL("p@1", "") PIXEL("p@2", WAVES) PIXEL("p@3", DOUBLES), ">p@1;"},
    {"a pack is shuffled", PIXEL("p@1", WAVES) PIXEL("p@2", DOUBLES) PIXEL("p@10", ""),
     PIXEL("p@1", "") PIXEL("p@2", WAVES) PIXEL("p@10", DOUBLES), ""},
    {"a shader in a pack becomes like its neighbour",
     PIXEL("p@1", "") PIXEL("p@2", WAVES) PIXEL("p@3", ""),
     PIXEL("p@1", WAVES) PIXEL("p@2", WAVES) PIXEL("p@3", ""), "p@1>p@1 +WaveOps:code;"},
    {"a pack is shuffled by an upgrade",
     "validator 1.7\n" PIXEL("p@1", "") PIXEL("p@2", CLAMP_UNDECLARED),
     "validator 1.8\n" PIXEL("p@1", "feature TiledResources") PIXEL("p@2", DOUBLES),
     "p@2>p@1 +TiledResources:lod-clamp-not-tiled;p@1>p@2 +Doubles:code;"},
    {"stages in a pack do not mix", PIXEL("p@1", "") "shader p@2 dxil vertex",
     PIXEL("p@1", "") "shader p@2 dxil compute", "p@2>;>p@2;"},
    {"one name twice", PIXEL("a", WAVES) PIXEL("a", ""), PIXEL("a", "") PIXEL("a", WAVES), ""},
};

/* "OLD>NEW +function/Requirement:cause;" for each shader, with "~" before what is advisory and "?"
 * after what is undeclared. */
static const char *describe(struct dxf_arena *arena, const struct dxf_differences *report)
{
    const char *text = "";
    for (size_t i = 0; i < report->shader_count; i++) {
        const struct dxf_shader_change *shader = &report->shaders[i];
        text = dxf_text_format(arena, "%s%s>%s", text, shader->old_path ? shader->old_path : "",
                               shader->new_path ? shader->new_path : "");
        for (size_t j = 0; j < shader->change_count; j++) {
            const struct dxf_change *change = &shader->changes[j];
            assert_int_equal(change->rule != NULL, change->cause == DXF_CHANGED_BY_RULE);
            text = dxf_text_format(
                arena, "%s %s%c%s%s%s%s:%s", text, change->advisory ? "~" : "",
                change->gained ? '+' : '-', change->scope_name, *change->scope_name ? "/" : "",
                change->requirement, change->undeclared ? "?" : "",
                change->rule ? change->rule : dxf_change_cause_name(change->cause));
        }
        for (size_t j = 0; j < shader->scope_change_count; j++)
            text = dxf_text_format(arena, "%s %s:%s", text,
                                   shader->scope_changes[j].added ? "added" : "removed",
                                   shader->scope_changes[j].name);
        text = dxf_text_format(arena, "%s;", text);
    }
    return text;
}

struct opened {
    dxf_baseline *before, *after;
    dxf_diff *diff;
};

static const struct dxf_differences *open_diff(struct opened *opened, const char *before,
                                               const char *after)
{
    require(read_lock_body(before, &opened->before, NULL) == DXF_OK);
    require(read_lock_body(after, &opened->after, NULL) == DXF_OK);
    require(dxf_diff_open(opened->before, opened->after, DXF_PAIR_BY_NAME, &opened->diff, NULL) ==
            DXF_OK);
    return dxf_diff_report(opened->diff);
}

static void close_diff(struct opened *opened)
{
    dxf_diff_close(opened->diff);
    dxf_baseline_close(opened->before);
    dxf_baseline_close(opened->after);
}

static void run_case(void **state)
{
    const struct diff_case *row = *state;
    struct opened opened;
    struct dxf_arena arena;
    dxf_arena_init(&arena, NULL);
    const struct dxf_differences *report = open_diff(&opened, row->before, row->after);
    assert_string_equal(describe(&arena, report), row->changes);
    assert_int_equal(report->gaining_count > 0, strstr(row->changes, " +") != NULL);
    dxf_arena_release(&arena);
    close_diff(&opened);
}

static void summary_counts_a_shader_once(void **state)
{
    (void)state;
#define TWO_FUNCTIONS(name, module, each)                                                          \
    "shader " name " dxil library\n" module "\nfunction f library\n" each                          \
    "\nfunction g library\n" each "\n"
    struct opened opened;
    const struct dxf_differences *report = open_diff(
        &opened, TWO_FUNCTIONS("a", "", "") PIXEL("b", DOUBLES) TWO_FUNCTIONS("c", WAVES, ""),
        TWO_FUNCTIONS("a", WAVES, WAVES) PIXEL("b", WAVES) TWO_FUNCTIONS("c", WAVES, WAVES));
    require(report->group_count == 3);
    const struct dxf_change_group *const *groups = report->groups;
    assert_true(groups[0]->example.gained && groups[0]->example.scope == DXF_SCOPE_MODULE);
    assert_int_equal(groups[0]->shader_count, 2);
    assert_true(groups[1]->example.gained && groups[1]->example.scope == DXF_SCOPE_FUNCTION);
    assert_int_equal(groups[1]->shader_count, 1);
    assert_string_equal(groups[2]->example.requirement, "Doubles");
    assert_int_equal(report->changed_count, 3);
    close_diff(&opened);
}

int main(void)
{
    struct CMUnitTest tests[DXF_COUNT(cases) + 1] = {
        cmocka_unit_test(summary_counts_a_shader_once)};
    for (size_t i = 0; i < DXF_COUNT(cases); i++)
        tests[i + 1] = (struct CMUnitTest){cases[i].title, run_case, NULL, NULL, (void *)&cases[i]};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
