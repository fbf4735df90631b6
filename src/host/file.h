/* Files and folders. Paths are UTF-8 on Windows. On failure `error` gets the cause, without the
 * path, and the status DXF_E_NO_MEMORY or DXF_E_ARGUMENT. */
#ifndef DXF_HOST_FILE_H
#define DXF_HOST_FILE_H

#include "host/text.h"

#include <dxflags/dxflags.h>

/* Replaces `content` with the whole file, or with standard input for "-". It is read, not mapped,
 * because a build may shorten it meanwhile. */
bool host_read_file(const char *path, size_t limit, struct text *content, struct dxf_error *error);

/* The same for a file that a person wrote, passed through host_decode_text(). */
bool host_read_text(const char *path, size_t limit, struct text *content, struct dxf_error *error);

/* Turns UTF-8 or UTF-16, with or without a byte-order mark and with any line ends, into UTF-8
 * with no mark and "\n". It refuses binary data, so the result holds no NUL. */
bool host_decode_text(struct text *content, struct dxf_error *error);

enum host_encoding {
    HOST_UTF8,
    HOST_UTF16_LITTLE,
    HOST_UTF16_BIG
};

/* What text that starts with these bytes is in. `mark_size` gets that of the byte-order mark. */
enum host_encoding host_text_encoding(struct dxf_bytes start, size_t *mark_size);

/* The byte, or the UTF-16 unit, that starts at `at`. */
static inline unsigned host_text_unit(const uint8_t *at, enum host_encoding encoding)
{
    if (encoding == HOST_UTF8)
        return at[0];
    return (unsigned)(encoding == HOST_UTF16_BIG ? at[0] << 8 | at[1] : at[1] << 8 | at[0]);
}

/* Writes a file whole or not at all, also on a full disk or an interrupt. A file that exists keeps
 * its mode, and a symbolic link is followed. "-", a pipe or a device is written as it is. Only one
 * thread may be in here at a time. */
bool host_write_file(const char *path, const void *data, size_t size, struct dxf_error *error);

enum host_kind {
    HOST_FILE,
    HOST_FOLDER,
    HOST_SPECIAL, /* a pipe, a socket or a device */
    HOST_UNKNOWN  /* in a listing: a link, or the file system does not tell; ask host_status() */
};

struct host_status {
    enum host_kind kind;
    uint64_t size;
    uint64_t volume, index; /* together they identify the file */
};

/* Follows symbolic links. */
bool host_status(const char *path, struct host_status *status, struct dxf_error *error);

/* Calls `found` for each entry but "." and "..", in no order. */
typedef void host_entry_function(void *user, const char *name, enum host_kind kind);
bool host_list_folder(const char *path, host_entry_function *found, void *user,
                      struct dxf_error *error);

bool host_is_separator(char character);
/* What follows the last separator. */
const char *host_base_name(const char *path);

struct host_file {
    intptr_t handle;
};

/* For reading; "-" is standard input. */
bool host_open(const char *path, struct host_file *file, struct dxf_error *error);
/* The same for several files, which is quicker where they share a folder. It leaves one at
 * HOST_NOT_OPEN for a NULL path, on a failure, and when few more may be open. */
#define HOST_NOT_OPEN (-1)
void host_open_files(const char *const *paths, size_t count, struct host_file *files);

/* May get less than `size`, and gets nothing only at the end. */
bool host_read(struct host_file file, void *buffer, size_t size, size_t *got,
               struct dxf_error *error);
/* `whence` is SEEK_SET, SEEK_CUR or SEEK_END. The new position, or -1 for a pipe. */
int64_t host_seek(struct host_file file, int64_t offset, int whence);
void host_close(struct host_file file);
/* Passes over those at HOST_NOT_OPEN, and leaves all so. */
void host_close_files(struct host_file *files, size_t count);

#endif
