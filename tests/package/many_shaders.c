/* Checks the files given in the way that docs/embedding.md advises for many shaders. */
#include <dxflags/dxflags.h>

#include <stdio.h>

#define MAX_FILES 256

static bool all_are_right(dxf_shader *shader, const struct dxf_bytes *files, size_t count)
{
    for (size_t i = 0, foreseen = 0; i < count; i++) {
        if (i == foreseen)
            foreseen += dxf_shader_foresee(shader, files + i, count - i);
        if (dxf_shader_load(shader, files[i].data, files[i].size, NULL, NULL) != DXF_OK ||
            dxf_shader_report(shader)->error_count)
            return false;
    }
    return true;
}

int main(int argc, char **argv)
{
    static uint8_t memory[1 << 22];
    struct dxf_bytes files[MAX_FILES];
    size_t count = (size_t)argc - 1;
    for (size_t i = 0, used = 0; i < count; used += files[i++].size) {
        FILE *file = i < MAX_FILES ? fopen(argv[1 + i], "rb") : NULL;
        if (!file)
            return 2;
        files[i].data = memory + used;
        files[i].size = fread(memory + used, 1, sizeof memory - used, file);
        fclose(file);
    }
    struct dxf_options options = {sizeof options, .detail = DXF_DETAIL_VERDICT};
    dxf_shader *shader;
    bool right =
        dxf_shader_create(&options, &shader, NULL) == DXF_OK && all_are_right(shader, files, count);
    dxf_shader_close(shader);
    return !right;
}
