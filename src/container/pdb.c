#include "container/pdb.h"

#include "base/error.h"
#include "container/md5.h"

enum {
    BLOCK_SIZE_OFFSET = 32,
    DIRECTORY_SIZE_OFFSET = 44,
    DIRECTORY_MAP_OFFSET = 52,
    HEADER_SIZE = 56,
    SMALLEST_BLOCK = 64,
    INFO_STREAM = 1,
    INFO_HASH_OFFSET = 12,
    CONTAINER_STREAM = 5
};

struct blocks {
    struct dxf_arena *arena;
    struct dxf_bytes file;
    uint32_t size;
};

static uint64_t block_count(const struct blocks *blocks, uint32_t size)
{
    return ((uint64_t)size + blocks->size - 1) / blocks->size;
}

/* Joins the blocks whose numbers are next in `numbers`. A fault shows as its overrun. */
static struct dxf_bytes gather(const struct blocks *blocks, struct dxf_cursor *numbers,
                               uint32_t size)
{
    struct dxf_writer stream = {.arena = blocks->arena};
    numbers->overrun |= size > blocks->file.size || !DXF_RESERVE(blocks->arena, stream.bytes, size);
    while (stream.bytes.count < size && !numbers->overrun) {
        struct dxf_cursor file = {.bytes = blocks->file};
        dxf_cursor_take(&file, (uint64_t)dxf_cursor_u32(numbers) * blocks->size);
        struct dxf_bytes block =
            dxf_cursor_take(&file, DXF_MIN(blocks->size, size - stream.bytes.count));
        numbers->overrun |= file.overrun;
        dxf_writer_bytes(&stream, block.data, block.size);
    }
    return dxf_writer_result(&stream);
}

bool dxf_pdb_read(struct dxf_arena *arena, struct dxf_bytes file, struct dxf_pdb *pdb,
                  struct dxf_error *error)
{
    if (file.size < HEADER_SIZE || memcmp(file.data, DXF_PDB_MAGIC, strlen(DXF_PDB_MAGIC)) != 0)
        return DXF_DAMAGED(error, "it has no PDB header");
    struct blocks blocks = {arena, file, dxf_load32(file.data + BLOCK_SIZE_OFFSET)};
    if (blocks.size < SMALLEST_BLOCK)
        return DXF_DAMAGED(error, "the PDB's block size is %u", blocks.size);

    struct dxf_cursor map = {.bytes = file};
    dxf_cursor_take(&map, (uint64_t)dxf_load32(file.data + DIRECTORY_MAP_OFFSET) * blocks.size);
    struct dxf_cursor directory = {
        .bytes = gather(&blocks, &map, dxf_load32(file.data + DIRECTORY_SIZE_OFFSET))};
    uint32_t stream_count = dxf_cursor_u32(&directory);
    const uint8_t *sizes = dxf_cursor_take(&directory, (uint64_t)stream_count * 4).data;
    if (map.overrun || !sizes)
        return DXF_DAMAGED(error, "the PDB's directory is cut short");
    if (stream_count <= CONTAINER_STREAM)
        return DXF_DAMAGED(error, "the PDB has no shader in it");

    struct dxf_cursor info = {0};
    for (size_t stream = 0; stream <= CONTAINER_STREAM; stream++) {
        uint32_t size = dxf_load32(sizes + stream * 4);
        if (stream == INFO_STREAM)
            info.bytes = gather(&blocks, &directory, size);
        else if (stream == CONTAINER_STREAM)
            pdb->container = gather(&blocks, &directory, size);
        else if (size != UINT32_MAX) /* a deleted stream */
            dxf_cursor_take(&directory, block_count(&blocks, size) * 4);
    }
    dxf_cursor_take(&info, INFO_HASH_OFFSET);
    pdb->shader_hash = dxf_cursor_take(&info, DXF_MD5_SIZE);
    if (directory.overrun || info.overrun)
        return DXF_DAMAGED(error, "a stream of the PDB is cut short");
    return true;
}
