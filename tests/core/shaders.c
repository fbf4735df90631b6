#include "shaders.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct opened open_shader(const char *name, uint32_t validator)
{
    char path[256];
    snprintf(path, sizeof path, "tests/data/%s.dxil", name);
    struct opened opened = {.file = read_source_file(path)};
    struct dxf_options options = {.size = sizeof options, .validator = validator};
    require(dxf_shader_open(opened.file.data, opened.file.size, &options, &opened.shader, NULL) ==
            DXF_OK);
    opened.report = dxf_shader_report(opened.shader);
    return opened;
}

void close_shader(struct opened opened)
{
    dxf_shader_close(opened.shader);
    free(opened.file.data);
}

const struct dxf_scope *find_scope(const struct dxf_report *report, const char *name)
{
    const struct dxf_scope *found = name ? NULL : report->module;
    for (size_t i = 0; name && i < report->function_count; i++)
        found = strcmp(report->functions[i].display_name, name) ? found : &report->functions[i];
    for (size_t i = 0; name && i < report->subobject_count; i++)
        found = strcmp(report->subobjects[i].display_name, name) ? found : &report->subobjects[i];
    require(found);
    return found;
}

struct dxf_requirement find_requirement(const struct dxf_scope *scope, const char *name)
{
    for (size_t i = 0; i < scope->requirement_count; i++) {
        if (strcmp(scope->requirements[i].name, name) == 0)
            return scope->requirements[i];
    }
    return (struct dxf_requirement){0};
}

const struct dxf_diagnostic *find_diagnostic(const struct dxf_report *report, const char *id)
{
    for (size_t i = 0; i < report->diagnostic_count; i++) {
        if (strcmp(report->diagnostics[i].id, id) == 0)
            return &report->diagnostics[i];
    }
    return NULL;
}

int run_each(CMUnitTestFunction test, const void *rows, size_t count, size_t row_size)
{
    struct CMUnitTest *tests = calloc(count, sizeof *tests);
    require(tests);
    for (size_t i = 0; i < count; i++) {
        void *row = (char *)rows + i * row_size;
        tests[i] = (struct CMUnitTest){
            .name = *(const char **)row, .test_func = test, .initial_state = row};
    }
    int failures = _cmocka_run_group_tests("rows", tests, count, NULL, NULL);
    free(tests);
    return failures;
}
