/* Prints what inputs_run() finds, for the tests to compare with what they put there: a line of
 * kind, path, name and problem or size, then a shader's bytes.
 * Usage: list_inputs JOBS [-xGLOB]... PATH... */
#include "host/system.h"
#include "inputs/inputs.h"

#include <stdlib.h>
#include <string.h>

static void *start(void *user)
{
    return user;
}

static void stop(void *user, void *worker)
{
    (void)user;
    (void)worker;
}

static void visit(void *worker, const struct input *input, struct text *result)
{
    static const char *const kinds[] = {"shader", "broken", "not-shader", "unreadable"};
    (void)worker;
    text_printf(result, "%s\t%s\t%s\t%s\t%zu\n", kinds[input->kind], input->path, input->name,
                input->problem ? input->problem : "", input->bytes.size);
    text_add(result, input->bytes.data, input->bytes.size);
}

static bool commit(void *user, const char *result, size_t size)
{
    return fwrite(result, 1, size, user) == size;
}

int main(int argc, char **argv)
{
    if (!host_start(&argc, &argv) || argc < 2)
        return 2;
    int first_path = 2;
    while (first_path < argc && strncmp(argv[first_path], "-x", 2) == 0)
        argv[first_path++] += 2;
    struct input_request request = {.paths = (const char *const *)argv + first_path,
                                    .path_count = (size_t)(argc - first_path),
                                    .excludes = (const char *const *)argv + 2,
                                    .exclude_count = (size_t)first_path - 2,
                                    .jobs = (unsigned)strtoul(argv[1], NULL, 10)};
    struct input_totals totals;
    if (!inputs_run(&request, &(struct input_sink){stdout, start, stop, visit, commit}, &totals))
        return 2;
    fprintf(stderr, "%zu %zu\n", totals.skipped_files, totals.skipped_pdbs);
    return 0;
}
