/* Khronos's profile schema, in which `vulkaninfo --json` writes too. What a profile states is
 * gathered in a JSON object from the library's name for a trait to true or false. */
#include "cli/json.h"
#include "cli/target/devices.h"
#include "host/error.h"
#include "host/file.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_PROFILES = 64
};

static const struct member {
    const char *trait, *structure, *name, *flag;
} members[] = {
#define MEMBER(trait, structure, name, flag) {trait, "VkPhysicalDevice" structure, name, flag},
#include "cli/target/vulkan_members.def"
};

static bool has_string(const json_t *array, const char *wanted)
{
    for (size_t i = 0; i < json_array_size(array); i++) {
        const char *string = json_string_value(json_array_get(array, i));
        if (string && strcmp(string, wanted) == 0)
            return true;
    }
    return false;
}

/* Of two statements about a trait, the one that guarantees it wins. */
static bool state(json_t *traits, const char *name, bool has, struct dxf_error *error)
{
    return json_is_true(json_object_get(traits, name)) ||
           json_object_set_new(traits, name, json_boolean(has)) == 0 || host_fail_memory(error);
}

static bool state_member(json_t *traits, const json_t *block, const struct member *member,
                         struct dxf_error *error)
{
    const char *section = strstr(member->structure, "Properties") ? "properties" : "features";
    const json_t *value = json_object_get(
        json_object_get(json_object_get(block, section), member->structure), member->name);
    if (!value)
        return true;
    if (*member->flag ? !json_is_array(value) : !json_is_boolean(value))
        return host_fail(error, DXF_E_ARGUMENT, "%s.%s is not %s", member->structure, member->name,
                         *member->flag ? "a list of flags" : "true or false");
    /* A list of flags is a lower bound, so it denies none. */
    if (*member->flag)
        return !has_string(value, member->flag) || state(traits, member->trait, true, error);
    return state(traits, member->trait, json_is_true(value), error);
}

static bool state_block(json_t *traits, const json_t *root, const json_t *name,
                        struct dxf_error *error)
{
    const char *key = json_is_string(name) ? json_string_value(name) : "(not a string)";
    const json_t *block = json_object_get(json_object_get(root, "capabilities"), key);
    if (!json_is_object(block))
        return host_fail(error, DXF_E_ARGUMENT, "\"capabilities\" has no block '%s'", key);
    json_t *extensions = json_object_get(block, "extensions");
    for (void *at = json_object_iter(extensions); at; at = json_object_iter_next(extensions, at)) {
        if (!state(traits, json_object_iter_key(at), true, error))
            return false;
    }
    for (size_t i = 0; i < DXF_COUNT(members); i++) {
        if (!state_member(traits, block, &members[i], error))
            return false;
    }
    return true;
}

static void keep_shared(json_t *shared, const json_t *other)
{
    for (void *at = json_object_iter(shared), *next; at; at = next) {
        next = json_object_iter_next(shared, at);
        const char *name = json_object_iter_key(at);
        if (!json_is_true(json_object_iter_value(at)) ||
            !json_is_true(json_object_get(other, name)))
            json_object_del(shared, name);
    }
}

/* A device has one of the blocks, so only what they all have is guaranteed. */
static bool state_alternatives(json_t *traits, const json_t *root, const json_t *names,
                               struct dxf_error *error)
{
    json_t *shared = json_object();
    bool ok = state_block(shared, root, json_array_get(names, 0), error);
    for (size_t i = 0; ok && i < json_array_size(names); i++) {
        json_t *alternative = json_object();
        ok = state_block(alternative, root, json_array_get(names, i), error);
        keep_shared(shared, alternative);
        json_decref(alternative);
    }
    ok = ok && (json_object_update(traits, shared) == 0 || host_fail_memory(error));
    json_decref(shared);
    return ok;
}

static json_t *profile_in(const json_t *root, const char *name)
{
    return json_object_get(json_object_get(root, "profiles"), name);
}

static bool state_profile(json_t *traits, const json_t *root, const char *name,
                          struct dxf_error *error)
{
    const json_t *blocks = json_object_get(profile_in(root, name), "capabilities");
    if (!json_is_array(blocks))
        return host_fail(error, DXF_E_ARGUMENT, "profile %s has no list of capabilities", name);
    for (size_t i = 0; i < json_array_size(blocks); i++) {
        const json_t *entry = json_array_get(blocks, i);
        if (!(json_is_array(entry) ? state_alternatives : state_block)(traits, root, entry, error))
            return false;
    }
    return true;
}

/* Looks for a profile in the JSON files of one folder. */
struct search {
    const char *profile;
    struct text path;
    size_t folder_length;
    struct text found_path;
    json_t *found;
};

static void search_file(void *user, const char *name, enum host_kind kind)
{
    struct search *search = user;
    const char *suffix = strrchr(name, '.');
    text_truncate(&search->path, search->folder_length);
    text_add_string(&search->path, name);
    const char *path = text_string(&search->path);
    /* A listing has no order, so of two files with the profile the first by name is taken. */
    if (kind == HOST_SPECIAL || !suffix || strcmp(suffix, ".json") != 0 ||
        (search->found && strcmp(path, text_string(&search->found_path)) > 0))
        return;
    struct text content = {0};
    struct dxf_error ignored;
    json_t *root = NULL;
    if (host_read_text(path, MAX_DEVICE_FILE_SIZE, &content, &ignored) &&
        strstr(text_string(&content), search->profile))
        root = parse_device_json(&content, &ignored);
    if (profile_in(root, search->profile)) {
        json_decref(search->found);
        search->found = json_incref(root);
        text_truncate(&search->found_path, 0);
        text_add_string(&search->found_path, path);
    }
    json_decref(root);
    text_free(&content);
}

