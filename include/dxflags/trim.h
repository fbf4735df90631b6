/* Trimming a SPIR-V module. Include <dxflags/dxflags.h>. */
#ifndef DXFLAGS_TRIM_H
#define DXFLAGS_TRIM_H

#include <dxflags/common.h>

/* Also remove the functions, instructions, variables, types and constants that have no bearing on
 * any output. Inputs and resources may go; an output that an entry point lists stays. */
#define DXF_TRIM_DEAD_CODE 1U
/* Also declare the capabilities and extensions that are needed but missing. */
#define DXF_TRIM_ADD_MISSING 2U

struct dxf_trim {
    struct dxf_bytes module;    /* in the byte order of the input */
    const char *const *changes; /* in words; none when nothing changed */
    size_t change_count;
};

/* The module without the capabilities and extensions that it provably does not need. Unless
 * `flags` says otherwise, all its other words stay as they are. DXF_E_REFUSED means that the shader
 * is not SPIR-V, or that the result would lack a declaration without which it is invalid. */
DXF_API enum dxf_status dxf_shader_trim(dxf_shader *shader, unsigned flags, struct dxf_trim *out,
                                        struct dxf_error *error);

#endif
