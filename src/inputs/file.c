/* Makes a stream of a file, with as few system calls as will do. */
#include "host/error.h"
#include "inputs/forms.h"
#include "inputs/guess.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct file_source {
    struct scanner *scanner;
    struct host_file file;
    struct dxf_bytes read_ahead; /* the start of the file, until the stream has it */
    int64_t position, size;      /* the size is -1 unless it was measured */
};

static bool read_file(void *source, void *buffer, size_t size, size_t *got, struct dxf_error *error)
{
    struct file_source *file = source;
    struct scanner *scanner = file->scanner;
    if (file->read_ahead.data) {
        *got = file->read_ahead.size;
        memcpy(buffer, file->read_ahead.data, *got);
        file->read_ahead.data = NULL;
        return true;
    }
    if (!host_read(file->file, buffer, size, got, error))
        return false;
    file->position += (int64_t)*got;
    scanner->stored_size = DXF_MAX(scanner->stored_size, (uint64_t)file->position);
    if (*got == 0 && file->position < file->size)
        return host_fail(error, DXF_E_ARGUMENT, "the file shrank while it was read");
    return scanner->keep_going(scanner->user, *got) || host_fail(error, DXF_E_REFUSED, "abandoned");
}

static int64_t seek_file(void *source, int64_t offset, int whence)
{
    struct file_source *file = source;
    return file->position = host_seek(file->file, offset, whence);
}

static void scan_open_file(struct scanner *scanner, struct host_file file)
{
    struct file_source source = {scanner, file, .size = -1};
    uint8_t *room = scanner->room(scanner->user, STREAM_BLOCK_SIZE);
    struct dxf_error error;
    size_t got = 0;
    error.status = DXF_OK;
    if (!(room ? read_file(&source, room, STREAM_BLOCK_SIZE, &got, &error)
               : host_fail_memory(&error))) {
        scan_emit_error(scanner, &error);
        return;
    }
    /* Neither the end nor the size of a special file is known. */
    bool is_plain = !scanner->file->is_special;
    if (is_plain && got && got < STREAM_BLOCK_SIZE && dxf_container_size(room, got, NULL) == got) {
        /* The usual case, which needs no second read to see the end. */
        scan_emit_shader(scanner, (struct dxf_bytes){room, got});
        return;
    }
    source.read_ahead = (struct dxf_bytes){room, got};
    struct stream stream = {.read = read_file, .source = &source, .memory = scanner->memory};
    stream_need(&stream, 1);
    if (is_plain && got == STREAM_BLOCK_SIZE) {
        source.size = host_seek(file, 0, SEEK_END);
        host_seek(file, source.position, SEEK_SET);
        stream.seek = source.size >= 0 ? seek_file : NULL;
    }
    scan_outermost(scanner, &stream);
}

/* Opening a pipe that nobody writes to would wait forever. */
static void pass_over_special_file(struct scanner *scanner)
{
    if (has_shader_extension(scanner->file->path))
        scan_emit_problem(scanner, INPUT_UNREADABLE, "a pipe or a device; name it to have it read");
    else
        scanner->totals.skipped_files++;
}

static void open_and_scan(struct scanner *scanner)
{
    const struct walked_file *walked = scanner->file;
    struct host_file file;
    struct dxf_error error;
    if (!host_open(walked->path, &file, &error)) {
        scan_emit_error(scanner, &error);
        return;
    }
    /* A pipe ends some day, but /dev/zero does not. */
    if (walked->is_special && strcmp(walked->path, "-") != 0 && host_seek(file, 0, SEEK_CUR) >= 0)
        scan_emit_problem(scanner, INPUT_NOT_SHADER, "a device, not a shader");
    else
        scan_open_file(scanner, file);
    host_close(file);
}

static void scan_content(struct scanner *scanner, struct dxf_bytes content)
{
    scanner->stored_size = content.size;
    scan_outermost(scanner, &(struct stream){.window = content, .ended = true});
}

static bool scan_file(struct scanner *scanner, const struct walked_file *file,
                      struct host_file opened)
{
    scanner->file = file;
    scanner->emitted = 0;
    scanner->stored_size = scanner->expanded_size = 0;
    scan_restore_label(scanner, (struct label){0});
    text_add_string(&scanner->path, file->path);
    text_add_string(&scanner->name, file->path + file->name_offset);
    if (*file->problem)
        scan_emit_problem(scanner, INPUT_UNREADABLE, file->problem);
    else if (opened.handle != HOST_NOT_OPEN)
        scan_open_file(scanner, opened);
    else if (scanner->request->content.data)
        scan_content(scanner, scanner->request->content);
    else if (file->is_special && !file->is_named)
        pass_over_special_file(scanner);
    else
        open_and_scan(scanner);
    return !scanner->path.failed && !scanner->name.failed;
}

bool scan_files(struct scanner *scanner, const struct walked_file *files, size_t count)
{
    const char *paths[MAX_FILES_OPEN] = {0};
    struct host_file opened[MAX_FILES_OPEN];
    for (size_t i = 0; i < count; i++)
        paths[i] = *files[i].problem || files[i].is_special ? NULL : files[i].path;
    host_open_files(paths, count, opened);
    bool scanned = true;
    for (size_t i = 0; i < count && scanned && scanner->keep_going(scanner->user, 0); i++) {
        if (opened[i].handle == HOST_NOT_OPEN) /* it may need the room that those before it took */
            host_close_files(opened, i);
        scanned = scan_file(scanner, &files[i], opened[i]);
    }
    host_close_files(opened, count);
    return scanned;
}

void scanner_free(struct scanner *scanner)
{
    text_free(&scanner->path);
    text_free(&scanner->name);
    for (size_t i = 0; i < DXF_COUNT(scanner->memory); i++)
        free(scanner->memory[i].data);
}
