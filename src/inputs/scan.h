/* Finds the shaders in one file. */
#ifndef DXF_INPUTS_SCAN_H
#define DXF_INPUTS_SCAN_H

#include "inputs/stream.h"
#include "inputs/walk.h"

/* Of archives and compressions inside each other. A .tar.gz is two. */
#define MAX_NESTING 8

/* Set the first five fields and zero the rest. It keeps its memory from file to file. */
struct scanner {
    const struct input_request *request;
    void (*emit)(void *user, const struct input *input);
    /* Memory that spares a shader its copy, good until the next emit; or NULL. */
    uint8_t *(*room)(void *user, size_t size);
    /* Hears of each read, with the bytes that came from disk. False abandons the file. */
    bool (*keep_going)(void *user, size_t bytes_read);
    void *user;
    struct input_totals totals;

    const struct walked_file *file;
    struct text path, name; /* of what is being scanned */
    size_t depth, emitted;
    bool in_source;
    uint64_t stored_size, expanded_size; /* of the file: as far as is known, and so far */
    struct stream_memory memory[MAX_NESTING + 1];
};

/* All are open at once: system calls of one kind run faster in a row. False when memory ran
 * out and a name is incomplete. */
#define MAX_FILES_OPEN 32
bool scan_files(struct scanner *scanner, const struct walked_file *files, size_t count);
void scanner_free(struct scanner *scanner);

#endif
