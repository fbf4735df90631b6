/* Opening the shaders in tests/data, and finding things in their reports. */
#ifndef DXF_TESTS_SHADERS_H
#define DXF_TESTS_SHADERS_H

#include "support.h"

struct opened {
    struct file file;
    dxf_shader *shader;
    const struct dxf_report *report;
};

/* `name` is a path under tests/data without ".dxil". `validator` may be 0. */
struct opened open_shader(const char *name, uint32_t validator);
void close_shader(struct opened opened);

/* A function or subobject by its display name, or the module for NULL. It must exist. */
const struct dxf_scope *find_scope(const struct dxf_report *report, const char *name);
/* All zero where the scope has no such requirement. */
struct dxf_requirement find_requirement(const struct dxf_scope *scope, const char *name);
/* NULL where there is none. */
const struct dxf_diagnostic *find_diagnostic(const struct dxf_report *report, const char *id);

/* Runs `test` once for each row, as a case named by the row's first field, a string. */
#define run_rows(test, rows)                                                                       \
    run_each(test, rows, sizeof(rows) / sizeof((rows)[0]), sizeof((rows)[0]))
int run_each(CMUnitTestFunction test, const void *rows, size_t count, size_t row_size);

#endif
