/* Tells the form of a stream, and names and emits what the readers find. */
#include "host/error.h"
#include "inputs/forms.h"
#include "inputs/guess.h"

#include <string.h>

/* A file may expand to the allowance plus the ratio times its size, all its layers together. */
#define EXPANSION_ALLOWANCE ((uint64_t)1 << 30)
#define EXPANSION_RATIO 200

struct label scan_label(const struct scanner *scanner)
{
    return (struct label){scanner->path.size, scanner->name.size};
}

void scan_restore_label(struct scanner *scanner, struct label label)
{
    text_truncate(&scanner->path, label.path_size);
    text_truncate(&scanner->name, label.name_size);
}

static void emit(struct scanner *scanner, struct input input)
{
    const char *file = scanner->file->path;
    input.path = text_string(&scanner->path);
    input.name = text_string(&scanner->name);
    input.file = strcmp(file, "-") == 0 ? NULL : file;
    input.is_whole_file =
        scanner->depth == 0 && !scanner->in_source && strcmp(input.path, file) == 0;
    scanner->emitted++;
    scanner->emit(scanner->user, &input);
}

void scan_emit_shader(struct scanner *scanner, struct dxf_bytes bytes)
{
    emit(scanner, (struct input){.kind = INPUT_SHADER, .bytes = bytes});
}

void scan_emit_problem(struct scanner *scanner, enum input_kind kind, const char *problem)
{
    emit(scanner, (struct input){.kind = kind, .problem = problem});
}

void scan_emit_error(struct scanner *scanner, const struct dxf_error *error)
{
    scan_emit_problem(scanner, error->status == DXF_E_DAMAGED ? INPUT_BROKEN : INPUT_UNREADABLE,
                      error->message);
}

void scan_emit_too_large(struct scanner *scanner, const char *what)
{
    struct dxf_error error;
    host_fail(&error, DXF_E_DAMAGED, "%s past the limit of %zu MB", what,
              DXF_MAX_SHADER_SIZE >> 20);
    scan_emit_error(scanner, &error);
}

static void scan_spirv(struct scanner *scanner, struct stream *stream)
{
    if (stream_need(stream, DXF_MAX_SHADER_SIZE + 1))
        scan_emit_too_large(scanner, "a SPIR-V module");
    else if (!stream_failed(stream))
        scan_emit_shader(scanner, stream->window);
}

/* Such as a note that begins with the word DXBC. A container has a zero in its version. */
static bool is_prose(struct dxf_bytes start)
{
    bool has_room_for_version = start.size >= CONTAINER_PREFIX_SIZE;
    return !memchr(start.data, 0, DXF_MIN(start.size, CONTAINER_PREFIX_SIZE)) &&
           (has_room_for_version || start.data[start.size - 1] == '\n') && looks_like_text(start);
}

/* For a stream that is not itself a shader or an archive. */
static void scan_other(struct scanner *scanner, struct stream *stream, enum dxf_content content)
{
    bool is_named = scanner->file->is_named && scanner->depth == 0;
    uint8_t start[GUESS_SIZE];
    size_t start_size = DXF_MIN(stream->window.size, sizeof start), emitted = scanner->emitted;
    memcpy(start, stream->window.data, start_size);

    if (content == DXF_CONTENT_PDB) /* its container is debug information, and not shipped */
        scanner->totals.skipped_pdbs += !is_named;
    else if (may_be_source(stream->window))
        scan_source(scanner, stream);
    else
        scan_pack(scanner, stream);
    if (scanner->emitted > emitted || stream_failed(stream))
        return;

    struct guess guess =
        guess_content((struct dxf_bytes){start, start_size}, text_string(&scanner->path), is_named);
    if (guess.is_lost_shader || is_named)
        scan_emit_problem(scanner, guess.is_lost_shader ? INPUT_BROKEN : INPUT_NOT_SHADER,
                          guess.description);
    else
        scanner->totals.skipped_files++;
}

static void scan_stream(struct scanner *scanner, struct stream *stream)
{
    stream_need(stream, GUESS_SIZE);
    if (stream_failed(stream))
        return;
    struct dxf_bytes start = stream->window;
    enum dxf_content content = dxf_identify(start.data, start.size);
    const struct archive_form *archive = find_archive_form(start);
    if (content == DXF_CONTENT_SPIRV)
        scan_spirv(scanner, stream);
    else if (archive)
        scan_archive(scanner, stream, archive);
    else if (content == DXF_CONTENT_CONTAINER && !is_prose(start))
        scan_containers(scanner, stream);
    else if (starts_as_zstd(start))
        scan_zstd(scanner, stream);
    else
        scan_other(scanner, stream, content);
}

static bool has_expanded_too_far(const struct scanner *scanner)
{
    return scanner->expanded_size > EXPANSION_ALLOWANCE + EXPANSION_RATIO * scanner->stored_size;
}

struct expansion {
    struct scanner *scanner;
    stream_read_function *read;
    void *source;
};

static bool read_expansion(void *source, void *buffer, size_t size, size_t *got,
                           struct dxf_error *error)
{
    const struct expansion *expansion = source;
    struct scanner *scanner = expansion->scanner;
    if (!expansion->read(expansion->source, buffer, size, got, error))
        return false;
    scanner->expanded_size += *got;
    if (has_expanded_too_far(scanner) || !scanner->keep_going(scanner->user, 0))
        return host_fail(error, DXF_E_REFUSED, "abandoned");
    return true;
}

bool scan_may_nest(const struct scanner *scanner, struct stream *outer, size_t layers)
{
    return scanner->depth + layers <= MAX_NESTING ||
           host_fail(&outer->error, DXF_E_DAMAGED,
                     "archives and compressions nest deeper than the limit of %d", MAX_NESTING);
}

void scan_expansion(struct scanner *scanner, struct stream *outer, stream_read_function *read,
                    void *source)
{
    if (!scan_may_nest(scanner, outer, 1))
        return;
    struct expansion expansion = {scanner, read, source};
    struct stream inner = {
        .read = read_expansion, .source = &expansion, .memory = &scanner->memory[++scanner->depth]};
    scan_stream(scanner, &inner);
    /* Checksums come last, and the limit also counts what is passed over. */
    while (!stream_failed(&inner) && stream_take(&inner).size)
        continue;
    /* What fails the whole file is passed outward, to be reported once. */
    if (inner.error.status == DXF_E_REFUSED)
        outer->error = inner.error;
    else if (stream_failed(&inner) && !stream_failed(outer))
        scan_emit_error(scanner, &inner.error);
    scanner->depth--;
}

void scan_outermost(struct scanner *scanner, struct stream *stream)
{
    scan_stream(scanner, stream);
    if (has_expanded_too_far(scanner))
        host_fail(&stream->error, DXF_E_DAMAGED,
                  "expands past the limit of %u GB plus %d times its own size",
                  (unsigned)(EXPANSION_ALLOWANCE >> 30), EXPANSION_RATIO);
    if (stream_failed(stream))
        scan_emit_error(scanner, &stream->error);
    else if (scanner->emitted == 0 && scanner->file->is_named)
        scan_emit_problem(scanner, INPUT_NOT_SHADER, "an archive with no shader in it");
}
