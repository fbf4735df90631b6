/* The JSON object of `check` and `show`, which docs/json.md describes. */
#ifndef DXF_CLI_REPORT_JSON_H
#define DXF_CLI_REPORT_JSON_H

#include "cli/json.h"

#define CACHED_ANSWERS 256

/* Values that recur from shader to shader, for one thread. All zero is empty. */
struct report_json_cache {
    struct cached_answer {
        struct dxf_answer answer;
        bool is_module;
        json_t *value;
    } answers[CACHED_ANSWERS];
};

/* `has_format` is false for an input that never got as far as being a shader. */
json_t *report_json(struct report_json_cache *cache, const char *path,
                    const struct dxf_report *report, bool has_format);
void report_json_cache_free(struct report_json_cache *cache);

json_t *requirement_json(const struct dxf_requirement *requirement);
json_t *diagnostics_json(const struct dxf_report *report);
/* The names of a set of DXC releases. */
json_t *releases_json(uint64_t releases);

#endif
