/* What the readers of the forms share. Each reads its stream and emits the shaders in it; a
 * failure of the stream is left to whoever made that stream. */
#ifndef DXF_INPUTS_FORMS_H
#define DXF_INPUTS_FORMS_H

#include "inputs/scan.h"

/* scan.c */

/* To return to after the path and the name were extended. */
struct label {
    size_t path_size, name_size;
};
struct label scan_label(const struct scanner *scanner);
void scan_restore_label(struct scanner *scanner, struct label label);

void scan_emit_shader(struct scanner *scanner, struct dxf_bytes bytes);
void scan_emit_problem(struct scanner *scanner, enum input_kind kind, const char *problem);
void scan_emit_error(struct scanner *scanner, const struct dxf_error *error);
void scan_emit_too_large(struct scanner *scanner, const char *what);

/* Reads a file, whatever its form, and reports its failure. */
void scan_outermost(struct scanner *scanner, struct stream *stream);
/* The same for what `outer` expands to. */
void scan_expansion(struct scanner *scanner, struct stream *outer, stream_read_function *read,
                    void *source);
/* Fails `outer` if so many more layers are past the limit. */
bool scan_may_nest(const struct scanner *scanner, struct stream *outer, size_t layers);

/* pack.c */

/* How much of a container's header tells whether it is one. */
#define CONTAINER_PREFIX_SIZE 36

/* Whether the fields after the magic are those of a container. */
bool has_container_fields(struct dxf_bytes bytes);
#define NO_MAGIC_PROBLEM "a damaged container: offset 0x0 does not hold DXBC"
/* The offset of the first container in `bytes`, sound or damaged; `bytes.size` if there is none. */
size_t find_container(struct dxf_bytes bytes);
void scan_pack(struct scanner *scanner, struct stream *stream);
/* For a stream that starts with the magic: one container, or a pack with no header. */
void scan_containers(struct scanner *scanner, struct stream *stream);

/* source.c */

void scan_source(struct scanner *scanner, struct stream *stream);

/* archive.c */

/* NULL unless these are the first bytes of something that libarchive is to read. */
const struct archive_form *find_archive_form(struct dxf_bytes start);
void scan_archive(struct scanner *scanner, struct stream *stream, const struct archive_form *form);

/* zstd.c */

bool starts_as_zstd(struct dxf_bytes start);
void scan_zstd(struct scanner *scanner, struct stream *stream);

#endif
