/* Archives, and the compressions that libarchive reads. Each layer is read on its own, so that a
 * .tar.gz is a tar that a gzip stream expands to. */
#include "host/error.h"
#include "host/system.h"
#include "inputs/exclude.h"
#include "inputs/forms.h"
#include "inputs/libarchive.h"

#include <errno.h>
#include <stddef.h>
#include <string.h>

/* Of a zip or 7z that comes through a pipe or out of another archive. */
#define MAX_BUFFERED_SIZE ((size_t)256 << 20)

enum archive_layout {
    LAYOUT_COMPRESSION, /* one stream with no name */
    LAYOUT_SEQUENTIAL,
    LAYOUT_INDEXED /* has its index at the end */
};

struct archive_form {
    const char *name, *magic;
    size_t magic_size, magic_offset;
    enum archive_layout layout;
    size_t support; /* the offset in struct libarchive of the function that enables it */
};

#define MAGIC(bytes, offset) bytes, sizeof(bytes) - 1, offset
#define SUPPORT(what) offsetof(struct libarchive, archive_read_support_##what)
static const struct archive_form forms[] = {
    {"zip", MAGIC("PK\3\4", 0), LAYOUT_INDEXED, SUPPORT(format_zip)},
    {"7z", MAGIC("7z\xBC\xAF\x27\x1C", 0), LAYOUT_INDEXED, SUPPORT(format_7zip)},
    {"gzip", MAGIC("\x1F\x8B\x08", 0), LAYOUT_COMPRESSION, SUPPORT(filter_gzip)},
    {"xz", MAGIC("\3757zXZ\0", 0), LAYOUT_COMPRESSION, SUPPORT(filter_xz)},
    {"bzip2", MAGIC("1AY&SY", 4), LAYOUT_COMPRESSION, SUPPORT(filter_bzip2)},
    {"lz4", MAGIC("\x04\x22\x4D\x18", 0), LAYOUT_COMPRESSION, SUPPORT(filter_lz4)},
    {"tar", MAGIC("ustar\0", 257), LAYOUT_SEQUENTIAL, SUPPORT(format_tar)},
    {"tar", MAGIC("ustar  \0", 257), LAYOUT_SEQUENTIAL, SUPPORT(format_tar)},
};

struct reader {
    struct scanner *scanner;
    const struct archive_form *form;
    const struct libarchive *library;
    struct archive *archive;
    struct stream *stream;
    struct dxf_bytes whole; /* the archive, if it is all in memory */
    size_t last_block_size; /* libarchive may not have used all of it */
    bool is_beyond_repair;  /* and that was reported */
};

const struct archive_form *find_archive_form(struct dxf_bytes start)
{
    for (const struct archive_form *form = forms; form < forms + DXF_COUNT(forms); form++) {
        if (start.size >= form->magic_offset + form->magic_size &&
            memcmp(start.data + form->magic_offset, form->magic, form->magic_size) == 0)
            return form;
    }
    return NULL;
}

static la_ssize_t supply_block(struct archive *archive, void *user, const void **block)
{
    struct reader *reader = user;
    struct stream *stream = reader->stream;
    struct dxf_bytes taken = stream_take(stream);
    (void)archive;
    *block = taken.data;
    reader->last_block_size = taken.size;
    return stream_failed(stream) ? ARCHIVE_FATAL : (la_ssize_t)taken.size;
}

static la_int64_t seek(struct archive *archive, void *user, la_int64_t offset, int whence)
{
    const struct reader *reader = user;
    struct stream *stream = reader->stream;
    int64_t size = (int64_t)reader->whole.size;
    (void)archive;
    if (whence == SEEK_CUR) {
        offset += (int64_t)stream->offset;
        whence = SEEK_SET;
    }
    if (reader->whole.data) {
        offset += whence == SEEK_END ? size : 0;
        if (offset < 0 || offset > size)
            return ARCHIVE_FATAL;
        stream->window = (struct dxf_bytes){reader->whole.data + offset, (size_t)(size - offset)};
    } else {
        offset = stream->seek(stream->source, offset, whence);
        if (offset < 0)
            return ARCHIVE_FATAL;
        stream->window.size = 0;
        stream->ended = false;
    }
    stream->offset = (uint64_t)offset;
    return offset;
}

static bool fail(const struct reader *reader, struct dxf_error *error)
{
    const char *cause = reader->library->archive_error_string(reader->archive);
    if (reader->library->archive_errno(reader->archive) == ENOMEM)
        return host_fail_memory(error);
    return host_fail(error, DXF_E_DAMAGED, "the %s data cannot be read: %s", reader->form->name,
                     cause ? cause : "it is cut short or damaged");
}

static bool read_member(void *source, void *buffer, size_t size, size_t *got,
                        struct dxf_error *error)
{
    struct reader *reader = source;
    la_ssize_t count = reader->library->archive_read_data(reader->archive, buffer, size);
    *got = count > 0 ? (size_t)count : 0;
    reader->is_beyond_repair = count == ARCHIVE_FATAL;
    return count >= 0 || fail(reader, error);
}

