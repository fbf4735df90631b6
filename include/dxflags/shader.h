/* Loading a shader and asking about it. Include <dxflags/dxflags.h>. */
#ifndef DXFLAGS_SHADER_H
#define DXFLAGS_SHADER_H

#include <dxflags/common.h>
#include <dxflags/report.h>

enum dxf_reader {
    DXF_READER_STREAM,   /* the built-in bitcode decoder */
    DXF_READER_EXTERNAL, /* `read_bitcode` */
    DXF_READER_BOTH      /* both; any difference is an error */
};

/* How much a report holds. Less is quicker. The diagnostics and the module's three answers are the
 * same at each. */
enum dxf_detail {
    DXF_DETAIL_ALL,
    /* Do not rely on `functions`, `subobjects` or `requirements`, nor on dxf_demands_next(), which
     * walks them: they are empty or incomplete. The calls of diff.h refuse such a handle. Waivers
     * work, for the policy that the handle has. */
    DXF_DETAIL_VERDICT,
    /* Outside a library, `functions` holds only an entry point that has a wave size. The
     * module's requirements name no rule. A profile is whole. */
    DXF_DETAIL_PROFILE
};

/* Zero means the default in every field. Set `size` to sizeof(struct dxf_options). */
struct dxf_options {
    size_t size;
    const struct dxf_allocator *allocator;
    uint32_t validator;       /* answer as this DXF_VERSION would, not as the stamped one */
    const char *release;      /* answer as this DXC release would, such as "1.8.2505" */
    const dxf_policy *policy; /* targets, and what to allow or deny; must outlive the handle */

    enum dxf_reader reader;
    /* Hands `bitcode` to the dxflags-llvm program and points `ir` at its reply, which must last
     * until the next call. On failure it fills `error` and returns false: DXF_E_REFUSED fails the
     * load, and any other status marks the shader as damaged. */
    bool (*read_bitcode)(void *user, struct dxf_bytes bitcode, struct dxf_bytes *ir,
                         struct dxf_error *error);
    /* Expands a zlib stream to exactly `size` bytes. Without it, causes from a PDB with
     * compressed sources have a file and a line but no source text. */
    bool (*inflate)(void *user, struct dxf_bytes packed, void *out, size_t size);
    void *user;

    /* Saves the time of warning that valid DXIL asks for too much or too little. */
    bool skip_advice;
    /* An enum dxf_detail. It is wider, so as not to lie in the padding of an older program's
     * struct. */
    size_t detail;
};

/* Reads and checks one DXBC container or SPIR-V module. `data` is borrowed until the handle is
 * closed or loads another shader. `options` may be NULL. A wrong or damaged shader still gives
 * DXF_OK: look at the report's `error_count`. On any other status *out is NULL. */
DXF_API enum dxf_status dxf_shader_open(const void *data, size_t size,
                                        const struct dxf_options *options, dxf_shader **out,
                                        struct dxf_error *error);

/* The same in two steps, for many shaders: the handle reuses its memory. A load ends the life of
 * all that the handle gave out before. `path` is what waivers match against, and may be NULL. */
DXF_API enum dxf_status dxf_shader_create(const struct dxf_options *options, dxf_shader **out,
                                          struct dxf_error *error);
DXF_API enum dxf_status dxf_shader_load(dxf_shader *shader, const void *data, size_t size,
                                        const char *path, struct dxf_error *error);

/* Makes the next loads faster, by hashing their containers side by side. Load them in this
 * order, with these pointers and sizes, and change no byte in between. It takes a few dozen at a
 * time, and returns how many. Like a load, it ends the life of all that the handle gave out.
 * The next call replaces the list, so if you stop early, call it with a `count` of 0. */
DXF_API size_t dxf_shader_foresee(dxf_shader *shader, const struct dxf_bytes *upcoming,
                                  size_t count);

/* Accepts NULL. */
DXF_API void dxf_shader_close(dxf_shader *shader);

/* NULL unless the last load gave DXF_OK. */
DXF_API const struct dxf_report *dxf_shader_report(const dxf_shader *shader);

struct dxf_causes {
    const struct dxf_cause *causes;
    size_t count;           /* zero when the shader does not have the requirement */
    const char *lines_hint; /* why there are no source lines and how to get them, or NULL */
};

/* Why the shader declares or needs `requirement`: any name that dxf_requirement_name() knows. */
DXF_API enum dxf_status dxf_shader_why(dxf_shader *shader, const char *requirement,
                                       struct dxf_causes *out, struct dxf_error *error);

/* The file name that the shader records for its PDB, or NULL. */
DXF_API const char *dxf_shader_pdb_name(dxf_shader *shader);

/* Gives later calls of dxf_shader_why() the lines in a PDB, which is copied. DXF_E_REFUSED means
 * that the PDB is another shader's. */
DXF_API enum dxf_status dxf_shader_attach_pdb(dxf_shader *shader, const void *data, size_t size,
                                              struct dxf_error *error);

enum dxf_content {
    DXF_CONTENT_OTHER,
    DXF_CONTENT_CONTAINER, /* starts as a DXBC container does; it may be damaged */
    DXF_CONTENT_SPIRV,     /* in either byte order */
    DXF_CONTENT_BITCODE,   /* with no container around it */
    DXF_CONTENT_PDB
};

/* Tells by the first bytes alone. */
DXF_API enum dxf_content dxf_identify(const void *data, size_t size);

/* The size of the container that starts at `data`, if its version, size and part table agree and
 * it lies within `size` bytes. Otherwise 0, and `error` says what is wrong. For scanning packs. */
DXF_API size_t dxf_container_size(const void *data, size_t size, struct dxf_error *error);

#endif
