/* Finds the shaders under some paths, in whatever form they ship, and hands them to worker threads.
 * The results come back in input order, and memory does not grow with the number of shaders. */
#ifndef DXF_INPUTS_INPUTS_H
#define DXF_INPUTS_INPUTS_H

#include "host/text.h"

#include <dxflags/dxflags.h>

enum input_kind {
    INPUT_SHADER, /* a container or a SPIR-V module, perhaps damaged */
    INPUT_BROKEN, /* should hold a shader but does not: an LFS pointer, a torn archive; exit 1 */
    INPUT_NOT_SHADER, /* named directly, and holds no shader; exit 2 */
    INPUT_UNREADABLE  /* exit 2 */
};

/* Valid during the call that it is passed to. */
struct input {
    enum input_kind kind;
    bool is_whole_file;
    /* For people and JSON: "out/a.dxil", "out/b.zip/c.dxil", "d.h#g_main", "e.pak@0x1c40". */
    const char *path;
    /* `path` without the folder or archive that the user named, with `/` between its parts. For a
     * file named directly it starts at the file's base name. A container in a pack goes by its
     * number, "e.pak@3", since a rebuild changes its offset. */
    const char *name;
    const char *file;       /* the file on disk that holds it, or NULL for standard input */
    struct dxf_bytes bytes; /* INPUT_SHADER */
    const char *problem;    /* any other kind: the cause, without the path */
};

struct input_sink {
    void *user;
    /* Per thread, one call at a time. A NULL from `start` means that memory ran out. */
    void *(*start)(void *user);
    void (*stop)(void *user, void *worker);
    /* On any thread: adds to `result` whatever `commit` needs, as bytes. It may be left empty. */
    void (*visit)(void *worker, const struct input *input, struct text *result);
    /* One at a time, in input order, with what one `visit` added; the bytes may be misaligned.
     * False ends the run early. */
    bool (*commit)(void *user, const char *result, size_t size);
    /* May be NULL. Before some visits: the bytes of the inputs that they will get, in order. */
    void (*foresee)(void *worker, const struct dxf_bytes *upcoming, size_t count);
};

struct input_request {
    const char *const *paths; /* files, folders, "-" for standard input, "@file" for a list */
    size_t path_count;
    struct dxf_bytes content;    /* if set, what the one path held: a pipe that was already read */
    const char *const *excludes; /* globs */
    size_t exclude_count;
    unsigned jobs;             /* 0 for one per core */
    bool progress;             /* show it on standard error, if that is a terminal */
    struct text *dependencies; /* if not NULL, gets each file and folder read, each with a NUL */
};

struct input_totals {
    size_t skipped_files; /* in folders and archives, with no shader in them */
    size_t skipped_pdbs;  /* those of them that are PDBs */
};

/* False when `commit` said so, or when memory ran out. */
bool inputs_run(const struct input_request *request, const struct input_sink *sink,
                struct input_totals *totals);

#endif
