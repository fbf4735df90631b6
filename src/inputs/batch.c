/* A struct is stored as it is, followed by its strings. The bytes of an input come before it. */
#include "inputs/batch.h"

#include <string.h>

static void add_string(struct text *batch, const char *string)
{
    if (string)
        text_add(batch, string, strlen(string) + 1);
}

static void restore_string(const struct text *batch, size_t *offset, const char **string)
{
    if (!*string)
        return;
    *string = batch->data + *offset;
    *offset += strlen(*string) + 1;
}

static bool next_struct(const struct text *batch, size_t *offset, void *value, size_t size)
{
    if (batch->failed || *offset == batch->size)
        return false;
    memcpy(value, batch->data + *offset, size);
    *offset += size;
    return true;
}

void batch_add_file(struct text *batch, const struct walked_file *file)
{
    text_add(batch, file, sizeof *file);
    add_string(batch, file->path);
    add_string(batch, file->problem);
}

bool batch_next_file(const struct text *batch, size_t *offset, struct walked_file *file)
{
    if (!next_struct(batch, offset, file, sizeof *file))
        return false;
    restore_string(batch, offset, &file->path);
    restore_string(batch, offset, &file->problem);
    return true;
}

uint8_t *batch_room(struct text *batch, size_t size)
{
    return text_reserve(batch, sizeof size + size)
               ? (uint8_t *)batch->data + batch->size + sizeof size
               : NULL;
}

void batch_add_input(struct text *batch, const struct input *input)
{
    size_t size = input->bytes.size;
    if (size && input->bytes.data == batch_room(batch, 0)) {
        memcpy(batch->data + batch->size, &size, sizeof size);
        batch->size += sizeof size + size;
    } else {
        batch_add_bytes(batch, input->bytes.data, size);
    }
    text_add(batch, input, sizeof *input);
    add_string(batch, input->path);
    add_string(batch, input->name);
    add_string(batch, input->file);
    add_string(batch, input->problem);
}

bool batch_next_input(const struct text *batch, size_t *offset, struct input *input)
{
    struct dxf_bytes bytes;
    if (!batch_next_bytes(batch, offset, &bytes) ||
        !next_struct(batch, offset, input, sizeof *input))
        return false;
    input->bytes = bytes;
    restore_string(batch, offset, &input->path);
    restore_string(batch, offset, &input->name);
    restore_string(batch, offset, &input->file);
    restore_string(batch, offset, &input->problem);
    return true;
}

void batch_add_bytes(struct text *batch, const void *data, size_t size)
{
    text_add(batch, &size, sizeof size);
    text_add(batch, data, size);
}

bool batch_next_bytes(const struct text *batch, size_t *offset, struct dxf_bytes *bytes)
{
    if (!next_struct(batch, offset, &bytes->size, sizeof bytes->size))
        return false;
    bytes->data = (const uint8_t *)batch->data + *offset;
    *offset += bytes->size;
    return true;
}
