#include "base/bytes.h"

uint32_t dxf_writer_bytes(struct dxf_writer *writer, const void *data, size_t size)
{
    uint32_t offset = writer->bytes.count;
    if (size == 0 || !DXF_RESERVE(writer->arena, writer->bytes, size))
        return offset;
    if (data)
        memcpy(writer->bytes.at + offset, data, size);
    else
        memset(writer->bytes.at + offset, 0, size);
    writer->bytes.count += (uint32_t)size;
    return offset;
}

uint32_t dxf_writer_u32(struct dxf_writer *writer, uint32_t value)
{
    uint8_t bytes[4];
    dxf_store32(bytes, value);
    return dxf_writer_bytes(writer, bytes, sizeof bytes);
}

void dxf_writer_patch_u32(struct dxf_writer *writer, uint32_t offset, uint32_t value)
{
    if (!writer->arena->failed)
        dxf_store32(writer->bytes.at + offset, value);
}
