/* A container and then its PDB, through to the source lines that `why` takes from it. */
#include "fuzz.h"

#include "container/container.h"
#include "container/pdb.h"

#include <zlib.h>

/* Where zlib refuses, the bytes count as they are. Few changes would get past its checksum. */
static bool inflate_anything(void *user, struct dxf_bytes packed, void *out, size_t size)
{
    (void)user;
    uLongf produced = (uLongf)size;
    if (uncompress(out, &produced, packed.data, (uLong)packed.size) != Z_OK || produced != size) {
        memset(out, 0, size);
        memcpy(out, packed.data, DXF_MIN(size, packed.size));
    }
    return true;
}

/* How many causes have a line of source text. */
static size_t ask_with_pdb(struct dxf_bytes input)
{
    struct dxf_options options = {.size = sizeof options, .inflate = inflate_anything};
    size_t size = dxf_container_size(input.data, input.size, NULL);
    size_t lines = 0;
    dxf_shader *shader;
    if (!size || dxf_shader_open(input.data, size, &options, &shader, NULL) != DXF_OK)
        return 0;
    if (dxf_shader_attach_pdb(shader, input.data + size, input.size - size, NULL) == DXF_OK)
        lines = fuzz_why(shader);
    dxf_shader_close(shader);
    return lines;
}

/* A PDB holds all that its shader needs: the hash, and the code as ILDB. */
struct dxf_bytes fuzz_seed(struct dxf_arena *arena, struct dxf_bytes file)
{
    struct dxf_pdb pdb;
    struct dxf_container container;
    if (!dxf_pdb_read(arena, file, &pdb, NULL) ||
        !dxf_container_read(arena, pdb.container, &container, NULL) ||
        !dxf_container_part(&container, "ILDB"))
        return (struct dxf_bytes){NULL, 0};
    struct dxf_writer seed = {.arena = arena};
    dxf_writer_bytes(&seed, container.bytes.data, container.bytes.size);
    dxf_writer_bytes(&seed, file.data, file.size);
    FUZZ_REQUIRE(!arena->failed);
    uint32_t code = dxf_container_part(&container, "ILDB")->offset - DXF_PART_HEADER_SIZE;
    dxf_store32(seed.bytes.at + code, dxf_load32((const uint8_t *)"DXIL"));
    /* Changes to a seed that gives no line would not reach the sources. */
    return ask_with_pdb(dxf_writer_result(&seed)) ? dxf_writer_result(&seed)
                                                  : (struct dxf_bytes){NULL, 0};
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    ask_with_pdb((struct dxf_bytes){data, size});
    return 0;
}