/* The document that defines a profile: the file itself, or one beside it. Release it. */
static json_t *find_document(const struct device_file *file, const char *profile,
                             struct dxf_error *error)
{
    if (profile_in(file->root, profile))
        return json_incref(file->root);
    struct search search = {profile};
    search.folder_length = (size_t)(host_base_name(file->path) - file->path);
    struct text folder = {0};
    text_printf(&folder, "%.*s.", (int)search.folder_length, file->path);
    text_add(&search.path, file->path, search.folder_length);
    host_list_folder(text_string(&folder), search_file, &search, error);
    if (search.found)
        add_dependency(file->dependencies, text_string(&search.found_path));
    else
        host_fail(error, DXF_E_ARGUMENT,
                  "it inherits from %s, which no readable .json file in its folder defines",
                  profile);
    text_free(&folder);
    text_free(&search.path);
    text_free(&search.found_path);
    return search.found;
}

/* Adds to `lineage` the parents that it does not hold yet, so a cycle does no harm. */
static bool add_parents(json_t *lineage, const json_t *profile, struct dxf_error *error)
{
    const json_t *parents = json_object_get(profile, "profiles");
    for (size_t i = 0; i < json_array_size(parents); i++) {
        json_t *parent = json_array_get(parents, i);
        if (!json_is_string(parent))
            return host_fail(error, DXF_E_ARGUMENT, "an inherited profile is not given by name");
        if (!has_string(lineage, json_string_value(parent)) && json_array_append(lineage, parent))
            return host_fail_memory(error);
        if (json_array_size(lineage) > MOST_PROFILES)
            return host_fail(error, DXF_E_ARGUMENT, "a profile inherits from more than %d others",
                             MOST_PROFILES - 1);
    }
    return true;
}

static bool state_lineage(json_t *traits, const struct device_file *file, const char *name,
                          struct dxf_error *error)
{
    json_t *lineage = json_pack("[s]", name);
    bool ok = lineage || host_fail_memory(error);
    for (size_t i = 0; ok && i < json_array_size(lineage); i++) {
        const char *profile = json_string_value(json_array_get(lineage, i));
        json_t *root = find_document(file, profile, error);
        ok = root && state_profile(traits, root, profile, error) &&
             add_parents(lineage, profile_in(root, profile), error);
        json_decref(root);
    }
    json_decref(lineage);
    return ok;
}

/* Packs "1.3.204" as VK_MAKE_API_VERSION does, without the patch. */
static bool read_version(const json_t *root, const char *name, uint32_t *out,
                         struct dxf_error *error)
{
    const char *text = json_string_value(json_object_get(profile_in(root, name), "api-version"));
    size_t digits = text && strncmp(text, "1.", 2) == 0 ? strspn(text + 2, "0123456789") : 0;
    if (digits == 0 || digits > 2)
        return host_fail(error, DXF_E_ARGUMENT,
                         "profile %s has no \"api-version\" such as \"1.3.204\"", name);
    *out = (uint32_t)1 << 22 | (uint32_t)strtoul(text + 2, NULL, 10) << 12;
    return true;
}

static bool add_traits(dxf_policy *policy, const char *name, uint32_t version, json_t *traits,
                       struct dxf_error *error)
{
    struct dxf_setting *settings = calloc(json_object_size(traits) + 1, sizeof *settings);
    if (!settings)
        return host_fail_memory(error);
    size_t count = 0;
    for (void *at = json_object_iter(traits); at; at = json_object_iter_next(traits, at))
        settings[count++] = (struct dxf_setting){json_object_iter_key(at),
                                                 json_is_true(json_object_iter_value(at))};
    settings[count++] = (struct dxf_setting){"apiVersion", version};
    bool added = dxf_policy_add_device(policy, name, settings, count, error) == DXF_OK;
    free(settings);
    return added;
}

static bool add_profile(dxf_policy *policy, const struct device_file *file, const char *name,
                        struct dxf_error *error)
{
    uint32_t version = 0;
    json_t *traits = json_object();
    bool added = (traits || host_fail_memory(error)) &&
                 read_version(file->root, name, &version, error) &&
                 state_lineage(traits, file, name, error) &&
                 add_traits(policy, name, version, traits, error);
    json_decref(traits);
    return added;
}

static bool add_chosen(dxf_policy *policy, const struct device_file *file, const json_t *names,
                       struct dxf_error *error)
{
    size_t first = 0;
    size_t count = file->choice ? 1 : json_array_size(names);
    if (json_array_size(names) == 0)
        return host_fail(error, DXF_E_ARGUMENT, "the file defines no profile");
    if (count > MOST_PROFILES)
        return host_fail(error, DXF_E_ARGUMENT,
                         "the file has more than %d profiles: add #NAME to its name to pick one",
                         MOST_PROFILES);
    bool ok = !file->choice || choose_by_name(names, file->choice, "profile", &first, error);
    for (size_t i = first; ok && i < first + count; i++)
        ok = add_profile(policy, file, json_string_value(json_array_get(names, i)), error);
    return ok;
}

bool add_vulkan_profiles(dxf_policy *policy, const struct device_file *file,
                         struct dxf_error *error)
{
    json_t *profiles = json_object_get(file->root, "profiles");
    json_t *names = json_array();
    for (void *at = json_object_iter(profiles); at; at = json_object_iter_next(profiles, at))
        names = json_appended(names, json_string(json_object_iter_key(at)));
    bool added = names ? add_chosen(policy, file, names, error) : host_fail_memory(error);
    json_decref(names);
    return added;
}
