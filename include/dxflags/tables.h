/* The tables behind the answers. Include <dxflags/dxflags.h>.
 *
 * Everything here is constant and lasts as long as the library. An `_at` function returns NULL past
 * the last row, and a `_find` function for an unknown name. Names match without regard to letter
 * case, `_` and `-`. */
#ifndef DXFLAGS_TABLES_H
#define DXFLAGS_TABLES_H

#include <dxflags/common.h>
#include <dxflags/report.h>

struct dxf_feature_info {
    const char *name;
    const char *header_name; /* after D3D_SHADER_FEATURE_, or NULL */
    int bit;                 /* in SFI0 and RDAT, or -1 */
    int module_bit;          /* in the module flags, or -1 */
    bool is_requirement;     /* false for a module flag that asks nothing of the device */
    const char *description;
    const char *trigger; /* what in a shader causes it */
};
DXF_API const struct dxf_feature_info *dxf_feature_at(size_t index);
/* Also takes a D3D_SHADER_FEATURE_ or D3D_SHADER_REQUIRES_ prefix. */
DXF_API const struct dxf_feature_info *dxf_feature_find(const char *name);
DXF_API const struct dxf_feature_info *dxf_feature_by_bit(unsigned bit);
/* The feature that module flag `bit` stands for when all the flags are `module_flags`. */
DXF_API const struct dxf_feature_info *dxf_feature_by_module_bit(unsigned bit,
                                                                 uint64_t module_flags);

enum dxf_rule_kind {
    DXF_RULE_GATE,    /* some validator versions compute otherwise */
    DXF_RULE_FORMAT,  /* some validator versions lay a part out otherwise */
    DXF_RULE_RELEASE, /* some DXC releases differ from others at one validator version */
    DXF_RULE_MISS     /* every DXC departs from the truth */
};

/* One way in which DXC departs from the truth, or from its newest self. */
struct dxf_rule_info {
    const char *id;
    enum dxf_rule_kind kind;
    uint32_t first, last; /* it applies at these validator versions; `last` is 0 if still so */
    uint64_t releases;    /* and in these releases: bit i is dxf_release_at(i) */
    const char *summary;
    const char *way_out; /* what a user can do about it */
};
DXF_API const struct dxf_rule_info *dxf_rule_at(size_t index);
DXF_API const struct dxf_rule_info *dxf_rule_find(const char *id);

/* DXC releases, oldest first. */
struct dxf_release_info {
    const char *name;   /* "1.8.2505.1" */
    uint32_t validator; /* its own version */
    const char *commit;
};
DXF_API const struct dxf_release_info *dxf_release_at(size_t index);
/* Also takes a leading "v", and the four-part version that `dxc --version` prints. */
DXF_API const struct dxf_release_info *dxf_release_find(const char *name);

struct dxf_diagnostic_info {
    const char *id;
    enum dxf_severity severity; /* unless a policy or the case changes it */
    const char *summary;
};
DXF_API const struct dxf_diagnostic_info *dxf_diagnostic_at(size_t index);
DXF_API const struct dxf_diagnostic_info *dxf_diagnostic_find(const char *id);

#define DXF_OLDEST_VALIDATOR DXF_VERSION(1, 0)
#define DXF_NEWEST_VALIDATOR DXF_VERSION(1, 10)

/* "pixel", "library", "node"; NULL for an unknown shader kind. */
DXF_API const char *dxf_stage_name(unsigned shader_kind);
/* As in JSON: "dxil", "valid", "warning". */
DXF_API const char *dxf_format_name(enum dxf_format format);
DXF_API const char *dxf_digest_name(enum dxf_digest digest);
DXF_API const char *dxf_severity_name(enum dxf_severity severity);

/* The spelling that reports use for a feature, for "ShaderModel", "WaveSize" or "Stages", or for a
 * SPIR-V capability or extension. NULL for an unknown name. */
DXF_API const char *dxf_requirement_name(const char *name);

/* Writes one value of a requirement as text, such as "6.5" or "16-32", and returns `text`. */
#define DXF_VALUE_TEXT_SIZE 192
DXF_API const char *dxf_value_text(enum dxf_kind kind, uint32_t value,
                                   char text[DXF_VALUE_TEXT_SIZE]);

enum dxf_names {
    DXF_NAMES_REQUIREMENTS = 1,
    DXF_NAMES_RULES = 2,
    DXF_NAMES_DIAGNOSTICS = 4,
    DXF_NAMES_RELEASES = 8
};
/* The known name closest to a misspelt one, among an OR of dxf_names; NULL if none is close. */
DXF_API const char *dxf_suggest(const char *name, unsigned among);

#endif
