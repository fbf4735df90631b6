/* Entry points whose callees do not fit them, at a validator version that looks at no callee. */
#include "shaders.h"

#include <string.h>

static const struct conflict {
    const char *id, *shader, *message;
} conflicts[] = {
    {"entry-stage", "own/entry_conflicts.1",
     "`main -> outer -> slope` uses an operation (DerivCoarseX)"},
    {"entry-group", "own/entry_conflicts.2", "`main -> cached` uses group-shared memory"},
    {"entry-derivatives", "own/entry_conflicts.3", "3 x 1 x 1 threads"},
    {"entry-shader-model", "own/entry_conflicts.4",
     "needs shader model 6.6, and the module is 6.5"},
};

static void test_conflict(void **state)
{
    const struct conflict *conflict = *state;
    struct opened opened = open_shader(conflict->shader, 0);
    const struct dxf_diagnostic *found = find_diagnostic(opened.report, conflict->id);
    require(found);
    assert_int_equal(found->severity, DXF_ERROR);
    assert_string_equal(found->function, "main");
    if (!strstr(found->message, conflict->message))
        fail_msg("%s", found->message);
    close_shader(opened);
}

static void a_mask_emptied_by_an_old_rule_is_no_conflict(void **state)
{
    (void)state;
    struct opened opened = open_shader("dxil/1.7.2308/derivatives_by_stage.5", 0);
    assert_int_equal(find_scope(opened.report, "cs_main")->declared->stages, 0);
    assert_null(find_diagnostic(opened.report, "entry-stage"));
    const struct dxf_diagnostic *note = find_diagnostic(opened.report, "validator-refuses");
    require(note);
    assert_int_equal(note->severity, DXF_NOTE);
    close_shader(opened);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mask_emptied_by_an_old_rule_is_no_conflict)};
    return run_rows(test_conflict, conflicts) + cmocka_run_group_tests(tests, NULL, NULL);
}