static bool open_archive(struct reader *reader)
{
    const struct libarchive *library = reader->library;
    struct archive *archive = reader->archive;
    struct stream *stream = reader->stream;
    int (*support)(struct archive *);
    memcpy(&support, (const char *)library + reader->form->support, sizeof support);
    /* A warning means that it would run another program to do the work. */
    if (support(archive) != ARCHIVE_OK)
        return host_fail(&stream->error, DXF_E_ARGUMENT, "this build of libarchive cannot read %s",
                         reader->form->name);
    if (reader->form->layout == LAYOUT_COMPRESSION) {
        library->archive_read_support_format_raw(archive);
        library->archive_read_support_format_empty(archive);
    } else if (reader->form->layout == LAYOUT_INDEXED) {
        if (!stream->seek && stream_need(stream, MAX_BUFFERED_SIZE + 1))
            return host_fail(&stream->error, DXF_E_DAMAGED,
                             "a %s in a pipe or in another archive is over the limit of %zu MB",
                             reader->form->name, MAX_BUFFERED_SIZE >> 20);
        if (!stream->seek)
            reader->whole = stream->window;
        library->archive_read_set_seek_callback(archive, seek);
    }
    library->archive_read_set_read_callback(archive, supply_block);
    library->archive_read_set_callback_data(archive, reader);
    if (library->archive_read_open1(archive) == ARCHIVE_OK)
        return true;
    return !stream_failed(stream) && fail(reader, &stream->error);
}

static const char *member_path(const struct reader *reader, struct archive_entry *entry)
{
    const char *path = reader->library->archive_entry_pathname_utf8(entry);
    if (!path) /* in a code page that the archive does not name */
        path = reader->library->archive_entry_pathname(entry);
    if (!path)
        return "(unreadable name)";
    while (path[0] == '/' || (path[0] == '.' && path[1] == '/'))
        path++;
    return path;
}

static void scan_member(struct reader *reader, struct archive_entry *entry)
{
    struct scanner *scanner = reader->scanner;
    unsigned type = reader->library->archive_entry_filetype(entry);
    if (type == AE_IFDIR)
        return;
    struct label label = scan_label(scanner);
    const char *path = member_path(reader, entry);
    text_printf(&scanner->path, "/%s", path);
    text_printf(&scanner->name, "%s%s", label.name_size ? "/" : "", path);
    if (is_excluded(scanner->request, text_string(&scanner->path), label.path_size + 1)) {
        /* Passed over, and not counted. */
    } else if (type != AE_IFREG || reader->library->archive_entry_hardlink(entry)) {
        scanner->totals.skipped_files++;
    } else {
        scan_expansion(scanner, reader->stream, read_member, reader);
    }
    scan_restore_label(scanner, label);
}

/* libarchive ignores what follows a compressed stream, which may be the head of a pack. */
static void scan_rest(const struct reader *reader)
{
    struct stream *stream = reader->stream;
    uint64_t used = (uint64_t)reader->library->archive_filter_bytes(reader->archive, -1);
    stream_put_back(stream, (size_t)DXF_MIN(stream->offset - used, reader->last_block_size));
    scan_pack(reader->scanner, stream);
}

static void scan_entries(struct reader *reader)
{
    struct stream *stream = reader->stream;
    while (!reader->is_beyond_repair && !stream_failed(stream)) {
        struct archive_entry *entry;
        int result = reader->library->archive_read_next_header(reader->archive, &entry);
        if (result == ARCHIVE_EOF || stream_failed(stream))
            return;
        if (result != ARCHIVE_OK && result != ARCHIVE_WARN) {
            fail(reader, &stream->error);
        } else if (reader->form->layout != LAYOUT_COMPRESSION) {
            scan_member(reader, entry);
        } else {
            /* libarchive undoes a compression as often as it was applied. One filter is ours. */
            size_t layers = (size_t)reader->library->archive_filter_count(reader->archive) - 1;
            if (scan_may_nest(reader->scanner, stream, layers))
                scan_expansion(reader->scanner, stream, read_member, reader);
            return;
        }
    }
}

void scan_archive(struct scanner *scanner, struct stream *stream, const struct archive_form *form)
{
    struct reader reader = {scanner, form, libarchive_load(&stream->error), .stream = stream};
    if (!reader.library)
        return;
    host_use_utf8_locale();
    reader.archive = reader.library->archive_read_new();
    if (!reader.archive) {
        host_fail_memory(&stream->error);
        return;
    }
    /* An archive that the user named is like a folder: the names start inside it. */
    struct text outer_name = {0};
    bool is_root = scanner->file->is_named && form->layout != LAYOUT_COMPRESSION &&
                   strcmp(text_string(&scanner->path), scanner->file->path) == 0;
    if (is_root)
        text_swap(&scanner->name, &outer_name);
    if (open_archive(&reader))
        scan_entries(&reader);
    if (form->layout == LAYOUT_COMPRESSION && !stream_failed(stream) && !reader.is_beyond_repair)
        scan_rest(&reader);
    if (is_root) {
        outer_name.failed |= scanner->name.failed;
        text_swap(&scanner->name, &outer_name);
    }
    text_free(&outer_name);
    reader.library->archive_read_free(reader.archive);
}
