#include "support.h"

#include <stdio.h>
#include <stdlib.h>

void require_failed(const char *condition, const char *file, int line)
{
    _assert_true(0, condition, file, line);
    abort();
}

struct file read_whole_file(const char *path)
{
    FILE *stream = fopen(path, "rb");
    if (!stream)
        print_error("cannot open %s\n", path);
    require(stream && fseek(stream, 0, SEEK_END) == 0);
    long size = ftell(stream);
    require(size > 0 && fseek(stream, 0, SEEK_SET) == 0);
    struct file file = {malloc((size_t)size), (size_t)size};
    require(file.data && fread(file.data, 1, file.size, stream) == file.size);
    fclose(stream);
    return file;
}

struct file read_source_file(const char *path)
{
    const char *root = getenv("DXF_SOURCE");
    char full_path[4096];
    snprintf(full_path, sizeof full_path, "%s/%s", root ? root : ".", path);
    return read_whole_file(full_path);
}

static void *counted_allocate(void *user, size_t size)
{
    struct counting_allocator *counter = user;
    if (++counter->requests == counter->fail_at)
        return NULL;
    counter->live++;
    return malloc(size);
}

static void counted_release(void *user, void *memory)
{
    struct counting_allocator *counter = user;
    counter->live--;
    free(memory);
}

void counting_allocator_init(struct counting_allocator *counter, size_t fail_at)
{
    *counter = (struct counting_allocator){
        .allocator = {counted_allocate, counted_release, counter}, .fail_at = fail_at};
}
