/* Runs a fuzz target with no fuzzing engine. A PATH may be a folder.
 *
 *   fuzz_NAME replay PATH...         each file as an input, as libFuzzer saves them
 *   fuzz_NAME mutate COUNT PATH...   the seeds of sample files, and COUNT seeded mutations in all
 *   fuzz_NAME seeds FOLDER PATH...   writes those seeds, for libFuzzer */
#include "fuzz.h"

#include "base/text.h"

#include <ftw.h>
#include <stdio.h>

/* nftw() passes nothing along. */
static struct dxf_arena arena;
static DXF_VECTOR(const char *) paths;
static DXF_VECTOR(struct dxf_bytes) inputs;

static int add_path(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)place;
    if (kind == FTW_F && status->st_size > 0)
        DXF_APPEND(&arena, paths, dxf_text_copy(&arena, path, strlen(path)));
    return 0;
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static struct dxf_bytes read_file(const char *path)
{
    FILE *stream = fopen(path, "rb");
    FUZZ_REQUIRE(stream && fseek(stream, 0, SEEK_END) == 0);
    size_t size = (size_t)ftell(stream);
    rewind(stream);
    uint8_t *data = dxf_arena_uninitialized(&arena, size, 1);
    FUZZ_REQUIRE(data && fread(data, 1, size, stream) == size);
    fclose(stream);
    return (struct dxf_bytes){data, size};
}

static void gather(char **roots, bool as_seeds)
{
    for (; *roots; roots++)
        FUZZ_REQUIRE(nftw(*roots, add_path, 16, FTW_PHYS) == 0);
    FUZZ_REQUIRE(paths.count > 0);
    qsort(paths.at, paths.count, sizeof *paths.at, compare_paths);
    for (uint32_t i = 0; i < paths.count; i++) {
        struct dxf_bytes input = read_file(paths.at[i]);
        input = as_seeds ? fuzz_seed(&arena, input) : input;
        if (input.size)
            DXF_APPEND(&arena, inputs, input);
    }
    FUZZ_REQUIRE(inputs.count > 0 && !arena.failed);
}

/* Xorshift, so that every machine tries the same inputs. */
static size_t random_below(size_t limit)
{
    static uint64_t state = 0x9E3779B97F4A7C15;
    FUZZ_REQUIRE(limit > 0);
    state ^= state << 13;
    state ^= state >> 7;
    state ^= state << 17;
    return (size_t)(state % limit);
}

static void change(uint8_t *data, size_t size)
{
    static const uint32_t edges[] = {0, 1, 4, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFC, 0xFFFFFFFF};
    size_t offset = random_below(size), word = offset & ~(size_t)3;
    size_t kind = random_below(size - word >= 4 ? 4 : 2);
    if (kind == 0)
        data[offset] ^= (uint8_t)(1U << random_below(8));
    else if (kind == 1)
        data[offset] = (uint8_t)random_below(256);
    else if (kind == 2)
        dxf_store32(data + word, edges[random_below(DXF_COUNT(edges))]);
    else
        dxf_store32(data + word, dxf_load32(data + word) + (uint32_t)random_below(9) - 4);
}

/* In memory of exactly its size. */
static void run(struct dxf_bytes input, size_t changes)
{
    uint8_t *copy = malloc(input.size);
    FUZZ_REQUIRE(copy);
    memcpy(copy, input.data, input.size);
    while (changes--)
        change(copy, input.size);
    LLVMFuzzerTestOneInput(copy, input.size);
    free(copy);
}

static void write_seed(const char *folder, uint32_t index)
{
    struct dxf_bytes seed = inputs.at[index];
    FILE *stream = fopen(dxf_text_format(&arena, "%s/seed-%u", folder, index), "wb");
    FUZZ_REQUIRE(stream && fwrite(seed.data, 1, seed.size, stream) == seed.size);
    FUZZ_REQUIRE(fclose(stream) == 0);
}

int main(int argc, char **argv)
{
    bool replays = argc > 2 && strcmp(argv[1], "replay") == 0;
    bool mutates = argc > 3 && strcmp(argv[1], "mutate") == 0;
    bool writes = argc > 3 && strcmp(argv[1], "seeds") == 0;
    if (!replays && !mutates && !writes) {
        fprintf(stderr, "usage: %s (replay | mutate COUNT | seeds FOLDER) PATH...\n", argv[0]);
        return 2;
    }
    dxf_arena_init(&arena, NULL);
    gather(argv + (replays ? 2 : 3), !replays);
    for (uint32_t i = 0; i < inputs.count; i++) {
        if (writes)
            write_seed(argv[2], i);
        else
            run(inputs.at[i], 0);
    }
    for (unsigned long left = mutates ? strtoul(argv[2], NULL, 10) : 0; left; left--) {
        struct dxf_bytes seed = inputs.at[random_below(inputs.count)];
        run(seed, 1 + random_below(3));
    }
    printf("%u inputs\n", inputs.count);
    dxf_arena_release(&arena);
    return 0;
}
