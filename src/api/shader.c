#include "api/shader.h"

#include "base/error.h"
#include "check/debug.h"
#include "spirv/spirv.h"
#include "target/policy.h"

#include <dxflags/tables.h>

/* A caller built against an older header gives fewer fields. One built against a newer header gives
 * more, and must leave at zero what this library does not know. */
static bool copy_options(const struct dxf_options *given, struct dxf_options *options,
                         struct dxf_error *error)
{
    *options = (struct dxf_options){0};
    if (!given)
        return true;
    if (given->size < sizeof given->size)
        return DXF_FAIL(error, DXF_E_ARGUMENT, "dxf_options.size is not set");
    for (size_t i = sizeof *options; i < given->size; i++) {
        if (((const uint8_t *)given)[i])
            return DXF_FAIL(error, DXF_E_ARGUMENT,
                            "dxf_options has a field that dxflags %s does not know", dxf_version());
    }
    memcpy(options, given, DXF_MIN(given->size, sizeof *options));
    return true;
}

/* Also points `release` at the table, so that the caller's string need not last. */
static bool check_options(struct dxf_options *options, struct dxf_error *error)
{
    uint32_t validator = options->validator;
    const struct dxf_release_info *release = dxf_release_find(options->release);
    if (!dxf_allocator_is_usable(options->allocator, error))
        return false;
    if (validator && (validator < DXF_OLDEST_VALIDATOR || validator > DXF_NEWEST_VALIDATOR))
        return DXF_FAIL(error, DXF_E_ARGUMENT, "there is no validator %u.%u", validator >> 4,
                        DXF_MINOR(validator));
    if (options->release && !release)
        return DXF_FAIL(error, DXF_E_ARGUMENT, "there is no DXC release `%s`", options->release);
    if (release && validator > release->validator)
        return DXF_FAIL(error, DXF_E_ARGUMENT, "DXC %s knows no validator later than 1.%u",
                        release->name, DXF_MINOR(release->validator));
    if ((unsigned)options->reader > DXF_READER_BOTH ||
        (options->reader != DXF_READER_STREAM && !options->read_bitcode))
        return DXF_FAIL(error, DXF_E_ARGUMENT, "that reader needs dxf_options.read_bitcode");
    if (options->detail > DXF_DETAIL_PROFILE)
        return DXF_FAIL(error, DXF_E_ARGUMENT, "dxf_options.detail is no enum dxf_detail");
    options->release = release ? release->name : NULL;
    return true;
}

static dxf_shader *create(const struct dxf_options *given, struct dxf_error *error)
{
    struct dxf_options options;
    if (!copy_options(given, &options, error) || !check_options(&options, error))
        return NULL;
    struct dxf_arena arena;
    dxf_arena_init(&arena, options.allocator);
    dxf_shader *shader = arena.allocator.allocate(arena.allocator.user, sizeof *shader);
    if (!shader) {
        (void)DXF_NO_MEMORY(error);
        return NULL;
    }
    memset(shader, 0, offsetof(struct dxf_shader, memo));
    dxf_memo_clear(&shader->memo);
    shader->arena = arena;
    shader->options = options;
    shader->options.allocator = &shader->arena.allocator;
    return shader;
}

enum dxf_status dxf_shader_create(const struct dxf_options *options, dxf_shader **out,
                                  struct dxf_error *error)
{
    struct dxf_error failure = {DXF_OK};
    if (out)
        *out = create(options, &failure);
    else
        dxf_error_set(&failure, DXF_E_ARGUMENT, "there is nowhere to put the handle");
    return dxf_error_return(&failure, error);
}

static bool load(dxf_shader *shader, struct dxf_bytes bytes, const char *path,
                 struct dxf_error *error)
{
    static const char *const other_things[] = {
        [DXF_CONTENT_OTHER] = "this is neither a DXBC container nor SPIR-V",
        [DXF_CONTENT_BITCODE] = "this is bare bitcode, with no container around it",
        [DXF_CONTENT_PDB] = "this is a PDB, not the shader that it belongs to",
    };
    struct dxf_findings *findings = &shader->findings;
    dxf_arena_reset(&shader->arena);
    dxf_findings_init(findings, &shader->arena);
    shader->dxil = NULL;
    findings->is_judged = dxf_policy_judges(shader->options.policy);

    enum dxf_content content = dxf_identify(bytes.data, bytes.size);
    if (content == DXF_CONTENT_CONTAINER)
        shader->dxil = dxf_dxil_check(findings, &shader->options, bytes,
                                      dxf_take_foreseen(&shader->foreseen, bytes), &shader->memo);
    else if (content == DXF_CONTENT_SPIRV)
        dxf_spirv_check(findings, bytes);
    else
        return DXF_FAIL(error, DXF_E_NOT_SHADER, "%s", other_things[content]);
    if (shader->dxil && shader->dxil->reader_refusal)
        return DXF_FAIL(error, DXF_E_REFUSED, "%s", shader->dxil->reader_refusal);
    if (shader->options.policy && !shader->arena.failed)
        dxf_policy_apply(shader->options.policy, path, findings);
    dxf_findings_finish(findings);
    return !shader->arena.failed;
}

enum dxf_status dxf_shader_load(dxf_shader *shader, const void *data, size_t size, const char *path,
                                struct dxf_error *error)
{
    struct dxf_error failure;
    failure.status = DXF_OK;
    if (shader)
        shader->loaded = load(shader, (struct dxf_bytes){data, size}, path, &failure);
    else
        dxf_error_set(&failure, DXF_E_ARGUMENT, "the handle is NULL");
    return dxf_shader_return(shader, &failure, error);
}

enum dxf_status dxf_shader_open(const void *data, size_t size, const struct dxf_options *options,
                                dxf_shader **out, struct dxf_error *error)
{
    enum dxf_status status = dxf_shader_create(options, out, error);
    if (status != DXF_OK)
        return status;
    status = dxf_shader_load(*out, data, size, NULL, error);
    if (status != DXF_OK) {
        dxf_shader_close(*out);
        *out = NULL;
    }
    return status;
}

void dxf_shader_close(dxf_shader *shader)
{
    if (!shader)
        return;
    dxf_arena_release(&shader->arena);
    shader->arena.allocator.release(shader->arena.allocator.user, shader);
}

const struct dxf_report *dxf_shader_report(const dxf_shader *shader)
{
    return shader && shader->loaded ? &shader->findings.report : NULL;
}

bool dxf_shader_is_loaded(const struct dxf_shader *shader, struct dxf_error *error)
{
    return dxf_shader_report(shader) ||
           DXF_FAIL(error, DXF_E_ARGUMENT, "the handle holds no shader");
}

enum dxf_status dxf_shader_return(struct dxf_shader *shader, const struct dxf_error *error,
                                  struct dxf_error *out)
{
    static const struct dxf_error no_memory = {DXF_E_NO_MEMORY, "out of memory"};
    if (!shader || !shader->arena.failed)
        return dxf_error_return(error, out);
    shader->arena.failed = false; /* what was loaded before is whole, and may be asked again */
    return dxf_error_return(&no_memory, out);
}
