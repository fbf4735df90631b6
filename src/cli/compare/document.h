/* `check` and `show` as Markdown or HTML. A document leads with its summary, so it gathers every
 * shader before it writes. The calls follow those of a struct input_sink. */
#ifndef DXF_CLI_COMPARE_DOCUMENT_H
#define DXF_CLI_COMPARE_DOCUMENT_H

#include "cli/cli.h"

enum document_kind {
    DOCUMENT_CHECK, /* leads with the findings */
    DOCUMENT_SHOW   /* leads with the requirements */
};

struct document;

/* `format` is FORMAT_MARKDOWN or FORMAT_HTML. NULL when memory ran out. */
struct document *document_create(enum document_kind kind, enum output_format format);

/* On any thread. `fails` is whether the shader counts against the exit status. */
void document_visit(const char *path, const struct dxf_report *report, bool fails,
                    struct text *result);

/* Takes exactly what one document_visit() added. False when memory ran out. */
bool document_commit(struct document *document, const char *result, size_t size);

/* Counts errors that belong to no shader and went to standard error, so that a run with an
 * unreadable path or an expired waiver does not read as passed. */
void document_add_errors(struct document *document, size_t count);

/* Adds the whole document to `out`, whose `failed` tells whether memory ran out. */
void document_finish(struct document *document, struct text *out);

/* Accepts NULL. */
void document_destroy(struct document *document);

#endif
