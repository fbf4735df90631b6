#include "cli/target/devices.h"

#include "host/error.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

json_t *parse_device_json(const struct text *content, struct dxf_error *error)
{
    /* Dumps hold integers too large for jansson's own, in members that do not matter here. */
    json_error_t fault;
    json_t *root = json_loadb(text_string(content), content->size, JSON_DECODE_INT_AS_REAL, &fault);
    if (!root)
        host_fail(error, DXF_E_ARGUMENT, "line %d is not valid JSON: %s", fault.line, fault.text);
    return root;
}

void add_dependency(struct text *dependencies, const char *path)
{
    if (dependencies)
        text_add(dependencies, path, strlen(path) + 1);
}

static bool contains(const char *name, const char *part)
{
    for (; *name; name++) {
        size_t i = 0;
        while (part[i] && tolower((unsigned char)name[i]) == tolower((unsigned char)part[i]))
            i++;
        if (!part[i])
            return true;
    }
    return false;
}

static size_t count_matches(const json_t *names, const char *choice, size_t *index)
{
    size_t length = strlen(choice);
    /* A longer number is part of a name, as in "3060". */
    if (length > 0 && length <= 2 && strspn(choice, "0123456789") == length) {
        *index = strtoul(choice, NULL, 10);
        return *index < json_array_size(names);
    }
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        if (!contains(name, choice))
            continue;
        *index = i;
        if (strlen(name) == length)
            return 1;
        count++;
    }
    return count;
}

bool choose_by_name(const json_t *names, const char *choice, const char *what, size_t *index,
                    struct dxf_error *error)
{
    size_t count = count_matches(names, choice, index);
    if (count == 1)
        return true;
    struct text list = {0};
    for (size_t i = 0; i < json_array_size(names); i++)
        text_printf(&list, "%s#%zu %s", i ? ", " : "", i,
                    json_string_value(json_array_get(names, i)));
    host_fail(error, DXF_E_ARGUMENT, "%s %s matches '%s'; the file has %s",
              count ? "more than one" : "no", what, choice, text_string(&list));
    text_free(&list);
    return false;
}
