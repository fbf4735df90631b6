#include "cli/compare/gather.h"

#include "cli/batch.h"
#include "cli/depfile.h"
#include "cli/output.h"
#include "host/file.h"
#include "inputs/exclude.h"

#include <string.h>

struct gatherer {
    dxf_baseline *baselines[2];        /* the second only in a forecast */
    const struct invocation *forecast; /* or NULL */
    bool reports_damage;

    size_t damaged;
    const char *file_name; /* the operand's base name, until a shader's name starts otherwise */
};

/* A result is the name, the path and each profile's two strings, with "" for NULL. */
static void pack(struct text *result, const char *string)
{
    text_add(result, string ? string : "", string ? strlen(string) + 1 : 1);
}

static const char *unpack(const char **at)
{
    const char *string = *at;
    *at += strlen(string) + 1;
    return *string ? string : NULL;
}

static void pack_profile(struct text *result, const struct visit *visit, dxf_shader *shader,
                         enum dxf_basis basis)
{
    struct dxf_profile profile = {0};
    if (!visit->shader)
        profile.problem = visit->report->diagnostics[0].message;
    else if (dxf_shader_profile(shader, basis, &profile, NULL) != DXF_OK)
        result->failed = true;
    pack(result, profile.text);
    pack(result, profile.problem);
}

/* A failure leaves the handle with no shader, which pack_profile() then meets. */
static dxf_shader *load_upgraded(const struct gatherer *gatherer, const struct visit *visit)
{
    struct session *session = visit->worker;
    if (!visit->shader || (!session->llvm && !session_open(session, gatherer->forecast, NULL)))
        return NULL;
    const struct input *input = visit->input;
    dxf_shader_load(session->shader, input->bytes.data, input->bytes.size, input->path, NULL);
    return session->shader;
}

static void stop_worker(void *session)
{
    session_close(session);
}

static enum exit_status visit_shader(const struct visit *visit, struct text *result)
{
    const struct gatherer *gatherer = visit->user;
    pack(result, visit->input->name);
    pack(result, visit->input->path);
    pack_profile(result, visit, visit->shader,
                 gatherer->forecast ? DXF_BASIS_EXPECTED : DXF_BASIS_DECLARED);
    if (gatherer->forecast)
        pack_profile(result, visit, load_upgraded(gatherer, visit), DXF_BASIS_EXPECTED);
    return STATUS_CLEAN;
}

static bool commit_shader(void *user, const char *result, size_t size)
{
    struct gatherer *gatherer = user;
    const char *name = result;
    const char *path = name + strlen(name) + 1;
    const char *at = path + strlen(path) + 1;
    if (gatherer->file_name && strncmp(name, gatherer->file_name, strlen(gatherer->file_name)) != 0)
        gatherer->file_name = NULL;
    for (dxf_baseline **baseline = gatherer->baselines; at < result + size; baseline++) {
        struct dxf_profile profile;
        profile.text = unpack(&at);
        profile.problem = unpack(&at);
        if (profile.problem && gatherer->reports_damage) {
            fail("%s: %s", path, profile.problem);
            gatherer->damaged++;
        }
        if (dxf_baseline_add(*baseline, name, path, &profile, NULL) != DXF_OK)
            return false;
    }
    return true;
}

static struct invocation for_profiles(const struct invocation *invocation)
{
    struct invocation lean = *invocation;
    lean.skip_advice = true;
    lean.detail = DXF_DETAIL_PROFILE;
    return lean;
}

static enum exit_status gather_shaders(const struct invocation *invocation, struct strings paths,
                                       const struct text *content, struct gatherer *gatherer)
{
    struct invocation as_stamped = for_profiles(invocation);
    as_stamped.validator = 0;
    as_stamped.release = NULL;
    struct batch batch = {.invocation = &as_stamped,
                          .paths = paths,
                          .user = gatherer,
                          .visit = visit_shader,
                          .commit = commit_shader,
                          .worker_size = sizeof(struct session),
                          .stop = stop_worker};
    if (content)
        batch.content = (struct dxf_bytes){(const uint8_t *)text_string(content), content->size};
    return batch_run(&batch, NULL) == STATUS_USAGE ? STATUS_USAGE : STATUS_CLEAN;
}

/* An operand, with enough of it read to tell a lock file. */
struct operand {
    const char *path;
    struct text content;
    bool is_file, is_folder;
    bool is_consumed; /* it is a pipe, so `content` is all of it and the only copy */
    bool is_lock;
};

static bool read_start(const char *path, struct text *start, struct dxf_error *error)
{
    char buffer[4096];
    size_t size = 0;
    struct host_file file;
    if (!host_open(path, &file, error))
        return false;
    bool was_read = host_read(file, buffer, sizeof buffer, &size, error);
    host_close(file);
    text_add(start, buffer, size);
    return was_read;
}

