/* The answers about one shader. Include <dxflags/dxflags.h>.
 *
 *   declared  what the container says
 *   expected  what the validator version computes from the code, DXC's mistakes included
 *   needed    what the code really uses, at any version
 *
 * A device must support `declared` and `needed` both. */
#ifndef DXFLAGS_REPORT_H
#define DXFLAGS_REPORT_H

#include <dxflags/common.h>

enum dxf_format {
    DXF_FORMAT_DXIL,
    DXF_FORMAT_DXBC,           /* shader model 4 or 5; its code is not read */
    DXF_FORMAT_ROOT_SIGNATURE, /* a container with no code */
    DXF_FORMAT_SPIRV
};

enum dxf_digest {
    DXF_DIGEST_NONE, /* SPIR-V, or a container too damaged to tell */
    DXF_DIGEST_VALID,
    DXF_DIGEST_ZERO,
    DXF_DIGEST_BYPASS,
    DXF_DIGEST_PREVIEW_BYPASS,
    DXF_DIGEST_STALE
};

/* One answer in DXIL's own encoding. */
struct dxf_answer {
    uint64_t bits;         /* features, numbered as in SFI0 and D3D_SHADER_FEATURE_* */
    uint64_t module_flags; /* module only */
    uint32_t stages;       /* function only: one bit per shader kind */
    uint32_t min_target;   /* shader kind << 16 | lowest shader model */
};

/* What a requirement is, and so what its values mean. Zero always means "not required". */
enum dxf_kind {
    DXF_KIND_FEATURE,        /* 1: a Direct3D feature, with or without a feature bit */
    DXF_KIND_SHADER_MODEL,   /* a DXF_VERSION */
    DXF_KIND_WAVE_SIZE,      /* minimum lanes << 16 | maximum lanes */
    DXF_KIND_STAGES,         /* the shader kinds that a library function is barred from */
    DXF_KIND_CAPABILITY,     /* 1: a SPIR-V capability */
    DXF_KIND_EXTENSION,      /* 1: a SPIR-V extension */
    DXF_KIND_SPIRV_VERSION,  /* a DXF_VERSION */
    DXF_KIND_DEVICE_FEATURE, /* 1: a Vulkan feature or property that no capability stands for */
    DXF_KIND_VARIABLE        /* a SPIR-V interface variable: declared if listed, needed if live */
};

/* One requirement of one scope, in terms that DXIL and SPIR-V share. Where a format has no way to
 * declare or to compute it, that value is zero. */
struct dxf_requirement {
    const char *name; /* "WaveOps", "ShaderModel", "RayQueryKHR"; unique in its scope and kind */
    enum dxf_kind kind;
    uint32_t declared, expected, needed;
    bool possible;       /* not known to be needed, but the container cannot rule it out */
    const char *rule;    /* the id of the rule by which `expected` and `needed` differ, or NULL */
    const char *verdict; /* SPIR-V: "needed", "unneeded", "live" and so on; otherwise NULL */
    const char *detail;  /* words for a person, or NULL */
};

enum dxf_scope_kind {
    DXF_SCOPE_MODULE,
    DXF_SCOPE_FUNCTION, /* for SPIR-V, an entry point */
    DXF_SCOPE_SUBOBJECT
};

/* The module, a function with its callees, or a subobject. An answer is NULL where there is none:
 * only a library declares per function, and SPIR-V has `requirements` alone. */
struct dxf_scope {
    enum dxf_scope_kind kind;
    const char *name;         /* as stored, so mangled; "" for the module */
    const char *display_name; /* as in the source */
    const char *type;         /* the stage ("pixel", "library") or kind of subobject; or NULL */
    bool is_entry;
    const struct dxf_answer *declared, *expected, *needed;
    const struct dxf_requirement *requirements;
    size_t requirement_count;
};

enum dxf_severity {
    DXF_NOTE,
    DXF_WARNING,
    DXF_ERROR
};

struct dxf_diagnostic {
    const char *id; /* permanent, such as "digest-stale" */
    enum dxf_severity severity;
    const char *message;
    const char *feature;  /* the requirement that it is about, or NULL */
    const char *rule;     /* the id of the rule behind it, or NULL */
    const char *function; /* the display name of the first function that it is about, or NULL */
};

struct dxf_report {
    enum dxf_format format;
    enum dxf_digest digest;
    bool damaged;          /* the code could not be read; a diagnostic says why */
    uint32_t shader_model; /* a DXF_VERSION; for SPIR-V, the module's version; 0 if unknown */
    uint32_t stamp;        /* the validator version in the module; 0 is the unversioned 0.0 */
    uint32_t validator;    /* the version that `expected` is for */
    const char *producer;  /* the compiler's own name for itself, or NULL */
    uint64_t releases;     /* bit i: dxf_release_at(i) would have produced this container */

    /* Never NULL. For DXIL with no error, and for a root signature, its three answers exist. */
    const struct dxf_scope *module;
    const struct dxf_scope *functions;
    size_t function_count;
    const struct dxf_scope *subobjects;
    size_t subobject_count;

    const struct dxf_diagnostic *diagnostics;
    size_t diagnostic_count, error_count, warning_count;
};

/* A search ends at this many causes. Each has a chain, so with no limit their size is quadratic. */
#define DXF_MAX_CAUSES 256

/* One reason why a shader has a requirement. Strings that do not apply are NULL. */
struct dxf_cause {
    const char *requirement;
    const char *what;         /* "calls WaveActiveOp", "has an SV_StencilRef output" */
    const char *resource;     /* the resource, variable or subobject concerned */
    const char *rule;         /* the rule that adds it, or by which DXC misses it */
    bool possible;            /* may or may not apply at run time */
    const char *const *chain; /* display names, from the entry point to the function at fault */
    size_t chain_length;

    bool has_instruction; /* the cause is an instruction, so debug information gives a line */
    const char *file;
    uint32_t line, column;
    const char *source_line;

    struct dxf_bytes bitcode;   /* DXIL: the module in which the next two count */
    uint32_t function_index;    /* among functions with a body */
    uint32_t instruction_index; /* in that function, calls to llvm.dbg.* left out */
};

#endif
