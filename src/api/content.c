/* Telling what some bytes are, without loading them. */
#include "base/error.h"
#include "container/container.h"
#include "container/pdb.h"

#include <dxflags/shader.h>

enum dxf_content dxf_identify(const void *data, size_t size)
{
    static const struct {
        const char *magic;
        enum dxf_content content;
    } magics[] = {
        {DXF_CONTAINER_MAGIC, DXF_CONTENT_CONTAINER},
        {"\x03\x02\x23\x07", DXF_CONTENT_SPIRV},
        {"\x07\x23\x02\x03", DXF_CONTENT_SPIRV},
        {"BC\xC0\xDE", DXF_CONTENT_BITCODE},
        {DXF_PDB_MAGIC, DXF_CONTENT_PDB},
    };
    for (size_t i = 0; data && i < DXF_COUNT(magics); i++) {
        size_t length = strlen(magics[i].magic);
        if (size >= length && memcmp(data, magics[i].magic, length) == 0)
            return magics[i].content;
    }
    return DXF_CONTENT_OTHER;
}

size_t dxf_container_size(const void *data, size_t size, struct dxf_error *error)
{
    struct dxf_error failure;
    failure.status = DXF_OK;
    struct dxf_container container;
    dxf_container_read(NULL, (struct dxf_bytes){data, data ? size : 0}, &container, &failure);
    dxf_error_return(&failure, error);
    return container.bytes.size;
}
