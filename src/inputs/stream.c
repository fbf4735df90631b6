#include "inputs/stream.h"

#include "host/error.h"

#include <stdlib.h>
#include <string.h>

static size_t window_start(const struct stream *stream)
{
    return stream->window.size ? (size_t)(stream->window.data - stream->memory->data) : 0;
}

/* Makes room for a block after the window. The spare quarter keeps the copying linear, however
 * often a large window is asked for. */
static bool make_room(struct stream *stream)
{
    struct stream_memory *memory = stream->memory;
    size_t start = window_start(stream), size = stream->window.size;
    if (start + size + STREAM_BLOCK_SIZE >= memory->capacity) {
        if (start)
            memmove(memory->data, memory->data + start, size);
        start = 0;
        stream->window.data = size ? memory->data : stream->window.data;
        if (size + size / 8 + STREAM_BLOCK_SIZE >= memory->capacity) {
            size_t capacity = size + size / 4 + STREAM_BLOCK_SIZE + 4096;
            uint8_t *grown = realloc(memory->data, capacity);
            if (!grown)
                return host_fail_memory(&stream->error);
            *memory = (struct stream_memory){grown, capacity};
        }
    }
    stream->window.data = memory->data + start;
    return true;
}

static void read_block(struct stream *stream)
{
    size_t got = 0;
    if (make_room(stream)) {
        uint8_t *end = stream->memory->data + window_start(stream) + stream->window.size;
        if (!stream->read(stream->source, end, STREAM_BLOCK_SIZE, &got, &stream->error))
            got = 0;
    }
    stream->window.size += got;
    stream->ended = got == 0;
}

bool stream_need(struct stream *stream, size_t size)
{
    while (stream->window.size < size && !stream->ended)
        read_block(stream);
    return stream->window.size >= size;
}

struct dxf_bytes stream_take(struct stream *stream)
{
    stream_need(stream, 1);
    struct dxf_bytes taken = stream->window;
    stream_skip(stream, taken.size);
    return taken;
}
