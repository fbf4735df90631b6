/* A whole container, through the public API. */
#include "fuzz.h"

struct dxf_bytes fuzz_seed(struct dxf_arena *arena, struct dxf_bytes file)
{
    (void)arena;
    return (struct dxf_bytes){file.data, dxf_container_size(file.data, file.size, NULL)};
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_shader((struct dxf_bytes){data, size}, NULL);
    return 0;
}
