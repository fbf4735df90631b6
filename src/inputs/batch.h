/* Work and results in bulk, as flat bytes, so that threads meet once for many shaders. */
#ifndef DXF_INPUTS_BATCH_H
#define DXF_INPUTS_BATCH_H

#include "inputs/walk.h"

/* Each `add` copies the whole value. Each `next` reads the one at `*offset` and moves that on; it
 * gives false at the end, and when memory ran out for the batch. */
void batch_add_file(struct text *batch, const struct walked_file *file);
bool batch_next_file(const struct text *batch, size_t *offset, struct walked_file *file);

/* Where the next input's bytes will go, if they are at most `size`; NULL when memory ran out. Bytes
 * that are put there are not copied. */
uint8_t *batch_room(struct text *batch, size_t size);
void batch_add_input(struct text *batch, const struct input *input);
bool batch_next_input(const struct text *batch, size_t *offset, struct input *input);

void batch_add_bytes(struct text *batch, const void *data, size_t size);
bool batch_next_bytes(const struct text *batch, size_t *offset, struct dxf_bytes *bytes);

#endif
