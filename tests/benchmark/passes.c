/* time_NAME PASSES ARGUMENT < paths
 *
 * Prints the CPU seconds of the fastest pass over the files, how many files the subject found fault
 * with, and the bytes that it allocated in the first pass. */
#include "subject.h"

#include "container/container.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static double elapsed;
static size_t allocated;
static struct dxf_arena arena;

void give_up(const char *cause)
{
    fprintf(stderr, "%s\n", cause);
    exit(EXIT_FAILURE);
}

static double cpu_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

void clock_start(void)
{
    elapsed -= cpu_seconds();
}

void clock_stop(void)
{
    elapsed += cpu_seconds();
}

void count_memory(size_t bytes)
{
    allocated += bytes;
}

struct dxf_bytes find_bitcode(struct dxf_bytes container)
{
    struct dxf_arena parts;
    struct dxf_container found;
    struct dxf_program program;
    dxf_arena_init(&parts, NULL);
    const struct dxf_part *part = dxf_container_read(&parts, container, &found, NULL)
                                      ? dxf_container_part(&found, "DXIL")
                                      : NULL;
    if (!part || !dxf_program_read(part, &program, NULL))
        give_up("a file has no DXIL part");
    dxf_arena_release(&parts);
    return program.bitcode;
}

static struct dxf_bytes read_file(const char *path)
{
    FILE *stream = fopen(path, "rb");
    if (!stream || fseek(stream, 0, SEEK_END) != 0)
        give_up(path);
    size_t size = (size_t)ftell(stream);
    rewind(stream);
    uint8_t *data = dxf_arena_uninitialized(&arena, size, 1);
    if (!data || fread(data, 1, size, stream) != size)
        give_up(path);
    fclose(stream);
    return (struct dxf_bytes){data, size};
}

int main(int argc, char **argv)
{
    if (argc != 3)
        give_up("usage: time_NAME PASSES ARGUMENT < paths");
    dxf_arena_init(&arena, NULL);
    DXF_VECTOR(struct dxf_bytes) files = {0};
    for (char path[4096]; fgets(path, sizeof path, stdin);) {
        path[strcspn(path, "\n")] = '\0';
        DXF_APPEND(&arena, files, read_file(path));
    }
    subject_start(argv[2]);

    double fastest = 0;
    size_t faults = 0, first_allocated = 0;
    for (long pass = 0; pass < strtol(argv[1], NULL, 10); pass++) {
        elapsed = 0;
        faults = subject_pass(files.at, files.count);
        fastest = pass == 0 ? elapsed : DXF_MIN(fastest, elapsed);
        first_allocated = pass == 0 ? allocated : first_allocated;
    }
    printf("%.9f %zu %zu\n", fastest, faults, first_allocated);
    return 0;
}
