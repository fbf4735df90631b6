#include "cli/depfile.h"

#include "cli/output.h"
#include "host/file.h"

#include <string.h>

#define DEPFILE_SUFFIX ".d"

void depfile_add(const struct invocation *invocation, const char *path)
{
    if (invocation->dependencies)
        text_add(invocation->dependencies, path, strlen(path) + 1);
}

/* As GCC writes a path, which Make and Ninja both read. */
static void add_path(struct text *out, const char *path, size_t length)
{
    size_t backslashes = 0;
    for (const char *at = path; at < path + length; at++) {
        /* A colon before a separator follows a drive letter. */
        if (strchr(" \t#", *at) || (*at == ':' && !host_is_separator(at[1])))
            for (size_t i = 0; i <= backslashes; i++)
                text_add_string(out, "\\");
        if (*at == '$')
            text_add_string(out, "$");
        text_add(out, at, 1);
        backslashes = *at == '\\' ? backslashes + 1 : 0;
    }
}

static void add_target(struct text *out, const struct invocation *invocation)
{
    if (invocation->output && strcmp(invocation->output, "-") != 0) {
        add_path(out, invocation->output, strlen(invocation->output));
        return;
    }
    size_t length = strlen(invocation->depfile), suffix = strlen(DEPFILE_SUFFIX);
    if (length > suffix && strcmp(invocation->depfile + length - suffix, DEPFILE_SUFFIX) == 0)
        length -= suffix;
    add_path(out, invocation->depfile, length);
}

static enum exit_status add_rules(struct text *out, const struct invocation *invocation)
{
    const struct text *paths = invocation->dependencies;
    const char *first = text_string(paths), *end = first + paths->size;
    add_target(out, invocation);
    text_add_string(out, ":");
    for (const char *path = first; path < end; path += strlen(path) + 1) {
        if (strpbrk(path, "\r\n"))
            return fail("%s: a depfile cannot name a path with a line break", path);
        text_add_string(out, " \\\n  ");
        add_path(out, path, strlen(path));
    }
    text_add_string(out, "\n");

    /* Without an empty rule for each file, Make stops when one is deleted. */
    for (const char *path = first; path < end; path += strlen(path) + 1) {
        add_path(out, path, strlen(path));
        text_add_string(out, ":\n");
    }
    return out->failed || paths->failed ? fail_out_of_memory() : STATUS_CLEAN;
}

enum exit_status depfile_write(const struct invocation *invocation)
{
    struct text rules = {0};
    struct dxf_error error;
    enum exit_status status = add_rules(&rules, invocation);
    if (status == STATUS_CLEAN &&
        !host_write_file(invocation->depfile, rules.data, rules.size, &error))
        status = fail("%s: %s", invocation->depfile, error.message);
    text_free(&rules);
    return status;
}
