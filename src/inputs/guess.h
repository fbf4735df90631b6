/* What a file that holds no shader seems to be. */
#ifndef DXF_INPUTS_GUESS_H
#define DXF_INPUTS_GUESS_H

#include <dxflags/dxflags.h>

/* How many of the first bytes the guesses go by. */
#define GUESS_SIZE 1024

struct guess {
    const char *description; /* "an empty file, not a shader" */
    bool is_lost_shader;     /* so it may not be skipped */
};

struct guess guess_content(struct dxf_bytes start, const char *path, bool is_named);

/* Whether the bytes may be text, in UTF-8, UTF-16 or a code page. */
bool looks_like_text(struct dxf_bytes start);
bool may_be_source(struct dxf_bytes start);
bool has_shader_extension(const char *path);

static inline uint32_t load_word(const uint8_t *at)
{
    return (uint32_t)at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

#endif
