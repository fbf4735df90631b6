/* A window that slides over bytes of any length: a file, an archive member, a compressed frame. */
#ifndef DXF_INPUTS_STREAM_H
#define DXF_INPUTS_STREAM_H

#include <dxflags/dxflags.h>

/* Small enough to stay in the cache between being read and being searched. */
#define STREAM_BLOCK_SIZE ((size_t)128 << 10)

/* Outlives a stream, for the next one to use. Free `data`. */
struct stream_memory {
    uint8_t *data;
    size_t capacity;
};

/* As host_read(). */
typedef bool stream_read_function(void *source, void *buffer, size_t size, size_t *got,
                                  struct dxf_error *error);

/* Set `read`, `source` and `memory`; or, for bytes at hand, `window` and `ended`. */
struct stream {
    stream_read_function *read;
    /* As host_seek(), or NULL. The window does not follow it. */
    int64_t (*seek)(void *source, int64_t offset, int whence);
    void *source;
    struct stream_memory *memory;

    struct dxf_bytes window;
    uint64_t offset;        /* of the window */
    bool ended;             /* nothing comes after the window */
    struct dxf_error error; /* unless DXF_OK, why it ended early */
};

/* Reads until the window holds `size` bytes, which may move it. False if the end comes first. */
bool stream_need(struct stream *stream, size_t size);

static inline void stream_skip(struct stream *stream, size_t size)
{
    stream->window.data += size;
    stream->window.size -= size;
    stream->offset += size;
}

/* Takes all that the window holds, or the next block. It is empty only at the end. */
struct dxf_bytes stream_take(struct stream *stream);

/* Undoes the taking of the last `size` bytes, if nothing was read since. */
static inline void stream_put_back(struct stream *stream, size_t size)
{
    stream->window.data -= size;
    stream->window.size += size;
    stream->offset -= size;
}

static inline bool stream_failed(const struct stream *stream)
{
    return stream->error.status != DXF_OK;
}

#endif
