/* Types that every part of the API uses. Include <dxflags/dxflags.h>. */
#ifndef DXFLAGS_COMMON_H
#define DXFLAGS_COMMON_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__) && !defined(_WIN32)
#define DXF_VISIBLE __attribute__((visibility("default")))
#else
#define DXF_VISIBLE
#endif

#ifdef __cplusplus
#define DXF_API extern "C" DXF_VISIBLE
#else
#define DXF_API DXF_VISIBLE
#endif

/* A validator version or a shader model, as RDAT encodes it: 6.5 is 0x65. */
#define DXF_VERSION(major, minor) ((uint32_t)(major) << 4 | (uint32_t)(minor))
#define DXF_MAJOR(version) ((unsigned)((version) >> 4 & 0xF))
#define DXF_MINOR(version) ((unsigned)(0xF & (version)))

/* The largest shader that the library accepts, in bytes. */
#define DXF_MAX_SHADER_SIZE ((size_t)256 << 20)

enum dxf_status {
    DXF_OK,
    DXF_E_NO_MEMORY,
    DXF_E_ARGUMENT,   /* a bad option, name or call */
    DXF_E_NOT_SHADER, /* the bytes are neither a DXBC container nor SPIR-V */
    DXF_E_DAMAGED,    /* the input breaks its format or a stated limit */
    DXF_E_REFUSED     /* the input is readable, but the request cannot be met for it */
};

/* Why a call failed. Every parameter of this type may be NULL. */
struct dxf_error {
    enum dxf_status status;
    char message[508];
};

/* `allocate` returns memory aligned as malloc does, or NULL. NULL in place of an allocator means
 * malloc and free. A handle copies the struct. */
struct dxf_allocator {
    void *(*allocate)(void *user, size_t size);
    void (*release)(void *user, void *memory);
    void *user;
};

struct dxf_bytes {
    const uint8_t *data;
    size_t size;
};

typedef struct dxf_shader dxf_shader;
typedef struct dxf_policy dxf_policy;

/* The release of the library, such as "0.1.0". */
DXF_API const char *dxf_version(void);

#endif
