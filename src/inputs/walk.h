/* Turns the paths of a request into files, one at a time, each folder in the order of its names. */
#ifndef DXF_INPUTS_WALK_H
#define DXF_INPUTS_WALK_H

#include "host/file.h"
#include "inputs/inputs.h"
#include "inputs/tally.h"

struct walked_file {
    const char *path;
    const char *problem; /* why it cannot be read, or "" */
    size_t name_offset;  /* where in `path` the name of its shaders starts */
    bool is_named;       /* by the user, not found in a folder */
    bool is_special;     /* a pipe or a device */
};

/* Start one as {.request = request}. */
struct walk {
    const struct input_request *request;
    size_t next_path;
    struct text list; /* the current @file */
    size_t list_offset;
    struct folder *folder; /* the innermost that is open */
    struct tally linked_folders;
    struct text path;
    size_t name_offset;
    struct dxf_error error;
    bool failed; /* memory ran out */
};

/* False at the end. The strings in `file` last until the next call. */
bool walk_next(struct walk *walk, struct walked_file *file);
/* Whether walk_next() is sure to give false. */
bool walk_has_ended(const struct walk *walk);
void walk_free(struct walk *walk);

#endif
