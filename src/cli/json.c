#include "cli/json.h"

#include "cli/display.h"
#include "cli/names.h"

#include <inttypes.h>
#include <stdio.h>

#define SCHEMA 1

json_t *json_record(void)
{
    return json_with(json_object(), "schema", json_integer(SCHEMA));
}

static json_t *repaired_text(const char *string)
{
    struct text repaired = {0};
    while (*string) {
        uint32_t code_point;
        size_t length = utf8_decode(string, &code_point);
        if (length)
            text_add(&repaired, string, length);
        else
            text_add_string(&repaired, "\xEF\xBF\xBD");
        string += DXF_MAX(length, 1);
    }
    json_t *value = repaired.failed ? NULL : json_string_nocheck(text_string(&repaired));
    text_free(&repaired);
    return value;
}

json_t *json_text(const char *string)
{
    if (!string)
        return json_null();
    json_t *value = json_string(string);
    return value ? value : repaired_text(string);
}

json_t *json_hex(uint64_t value)
{
    char digits[sizeof "0x" + 16];
    snprintf(digits, sizeof digits, "0x%" PRIx64, value);
    return json_string_nocheck(digits);
}

json_t *json_version(uint32_t version)
{
    return json_string_nocheck(version_text(version).text);
}

json_t *json_with(json_t *object, const char *key, json_t *value)
{
    if (json_object_set_new_nocheck(object, key, value) == 0)
        return object;
    json_decref(object);
    return NULL;
}

json_t *json_appended(json_t *array, json_t *value)
{
    if (json_array_append_new(array, value) == 0)
        return array;
    json_decref(array);
    return NULL;
}

json_t *json_with_text(json_t *object, const char *key, const char *string)
{
    return string ? json_with(object, key, json_text(string)) : object;
}

static int add_piece(const char *piece, size_t size, void *out)
{
    text_add(out, piece, size);
    return 0;
}

void json_add_line(struct text *out, json_t *value)
{
    /* As ASCII, a name with C1 or direction controls in it is harmless on a terminal too. */
    if (json_dump_callback(value, add_piece, out, JSON_COMPACT | JSON_ENSURE_ASCII) != 0)
        out->failed = true;
    text_add(out, "\n", 1);
    json_decref(value);
}
