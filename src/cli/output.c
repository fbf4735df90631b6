#include "cli/output.h"

#include "cli/display.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static int first_write_error;

static void note_write_error(int error)
{
    if (!first_write_error)
        first_write_error = error ? error : EIO;
}

static void flush(void)
{
    if (fflush(stdout) != 0)
        note_write_error(errno);
}

enum exit_status fail(const char *format, ...)
{
    struct text message = {0};
    va_list arguments;
    va_start(arguments, format);
    display_vprintf(&message, format, arguments);
    va_end(arguments);
    /* A build log that holds both streams keeps their order. */
    flush();
    fprintf(stderr, "dxflags: %s\n", message.failed ? "out of memory" : text_string(&message));
    text_free(&message);
    return STATUS_USAGE;
}

enum exit_status fail_out_of_memory(void)
{
    return fail("out of memory");
}

enum exit_status fail_unknown(const char *what, const char *name, const char *suggestion)
{
    if (suggestion)
        return fail("unknown %s '%s'; did you mean '%s'?", what, name, suggestion);
    return fail("unknown %s '%s'", what, name);
}

bool output_bytes(const void *data, size_t size)
{
    if (!first_write_error && size > 0 && fwrite(data, 1, size, stdout) != size)
        note_write_error(errno);
    return !first_write_error;
}

bool output_text(const struct text *text)
{
    if (text->failed)
        note_write_error(ENOMEM);
    return output_bytes(text->data, text->size);
}

bool output_and_free(struct text *text)
{
    bool written = output_text(text);
    text_free(text);
    return written;
}

bool output_failed(void)
{
    return first_write_error != 0;
}

enum exit_status output_finish(void)
{
    flush();
    if (first_write_error == ENOMEM)
        return fail_out_of_memory();
    if (first_write_error)
        return fail("cannot write to standard output: %s", strerror(first_write_error));
    return STATUS_CLEAN;
}
