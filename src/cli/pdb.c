#include "cli/pdb.h"

#include "host/file.h"

#include <string.h>

#define MAX_PDB_SIZE ((size_t)1 << 30)

struct search {
    dxf_shader *shader;
    const char *recorded_name, *shader_name;
    struct text path, *problem;
};

static bool try_path(struct search *search)
{
    const char *path = text_string(&search->path);
    struct host_status status;
    struct dxf_error error;
    if (search->path.failed || !host_status(path, &status, &error) || status.kind != HOST_FILE)
        return false;
    struct text content = {0};
    bool attached = host_read_file(path, MAX_PDB_SIZE, &content, &error) &&
                    dxf_shader_attach_pdb(search->shader, text_string(&content), content.size,
                                          &error) == DXF_OK;
    text_free(&content);
    if (!attached && search->problem->size == 0)
        text_printf(search->problem, "%s: %s", path, error.message);
    return attached;
}

static bool try_name(struct search *search, const char *name, size_t length, const char *suffix)
{
    size_t folder_length = search->path.size;
    text_printf(&search->path, "%.*s%s", (int)length, name, suffix);
    bool attached = try_path(search);
    text_truncate(&search->path, folder_length);
    return attached;
}

/* The search's path is empty or ends in a separator. */
static bool try_folder(struct search *search)
{
    const char *recorded = search->recorded_name, *own = search->shader_name;
    const char *dot = strrchr(own, '.');
    return (recorded && try_name(search, recorded, strlen(recorded), "")) ||
           (dot && try_name(search, own, (size_t)(dot - own), ".pdb")) ||
           try_name(search, own, strlen(own), ".pdb");
}

/* The recorded path is the build machine's, with either separator. Dropping its folders also keeps
 * a shader from steering us to any file that it likes. */
static const char *without_folders(const char *path)
{
    for (const char *at = path; at && *at; at++)
        if (*at == '/' || *at == '\\' || *at == ':')
            path = at + 1;
    return path;
}

bool pdb_attach(const struct visit *visit, struct strings places, struct text *problem)
{
    const struct input *input = visit->input;
    struct search search = {.shader = visit->shader,
                            .recorded_name = without_folders(dxf_shader_pdb_name(visit->shader)),
                            .shader_name = host_base_name(input->path),
                            .problem = problem};
    bool attached = false;
    for (size_t i = 0; !attached && i < places.count; i++) {
        text_truncate(&search.path, 0);
        text_add_string(&search.path, places.at[i]);
        attached = try_path(&search);
        if (*host_base_name(places.at[i]))
            text_add_string(&search.path, "/");
        attached = attached || try_folder(&search);
    }
    if (!attached && input->file) {
        text_truncate(&search.path, 0);
        text_add(&search.path, input->file, (size_t)(host_base_name(input->file) - input->file));
        attached = try_folder(&search);
    }
    problem->failed |= search.path.failed;
    text_free(&search.path);
    return attached;
}
