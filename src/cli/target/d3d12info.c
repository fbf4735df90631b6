#include "cli/json.h"
#include "cli/target/devices.h"
#include "host/error.h"

#include <stdlib.h>

enum {
    DXGI_ADAPTER_FLAG_SOFTWARE = 2
};

/* D3d12info prints the newest description that the system has. */
static const json_t *description(const json_t *adapter, const char *member)
{
    static const char *const structs[] = {"DXGI_ADAPTER_DESC3", "DXGI_ADAPTER_DESC2",
                                          "DXGI_ADAPTER_DESC1", "DXGI_ADAPTER_DESC"};
    const json_t *value = NULL;
    for (size_t i = 0; !value && i < DXF_COUNT(structs); i++)
        value = json_object_get(json_object_get(adapter, structs[i]), member);
    return value;
}

static const char *adapter_name(const json_t *adapter)
{
    const char *name = json_string_value(description(adapter, "Description"));
    return name ? name : "unnamed adapter";
}

static bool read_number(const json_t *value, uint32_t *out)
{
    double number = json_is_true(value) ? 1 : json_number_value(value);
    if (!(json_is_boolean(value) || json_is_number(value)) || number < 0 || number > UINT32_MAX)
        return false;
    *out = (uint32_t)number;
    return *out == number;
}

static bool find_hardware(const json_t *adapters, size_t *index, struct dxf_error *error)
{
    for (*index = 0; *index < json_array_size(adapters); ++*index) {
        uint32_t flags;
        if (!read_number(description(json_array_get(adapters, *index), "Flags"), &flags) ||
            !(flags & DXGI_ADAPTER_FLAG_SOFTWARE))
            return true;
    }
    return host_fail(error, DXF_E_ARGUMENT,
                     "the dump has only a software adapter; to use it, add #0 to the file's name");
}

static bool choose_adapter(const json_t *adapters, const char *choice, size_t *index,
                           struct dxf_error *error)
{
    if (json_array_size(adapters) == 0)
        return host_fail(error, DXF_E_ARGUMENT, "the dump has no adapter");
    if (!choice)
        return find_hardware(adapters, index, error);
    json_t *names = json_array();
    for (size_t i = 0; i < json_array_size(adapters); i++)
        names = json_appended(names, json_string(adapter_name(json_array_get(adapters, i))));
    bool chosen =
        names ? choose_by_name(names, choice, "adapter", index, error) : host_fail_memory(error);
    json_decref(names);
    return chosen;
}

static bool read_settings(const json_t *adapter, struct dxf_setting *settings, size_t count,
                          struct dxf_error *error)
{
    for (size_t i = 0; i < count; i++) {
        const struct dxf_d3d12_field *field = dxf_d3d12_field_at(i);
        const json_t *value =
            json_object_get(json_object_get(adapter, field->structure), field->member);
        settings[i].name = value ? field->member : NULL;
        if (value && !read_number(value, &settings[i].value))
            return host_fail(error, DXF_E_ARGUMENT, "%s.%s is not true, false or a whole number",
                             field->structure, field->member);
    }
    return true;
}

bool add_d3d12info_dump(dxf_policy *policy, const struct device_file *file, struct dxf_error *error)
{
    const json_t *adapters = json_object_get(file->root, "Adapters");
    size_t index = 0;
    if (!choose_adapter(adapters, file->choice, &index, error))
        return false;
    const json_t *adapter = json_array_get(adapters, index);
    size_t count = 1;
    while (dxf_d3d12_field_at(count))
        count++;
    struct dxf_setting *settings = calloc(count, sizeof *settings);
    if (!settings)
        return host_fail_memory(error);
    bool added =
        read_settings(adapter, settings, count, error) &&
        dxf_policy_add_device(policy, adapter_name(adapter), settings, count, error) == DXF_OK;
    free(settings);
    return added;
}
