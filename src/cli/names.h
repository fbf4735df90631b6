/* Names and versions as people type and read them. */
#ifndef DXF_CLI_NAMES_H
#define DXF_CLI_NAMES_H

#include "cli/cli.h"

/* For "%s": version_text(version).text */
struct version_text {
    char text[sizeof "15.15"];
};
struct version_text version_text(uint32_t version);

/* The known validator version that is written so, or 0. */
uint32_t validator_find(const char *name);

/* As in JSON: "shader-model". */
const char *kind_name(enum dxf_kind kind);
/* Whether a requirement of this kind has no value but 0 and 1. */
bool kind_is_yes_or_no(enum dxf_kind kind);
/* False where the format has no bit or word for it, so that not declaring it is no fault. */
bool can_be_declared(const struct dxf_requirement *requirement);
/* "module", "entry", "function" or "subobject". */
const char *scope_noun(const struct dxf_scope *scope);
/* NULL if the scope has none of that name. A SPIR-V variable does not count. */
const struct dxf_requirement *requirement_find(const struct dxf_scope *scope, const char *name);

/* Adds a set of DXC releases as ranges: "1.6.2104 to 1.7.2308, 1.8.2505". */
void add_releases(struct text *out, uint64_t releases);

bool starts_with_any_case(const char *string, const char *prefix);

/* Finds the command or option that was probably meant; dxf_suggest() knows the library's names. */
struct nearest {
    const char *wanted;
    const char *name; /* NULL while none is close */
    size_t difference;
};
void nearest_consider(struct nearest *nearest, const char *name);

#endif
