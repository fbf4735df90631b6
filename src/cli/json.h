/* Helpers for writing JSON Lines with jansson. As jansson's own functions do, they accept NULL
 * for a value, and give NULL when memory runs out. */
#ifndef DXF_CLI_JSON_H
#define DXF_CLI_JSON_H

#include "cli/cli.h"

#include <jansson.h>

/* A new object for a line of output: {"schema": 1}. */
json_t *json_record(void);

/* A string from any bytes: each that is not valid UTF-8 becomes U+FFFD. NULL gives JSON's null. */
json_t *json_text(const char *string);
/* "0x1c" */
json_t *json_hex(uint64_t value);
/* "6.5", from a DXF_VERSION */
json_t *json_version(uint32_t version);

/* These take over `value` and return their first argument. On failure they release both and return
 * NULL, so that `object = json_with(object, ...)` needs one check, at the end. `key` is ASCII. */
json_t *json_with(json_t *object, const char *key, json_t *value);
json_t *json_appended(json_t *array, json_t *value);
/* json_with() of a json_text(), but a NULL string leaves the key out. */
json_t *json_with_text(json_t *object, const char *key, const char *string);

/* Adds `value` as one line and releases it. NULL marks `out` as failed. */
void json_add_line(struct text *out, json_t *value);

#endif
