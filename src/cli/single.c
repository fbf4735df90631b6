#include "cli/single.h"

#include "cli/batch.h"
#include "cli/output.h"

#include <string.h>

struct search {
    struct single *single;
    size_t found;
    bool is_broken; /* then the bytes are the cause */
};

struct heading {
    bool is_whole_file, is_broken;
};

/* Gives a heading, the path, a NUL and the bytes. */
static enum exit_status copy_input(const struct visit *visit, struct text *result)
{
    const struct input *input = visit->input;
    struct heading heading = {input->is_whole_file, input->kind == INPUT_BROKEN};
    text_add(result, &heading, sizeof heading);
    text_add(result, input->path, strlen(input->path) + 1);
    if (heading.is_broken)
        text_add_string(result, visit->report->diagnostics[0].message);
    else
        text_add(result, input->bytes.data, input->bytes.size);
    return STATUS_CLEAN;
}

static bool keep_first(void *user, const char *result, size_t size)
{
    struct search *search = user;
    if (search->found++ > 0)
        return true;
    struct heading heading;
    memcpy(&heading, result, sizeof heading);
    const char *path = result + sizeof heading;
    const char *bytes = path + strlen(path) + 1;

    struct single *single = search->single;
    search->is_broken = heading.is_broken;
    single->is_whole_file = heading.is_whole_file;
    text_add_string(&single->path, path);
    text_add(&single->bytes, bytes, size - (size_t)(bytes - result));
    return !single->path.failed && !single->bytes.failed;
}

enum exit_status single_open(struct single *single, const struct invocation *invocation)
{
    *single = (struct single){0};
    struct search search = {.single = single};
    struct batch batch = {.invocation = invocation,
                          .paths = {invocation->operands.at, 1},
                          .only_finds = true,
                          .user = &search,
                          .visit = copy_input,
                          .commit = keep_first};
    if (batch_run(&batch, NULL) == STATUS_USAGE)
        return STATUS_USAGE;
    if (search.found > 1)
        return fail("%s: holds %zu shaders, and this command takes one", batch.paths.at[0],
                    search.found);
    const char *path = text_string(&single->path);
    if (search.is_broken) {
        fail("%s: %s", path, text_string(&single->bytes));
        return STATUS_FINDINGS;
    }

    if (!session_open(&single->session, invocation, NULL))
        return fail_out_of_memory();
    struct dxf_error error;
    if (dxf_shader_load(single->session.shader, single->bytes.data, single->bytes.size, path,
                        &error) != DXF_OK) {
        fail("%s: %s", path, error.message);
        return error.status == DXF_E_NO_MEMORY ? STATUS_USAGE : STATUS_FINDINGS;
    }
    single->report = dxf_shader_report(single->session.shader);
    return STATUS_CLEAN;
}

void single_close(struct single *single)
{
    session_close(&single->session);
    text_free(&single->path);
    text_free(&single->bytes);
}
