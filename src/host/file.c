#include "host/file.h"

#include "host/error.h"

#include <string.h>

static bool read_to_end(struct host_file file, size_t limit, struct text *content,
                        struct dxf_error *error)
{
    for (;;) {
        char block[1 << 15];
        size_t got = 0;
        if (!host_read(file, block, sizeof block, &got, error))
            return false;
        if (got == 0)
            return true;
        if (got > limit - content->size)
            return host_fail(error, DXF_E_ARGUMENT, "larger than the limit of %zu MB", limit >> 20);
        text_add(content, block, got);
        if (content->failed)
            return host_fail_memory(error);
    }
}

bool host_read_file(const char *path, size_t limit, struct text *content, struct dxf_error *error)
{
    struct host_file file;
    text_truncate(content, 0);
    if (!host_open(path, &file, error))
        return false;
    bool read = read_to_end(file, limit, content, error);
    host_close(file);
    return read;
}

bool host_read_text(const char *path, size_t limit, struct text *content, struct dxf_error *error)
{
    return host_read_file(path, limit, content, error) && host_decode_text(content, error);
}

const char *host_base_name(const char *path)
{
    const char *name = path + strlen(path);
    while (name > path && !host_is_separator(name[-1]))
        name--;
    return name;
}
