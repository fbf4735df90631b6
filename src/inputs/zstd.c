/* Zstandard frames. Several in a row are one stream, as for the zstd command. */
#include "host/error.h"
#include "inputs/forms.h"
#include "inputs/guess.h"

#include <zstd.h>
#include <zstd_errors.h>

#define MAX_WINDOW_LOG 30

struct frames {
    ZSTD_DCtx *context;
    struct stream *packed;
    bool in_frame;
};

bool starts_as_zstd(struct dxf_bytes start)
{
    uint32_t magic = start.size >= 4 ? load_word(start.data) : 0;
    return magic == ZSTD_MAGICNUMBER ||
           (magic & ZSTD_MAGIC_SKIPPABLE_MASK) == ZSTD_MAGIC_SKIPPABLE_START;
}

static bool read_frames(void *source, void *buffer, size_t size, size_t *got,
                        struct dxf_error *error)
{
    struct frames *frames = source;
    ZSTD_outBuffer output = {buffer, size, 0};
    while (output.pos == 0 && (stream_need(frames->packed, 1) || frames->in_frame)) {
        ZSTD_inBuffer input = {frames->packed->window.data, frames->packed->window.size, 0};
        size_t result = ZSTD_decompressStream(frames->context, &output, &input);
        stream_skip(frames->packed, input.pos);
        if (ZSTD_getErrorCode(result) == ZSTD_error_memory_allocation)
            return host_fail_memory(error);
        if (ZSTD_isError(result))
            return host_fail(error, DXF_E_DAMAGED, "the zstd data cannot be read: %s",
                             ZSTD_getErrorName(result));
        frames->in_frame = result != 0;
        if (frames->in_frame && input.size == 0 && output.pos == 0)
            return host_fail(error, DXF_E_DAMAGED, "the zstd data is cut short");
    }
    *got = output.pos;
    return true;
}

void scan_zstd(struct scanner *scanner, struct stream *stream)
{
    struct frames frames = {.context = ZSTD_createDCtx(), .packed = stream};
    if (!frames.context) {
        host_fail_memory(&stream->error);
        return;
    }
    ZSTD_DCtx_setParameter(frames.context, ZSTD_d_windowLogMax, MAX_WINDOW_LOG);
    scan_expansion(scanner, stream, read_frames, &frames);
    ZSTD_freeDCtx(frames.context);
}
