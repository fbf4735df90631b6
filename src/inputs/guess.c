#include "inputs/guess.h"

#include "inputs/forms.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

static const char shader_extensions[] = " dxil dxbc cso dxo fxo vso pso spv spirv ";
/* Of files that often hold shaders. The empty one is among them. */
static const char holder_extensions[] = "  bin blob pak pack cache zip 7z tar gz tgz xz zst h inc ";
static const char hlsl_extensions[] = " hlsl hlsli fx fxh usf ush slang ";

static bool has_extension(const char *path, const char *extensions)
{
    const char *dot = strrchr(host_base_name(path), '.');
    char word[16];
    if (snprintf(word, sizeof word, " %s ", dot ? dot + 1 : "") >= (int)sizeof word)
        return false;
    for (char *at = word; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    return strstr(extensions, word) != NULL;
}

bool has_shader_extension(const char *path)
{
    return has_extension(path, shader_extensions);
}

/* The first characters as a string, with a blank for what is not ASCII. Gives how many of them
 * text would not have. */
static size_t sample_text(struct dxf_bytes start, char sample[GUESS_SIZE + 1])
{
    size_t at, count = 0, odd = 0;
    enum host_encoding encoding = host_text_encoding(start, &at);
    size_t width = encoding == HOST_UTF8 ? 1 : 2;
    for (; at + width <= DXF_MIN(start.size, GUESS_SIZE); at += width) {
        unsigned code = host_text_unit(start.data + at, encoding);
        odd += code < ' ' && !isspace((int)code);
        sample[count++] = (char)(code && code < 0x80 ? code : ' ');
    }
    sample[count] = '\0';
    return odd;
}

bool looks_like_text(struct dxf_bytes start)
{
    /* One random byte in ten is a control character. */
    char sample[GUESS_SIZE + 1];
    size_t odd = sample_text(start, sample);
    return odd <= strlen(sample) / 32;
}

bool may_be_source(struct dxf_bytes start)
{
    /* A pack's filler may be free of control characters too. */
    size_t size = DXF_MIN(start.size, GUESS_SIZE);
    return looks_like_text(start) &&
           (memchr(start.data, ' ', size) || memchr(start.data, ',', size) ||
            memchr(start.data, '\n', size));
}

static bool mentions_hlsl(const char *sample)
{
    static const char *const words[] = {"SV_",       "numthreads", "cbuffer", "register(",
                                        "Texture2D", "[shader(",   "float4",  "RWStructuredBuffer"};
    for (size_t i = 0; i < DXF_COUNT(words); i++) {
        if (strstr(sample, words[i]))
            return true;
    }
    return false;
}

static struct guess guess_text(struct dxf_bytes start, const char *path, bool is_named)
{
    char sample[GUESS_SIZE + 1];
    sample_text(start, sample);
    if (strncmp(sample, "version ", 8) == 0 && strstr(sample, "git-lfs") &&
        strstr(sample, "\noid "))
        return (struct guess){"a Git LFS pointer, not the file itself; run `git lfs pull`",
                              is_named || has_shader_extension(path) ||
                                  has_extension(path, holder_extensions)};
    if (dxf_is_lock(sample, strlen(sample)))
        return (struct guess){"a lock file, which only `dxflags diff` reads"};
    if (sample[0] == ';' || strncmp(sample, "target datalayout", 17) == 0)
        return (struct guess){"seems to be a disassembly; give the compiled file"};
    if (has_extension(path, hlsl_extensions) || (!strstr(sample, "#if 0") && mentions_hlsl(sample)))
        return (struct guess){"seems to be HLSL source; compile it with dxc first"};
    return (struct guess){"a text file with no array that holds a shader"};
}

static bool is_all_zero(struct dxf_bytes bytes)
{
    return !bytes.data[0] &&
           memcmp(bytes.data, bytes.data + 1, DXF_MIN(bytes.size, GUESS_SIZE) - 1) == 0;
}

struct guess guess_content(struct dxf_bytes start, const char *path, bool is_named)
{
    /* A file that the user named is refused in any case, as a mistake of usage. */
    bool expected = !is_named && has_shader_extension(path);
    if (start.size == 0)
        return (struct guess){"an empty file, not a shader", expected};
    if (start.size < 4)
        return (struct guess){"too short to be a shader", expected};
    if (has_container_fields(start))
        return (struct guess){NO_MAGIC_PROBLEM, true};
    switch (dxf_identify(start.data, start.size)) {
    case DXF_CONTENT_PDB:
        return (struct guess){"a PDB, which holds a shader's debug information; give the shader"};
    case DXF_CONTENT_BITCODE:
        return (struct guess){"bare LLVM bitcode, with no container around it", expected};
    default:
        break;
    }
    if (is_all_zero(start))
        return (struct guess){"starts with nothing but zeros, and holds no shader", expected};
    if (looks_like_text(start))
        return guess_text(start, path, is_named);
    return (struct guess){"a binary file with no shader in it"};
}
