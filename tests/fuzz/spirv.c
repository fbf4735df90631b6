/* A SPIR-V module, through the public API. */
#include "fuzz.h"

struct dxf_bytes fuzz_seed(struct dxf_arena *arena, struct dxf_bytes file)
{
    (void)arena;
    bool is_spirv = dxf_identify(file.data, file.size) == DXF_CONTENT_SPIRV;
    return (struct dxf_bytes){file.data, is_spirv ? file.size : 0};
}

/* What trim gives can be read, and unless code went too, a second trim finds nothing. */
static void check_trim(dxf_shader *shader, unsigned flags)
{
    struct dxf_trim once, twice;
    dxf_shader *trimmed;
    enum dxf_status status = dxf_shader_trim(shader, flags, &once, NULL);
    FUZZ_REQUIRE(status != DXF_E_NO_MEMORY);
    if (status != DXF_OK)
        return;
    FUZZ_REQUIRE(dxf_shader_open(once.module.data, once.module.size, NULL, &trimmed, NULL) ==
                 DXF_OK);
    FUZZ_REQUIRE(dxf_shader_trim(trimmed, flags & ~DXF_TRIM_DEAD_CODE, &twice, NULL) == DXF_OK);
    FUZZ_REQUIRE(dxf_bytes_equal(once.module, twice.module));
    dxf_shader_close(trimmed);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    dxf_shader *shader;
    if (dxf_identify(data, size) != DXF_CONTENT_SPIRV)
        return 0;
    fuzz_shader((struct dxf_bytes){data, size}, NULL);
    FUZZ_REQUIRE(dxf_shader_open(data, size, NULL, &shader, NULL) == DXF_OK);
    check_trim(shader, 0);
    check_trim(shader, DXF_TRIM_DEAD_CODE | DXF_TRIM_ADD_MISSING);
    dxf_shader_close(shader);
    return 0;
}
