#include "shader_files.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>

/* nftw() passes nothing along. */
static struct shader_files files;

static int add_if_shader(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)place;
    if (kind != FTW_F || status->st_size == 0)
        return 0;
    struct file file = read_whole_file(path);
    enum dxf_content content = dxf_identify(file.data, file.size);
    if (content != DXF_CONTENT_CONTAINER && content != DXF_CONTENT_SPIRV) {
        free(file.data);
        return 0;
    }
    struct file *grown = realloc(files.at, (files.count + 1) * sizeof *files.at);
    require(grown);
    files.at = grown;
    files.at[files.count++] = file;
    return 0;
}

static void add_folder(const char *variable, const char *folder)
{
    const char *root = getenv(variable);
    if (!root || !*root)
        return;
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", root, folder);
    require(nftw(path, add_if_shader, 16, 0) == 0);
}

int read_shader_files(void **state)
{
    add_folder("DXF_SOURCE", "samples");
    add_folder("DXF_SOURCE", "tests/data");
    add_folder("DXF_CORPUS", ".");
    require(files.count > 0);
    print_message("%lu shaders\n", (unsigned long)files.count);
    *state = &files;
    return 0;
}

int free_shader_files(void **state)
{
    (void)state;
    for (size_t i = 0; i < files.count; i++)
        free(files.at[i].data);
    free(files.at);
    return 0;
}
