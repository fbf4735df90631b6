/* libarchive, loaded when the first archive is met. Linked, it and the XML and ICU libraries that
 * it pulls in would triple the time of a run on one shader. */
#ifndef DXF_INPUTS_LIBARCHIVE_H
#define DXF_INPUTS_LIBARCHIVE_H

#include <archive.h>
#include <archive_entry.h>
#include <dxflags/dxflags.h>

/* clang-format off */
#define LIBARCHIVE_FUNCTIONS(X) \
    X(entry_filetype) X(entry_hardlink) X(entry_pathname) X(entry_pathname_utf8) X(errno) \
    X(error_string) X(filter_bytes) X(filter_count) X(read_data) X(read_free) X(read_new) \
    X(read_next_header) X(read_open1) X(read_set_callback_data) X(read_set_read_callback) \
    X(read_set_seek_callback) X(read_support_filter_bzip2) X(read_support_filter_gzip) \
    X(read_support_filter_lz4) X(read_support_filter_xz) X(read_support_format_7zip) \
    X(read_support_format_empty) X(read_support_format_raw) X(read_support_format_tar) \
    X(read_support_format_zip)
/* clang-format on */

struct libarchive {
#define DECLARE(name) __typeof__(archive_##name) *archive_##name;
    LIBARCHIVE_FUNCTIONS(DECLARE)
#undef DECLARE
};

/* Any thread may call it. */
const struct libarchive *libarchive_load(struct dxf_error *error);

#endif
