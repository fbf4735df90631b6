#include "fuzz.h"

#include "container/container.h"

#include <stdio.h>

/* Each one costs a pass over the module. */
#define MAX_QUESTIONS 8

void fuzz_fail(const char *condition, const char *file, int line)
{
    fprintf(stderr, "%s:%d: it is not true that %s\n", file, line, condition);
    abort();
}

void fuzz_touch(const char *text)
{
    volatile size_t length = text ? strlen(text) : 0;
    (void)length;
}

struct dxf_bytes fuzz_part(struct dxf_arena *arena, struct dxf_bytes file, const char *code)
{
    struct dxf_container container;
    const struct dxf_part *part = dxf_container_read(arena, file, &container, NULL)
                                      ? dxf_container_part(&container, code)
                                      : NULL;
    return part ? part->data : (struct dxf_bytes){NULL, 0};
}

struct dxf_bytes fuzz_bitcode(struct dxf_arena *arena, struct dxf_bytes file, const char *code)
{
    struct dxf_part part = {.data = fuzz_part(arena, file, code)};
    struct dxf_program program;
    return dxf_program_read(&part, &program, NULL) ? program.bitcode : (struct dxf_bytes){NULL, 0};
}

size_t fuzz_why(dxf_shader *shader)
{
    const struct dxf_scope *scope = dxf_shader_report(shader)->module;
    size_t lines = 0;
    for (size_t i = 0; i < DXF_MIN(scope->requirement_count, MAX_QUESTIONS); i++) {
        struct dxf_causes found;
        if (dxf_shader_why(shader, scope->requirements[i].name, &found, NULL) != DXF_OK)
            continue;
        for (const struct dxf_cause *cause = found.causes; found.count--; cause++) {
            fuzz_touch(cause->what);
            fuzz_touch(cause->resource);
            fuzz_touch(cause->file);
            fuzz_touch(cause->source_line);
            lines += cause->source_line != NULL;
            for (size_t link = 0; link < cause->chain_length; link++)
                fuzz_touch(cause->chain[link]);
        }
    }
    return lines;
}

static void check_report(const struct dxf_report *report)
{
    FUZZ_REQUIRE(!report->damaged || report->error_count > 0);
    for (size_t i = 0; i < report->diagnostic_count; i++)
        FUZZ_REQUIRE(strlen(report->diagnostics[i].message) > 0);
    for (size_t i = 0; i < report->function_count; i++)
        fuzz_touch(report->functions[i].display_name);
    for (size_t i = 0; i < report->subobject_count; i++)
        fuzz_touch(report->subobjects[i].name);
}

static void ask_everything(dxf_shader *shader)
{
    struct dxf_rdat_dump dump;
    struct dxf_bytes rdat;
    struct dxf_profile profile;
    struct dxf_fix fix;
    check_report(dxf_shader_report(shader));
    fuzz_why(shader);
    fuzz_touch(dxf_shader_pdb_name(shader));
    dxf_shader_dump_rdat(shader, &dump, NULL);
    dxf_shader_emit_rdat(shader, &rdat, NULL);
    if (dxf_shader_profile(shader, DXF_BASIS_DECLARED, &profile, NULL) == DXF_OK)
        fuzz_touch(profile.text);
    if (dxf_shader_fix(shader, 0, &fix, NULL) == DXF_OK)
        FUZZ_REQUIRE(dxf_container_size(fix.container.data, fix.container.size, NULL));
}

void fuzz_shader(struct dxf_bytes container, const struct dxf_options *options)
{
    if (!container.size)
        return;
    uint8_t *copy = malloc(container.size);
    FUZZ_REQUIRE(copy);
    memcpy(copy, container.data, container.size);
    size_t signed_size = dxf_container_size(copy, container.size, NULL);
    if (signed_size)
        dxf_container_sign(copy, signed_size, DXF_MD5_RETAIL_DIGEST);

    dxf_shader *shader;
    enum dxf_status status = dxf_shader_open(copy, container.size, options, &shader, NULL);
    FUZZ_REQUIRE(status == DXF_OK || status == DXF_E_NOT_SHADER);
    if (status == DXF_OK)
        ask_everything(shader);
    dxf_shader_close(shader);
    free(copy);
}
