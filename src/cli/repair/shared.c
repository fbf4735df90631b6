#include "cli/repair/shared.h"

#include "cli/display.h"
#include "host/file.h"

#include <stdio.h>
#include <string.h>

enum exit_status with_single(const struct invocation *invocation,
                             enum exit_status (*work)(const struct single *single,
                                                      const struct invocation *invocation))
{
    struct single single;
    enum exit_status status = single_open(&single, invocation);
    if (status == STATUS_CLEAN)
        status = work(&single, invocation);
    single_close(&single);
    return status;
}

enum exit_status refuse(const struct single *single, const struct dxf_error *error)
{
    fail("%s: %s", text_string(&single->path), error->message);
    bool is_finding = error->status == DXF_E_DAMAGED || error->status == DXF_E_REFUSED;
    return is_finding ? STATUS_FINDINGS : STATUS_USAGE;
}

bool overwrites_input(const struct invocation *invocation)
{
    struct host_status input;
    struct host_status output;
    struct dxf_error error;
    return host_status(invocation->operands.at[0], &input, &error) && input.kind == HOST_FILE &&
           host_status(invocation->output, &output, &error) && input.volume == output.volume &&
           input.index == output.index;
}

enum exit_status write_output(const struct invocation *invocation, const void *data, size_t size)
{
    struct dxf_error error;
    return host_write_file(invocation->output, data, size, &error)
               ? STATUS_CLEAN
               : fail("%s: %s", invocation->output, error.message);
}

void print_remarks(const struct invocation *invocation, struct text *remarks)
{
    if (strcmp(invocation->output, "-") == 0)
        fputs(text_string(remarks), stderr);
    else
        output_text(remarks);
    text_free(remarks);
}

void print_changes(const struct invocation *invocation, const char *path,
                   const char *const *changes, size_t count)
{
    struct text out = {0};
    for (size_t i = 0; i < count; i++)
        display_printf(&out, "%s: %s\n", path, changes[i]);
    if (!count)
        display_printf(&out, "%s: nothing to change\n", path);
    print_remarks(invocation, &out);
}
