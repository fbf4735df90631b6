/* A small packer: packer PACK SHADER...
 *
 * It lays the shaders end to end in PACK, and prints an index with a line for each: offset, size,
 * path and what the shader requires, with tabs between. One bad shader, and it writes nothing. */
#include <dxflags/dxflags.h>

#include <stdio.h>
#include <stdlib.h>

struct entry {
    const char *path;
    void *data;
    size_t size;
    dxf_shader *shader; /* borrows `data` */
};

static bool read_file(struct entry *entry)
{
    FILE *file = fopen(entry->path, "rb");
    if (!file)
        return false;
    long size = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    if (size >= 0 && (size_t)size <= DXF_MAX_SHADER_SIZE && fseek(file, 0, SEEK_SET) == 0) {
        entry->size = (size_t)size;
        entry->data = malloc(entry->size + 1);
    }
    bool read = entry->data && fread(entry->data, 1, entry->size, file) == entry->size;
    fclose(file);
    return read;
}

static bool admit(struct entry *entry)
{
    struct dxf_error error;
    if (!read_file(entry)) {
        fprintf(stderr, "%s: cannot be read\n", entry->path);
        return false;
    }
    if (dxf_shader_open(entry->data, entry->size, NULL, &entry->shader, &error) != DXF_OK) {
        fprintf(stderr, "%s: %s\n", entry->path, error.message);
        return false;
    }
    const struct dxf_report *report = dxf_shader_report(entry->shader);
    for (size_t i = 0; i < report->diagnostic_count; i++) {
        const struct dxf_diagnostic *diagnostic = &report->diagnostics[i];
        if (diagnostic->severity == DXF_ERROR)
            fprintf(stderr, "%s: %s [%s]\n", entry->path, diagnostic->message, diagnostic->id);
    }
    return report->error_count == 0;
}

static bool write_pack(const char *path, const struct entry *entries, size_t count)
{
    FILE *pack = fopen(path, "wb");
    bool written = pack != NULL;
    for (size_t i = 0; written && i < count; i++)
        written = fwrite(entries[i].data, 1, entries[i].size, pack) == entries[i].size;
    if (pack && fclose(pack) != 0)
        written = false;
    if (!written)
        perror(path);
    return written;
}

/* A device must meet what is declared and what is needed, so the higher of the two counts. */
static void print_requirement(const struct dxf_requirement *requirement)
{
    uint32_t value =
        requirement->declared > requirement->needed ? requirement->declared : requirement->needed;
    char text[DXF_VALUE_TEXT_SIZE];
    if (value == 1)
        printf("\t%s", requirement->name);
    else if (value)
        printf("\t%s=%s", requirement->name, dxf_value_text(requirement->kind, value, text));
}

static void print_index(const struct entry *entries, size_t count)
{
    for (size_t i = 0, offset = 0; i < count; offset += entries[i++].size) {
        printf("%zu\t%zu\t%s", offset, entries[i].size, entries[i].path);
        struct dxf_demands demands = {dxf_shader_report(entries[i].shader)};
        while (dxf_demands_next(&demands))
            print_requirement(demands.requirement);
        printf("\n");
    }
}

int main(int argc, char **argv)
{
    if (argc < 3) {
        fputs("usage: packer PACK SHADER...\n", stderr);
        return 2;
    }
    size_t count = (size_t)argc - 2;
    struct entry *entries = calloc(count, sizeof *entries);
    if (!entries) {
        perror("packer");
        return 1;
    }

    bool packed = true;
    for (size_t i = 0; i < count; i++) {
        entries[i].path = argv[2 + i];
        packed &= admit(&entries[i]);
    }
    packed = packed && write_pack(argv[1], entries, count);
    if (packed)
        print_index(entries, count);

    for (size_t i = 0; i < count; i++) {
        dxf_shader_close(entries[i].shader);
        free(entries[i].data);
    }
    free(entries);
    return packed ? 0 : 1;
}