static bool starts_as_lock(const struct text *content)
{
    const size_t enough = 4096;
    struct text start = {0};
    text_add(&start, content->data, DXF_MIN(content->size, enough));
    struct dxf_error not_text;
    host_decode_text(&start, &not_text);
    bool is_lock = dxf_is_lock(start.data, start.size);
    text_free(&start);
    return is_lock;
}

/* A path that is no file is left to the search for shaders, which knows lists and says what is
 * wrong with the rest. */
static bool look_at(struct operand *operand, struct dxf_error *error)
{
    struct host_status status = {.kind = HOST_SPECIAL};
    struct dxf_error missing;
    if (strcmp(operand->path, "-") != 0 && !host_status(operand->path, &status, &missing))
        return true;
    operand->is_folder = status.kind == HOST_FOLDER;
    operand->is_file = !operand->is_folder;
    operand->is_consumed = status.kind == HOST_SPECIAL;
    if (!operand->is_file)
        return true;
    if (operand->is_consumed
            ? !host_read_file(operand->path, DXF_MAX_LOCK_SIZE, &operand->content, error)
            : !read_start(operand->path, &operand->content, error))
        return false;
    operand->is_lock = starts_as_lock(&operand->content);
    return true;
}

static bool is_excluded_from_lock(void *request, const char *name)
{
    return is_name_excluded(request, name);
}

static enum exit_status read_lock(const struct invocation *invocation, struct operand *operand,
                                  dxf_baseline *baseline)
{
    struct dxf_error error;
    struct text *text = &operand->content;
    if (!operand->is_consumed)
        depfile_add(invocation, operand->path);
    bool is_text = operand->is_consumed
                       ? host_decode_text(text, &error)
                       : host_read_text(operand->path, DXF_MAX_LOCK_SIZE, text, &error);
    struct input_request request = {.excludes = invocation->excludes.at,
                                    .exclude_count = invocation->excludes.count};
    dxf_baseline_exclude(baseline, is_excluded_from_lock, &request);
    bool is_read =
        is_text && dxf_baseline_read_lock(baseline, text->data, text->size, &error) == DXF_OK;
    dxf_baseline_exclude(baseline, NULL, NULL);
    return is_read ? STATUS_CLEAN : fail("%s: %s", operand->path, error.message);
}

static enum exit_status gather_operand(const struct invocation *invocation, const char *path,
                                       struct gatherer *gatherer, enum origin *origin)
{
    struct operand operand = {.path = path};
    struct dxf_error error;
    enum exit_status status;
    gatherer->file_name = host_base_name(path);
    if (!look_at(&operand, &error))
        status = fail("%s: %s", path, error.message);
    else if (operand.is_lock && gatherer->baselines[1])
        status = fail("%s: a forecast needs the shaders themselves, not a lock file", path);
    else if (operand.is_lock)
        status = read_lock(invocation, &operand, gatherer->baselines[0]);
    else
        status = gather_shaders(invocation, (struct strings){&path, 1},
                                operand.is_consumed ? &operand.content : NULL, gatherer);
    text_free(&operand.content);

    /* The names in an archive leave the archive's own name out. */
    bool names_itself = operand.is_file && gatherer->file_name;
    *origin = operand.is_lock     ? ORIGIN_LOCK
              : operand.is_folder ? ORIGIN_FOLDER
              : names_itself      ? ORIGIN_FILE
                                  : ORIGIN_COLLECTION;
    return status;
}

enum exit_status gather_side(const struct invocation *invocation, const char *path,
                             dxf_baseline *baseline, enum origin *origin)
{
    return gather_operand(invocation, path, &(struct gatherer){.baselines = {baseline}}, origin);
}

enum exit_status gather_forecast(const struct invocation *invocation, const char *path,
                                 dxf_baseline *today, dxf_baseline *upgraded)
{
    /* Unless told otherwise, a compiler builds for its own validator version. */
    struct invocation forecast = for_profiles(invocation);
    if (!forecast.validator)
        forecast.validator = dxf_release_find(forecast.release)->validator;
    struct gatherer gatherer = {.baselines = {today, upgraded}, .forecast = &forecast};
    enum origin origin;
    return gather_operand(invocation, path, &gatherer, &origin);
}

bool is_shader_file(const char *path)
{
    struct host_status status;
    struct dxf_error error;
    struct text start = {0};
    bool is_shader = strcmp(path, "-") != 0 && host_status(path, &status, &error) &&
                     status.kind == HOST_FILE && read_start(path, &start, &error) &&
                     dxf_identify(start.data, start.size) != DXF_CONTENT_OTHER;
    text_free(&start);
    return is_shader;
}

enum exit_status gather_for_lock(const struct invocation *invocation, dxf_baseline *baseline)
{
    struct gatherer gatherer = {.baselines = {baseline}, .reports_damage = true};
    enum exit_status status = gather_shaders(invocation, invocation->operands, NULL, &gatherer);
    return gatherer.damaged ? DXF_MAX(status, STATUS_FINDINGS) : status;
}
