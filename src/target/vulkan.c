#include "target/vulkan.h"

#include "base/error.h"
#include "target/requirement.h"
#include "target/values.h"

#include <assert.h>
#include <stdio.h>

/* The strings lie in one block and rows hold offsets into it. Pointers, with their relocations,
 * would weigh more than the strings do. */
static const struct strings {
#define TRAIT(symbol, name, structure, member)                                                     \
    char trait_##symbol[sizeof(name "\0" structure "\0" member)];
#define REQUIREMENT(symbol, name) char requirement_##symbol[sizeof(name)];
#include "target/vulkan_tables.def"
} strings = {
#define TRAIT(symbol, name, structure, member) name "\0" structure "\0" member,
#define REQUIREMENT(symbol, name) name,
#include "target/vulkan_tables.def"
};
static_assert(sizeof strings <= UINT16_MAX, "an offset has 16 bits");

static const uint16_t trait_strings[TRAIT_COUNT] = {
#define TRAIT(symbol, ...) [TRAIT_##symbol] = offsetof(struct strings, trait_##symbol),
#include "target/vulkan_tables.def"
};

/* One way to enable a requirement: the trait, if there is one, and any of the prerequisites. */
static const struct way {
    uint16_t requirement, trait, prerequisites[3];
} ways[] = {
#define WAY(requirement, trait, first, second, third)                                              \
    {offsetof(struct strings, requirement_##requirement),                                          \
     TRAIT_##trait,                                                                                \
     {TRAIT_##first, TRAIT_##second, TRAIT_##third}},
#include "target/vulkan_tables.def"
};

static const struct mandate {
    uint16_t premise, further_premise, result;
} mandates[] = {
#define MANDATE(premise, further, result) {TRAIT_##premise, TRAIT_##further, TRAIT_##result},
#include "target/vulkan_tables.def"
};

static const char *string_at(uint16_t offset)
{
    return (const char *)&strings + offset;
}

static const char *trait_name(size_t trait)
{
    return string_at(trait_strings[trait]);
}

static bool is_version(size_t trait)
{
    return dxf_text_starts_with(trait_name(trait), "VK_VERSION_");
}

static void state(struct dxf_vulkan *device, size_t trait, bool has)
{
    device->has[trait] = has;
    device->stated[trait] = device->is_given = true;
}

bool dxf_vulkan_report(struct dxf_vulkan *device, struct dxf_setting setting)
{
    if (strcmp(setting.name, "apiVersion") == 0) {
        uint32_t major = setting.value >> 22 & 0x7F;
        uint32_t minor = setting.value >> 12 & 0x3FF;
        device->version = major == 1 ? DXF_VERSION(1, DXF_MIN(minor, 15)) : 0;
        device->is_given = true;
        return true;
    }
    for (size_t i = TRAIT_NONE + 1; i < TRAIT_COUNT; i++) {
        if (strcmp(setting.name, trait_name(i)) == 0) {
            state(device, i, setting.value != 0);
            return true;
        }
    }
    return false;
}

static void set_version(struct dxf_vulkan *device, const char *text, struct dxf_error *error)
{
    struct dxf_number number;
    if (!dxf_parse_number(text, &number) || number.major != 1 || number.minor > 15)
        dxf_refuse_value(error, "Vulkan", text, "a version such as 1.3");
    else if (device->version && device->version != DXF_VERSION(1, number.minor))
        dxf_refuse_conflict(error, "Vulkan");
    device->version = DXF_VERSION(1, number.minor);
    device->is_given = true;
}

static void set_trait(struct dxf_vulkan *device, size_t trait, const char *text,
                      struct dxf_error *error)
{
    bool has;
    if (!dxf_parse_switch(text, &has))
        dxf_refuse_value(error, trait_name(trait), text, DXF_SWITCH_VALUES);
    else if (device->stated[trait] && device->has[trait] != has)
        dxf_refuse_conflict(error, trait_name(trait));
    state(device, trait, has);
}

bool dxf_vulkan_add_term(struct dxf_vulkan *device, const char *name, const char *value,
                         struct dxf_error *error)
{
    static const char *const version_names[] = {"Vulkan", "vk", "VK_VERSION"};
    for (size_t i = 0; i < DXF_COUNT(version_names); i++) {
        const char *number = value ? NULL : dxf_number_after(name, version_names[i]);
        if (number || dxf_name_equal(name, version_names[i])) {
            set_version(device, number ? number : value, error);
            return true;
        }
    }
    for (size_t i = TRAIT_NONE + 1; i < TRAIT_COUNT; i++) {
        if (dxf_name_equal(name, trait_name(i)) && !is_version(i)) {
            set_trait(device, i, value, error);
            return true;
        }
    }
    return false;
}

void dxf_vulkan_offer_names(struct dxf_suggestion *suggestion)
{
    dxf_suggestion_offer(suggestion, "Vulkan");
    for (size_t i = TRAIT_NONE + 1; i < TRAIT_COUNT; i++)
        dxf_suggestion_offer(suggestion, trait_name(i));
}

void dxf_vulkan_finish(struct dxf_vulkan *device)
{
    for (uint32_t minor = 0; is_version(TRAIT_VK_VERSION_1_0 + minor); minor++)
        device->has[TRAIT_VK_VERSION_1_0 + minor] = device->version >= DXF_VERSION(1, minor);
    for (bool grew = true; grew;) {
        grew = false;
        for (size_t i = 0; i < DXF_COUNT(mandates); i++) {
            struct mandate row = mandates[i];
            if (device->has[row.premise] &&
                (!row.further_premise || device->has[row.further_premise]) &&
                !device->has[row.result] && !device->stated[row.result])
                device->has[row.result] = grew = true;
        }
    }
}

struct way_range {
    const struct way *at;
    size_t count; /* 0 for what Vulkan does not allow */
};

static struct way_range ways_of(const struct dxf_requirement *requirement)
{
    const char *name = requirement->name;
    char version[] = "SPIR-V 0.0";
    if (requirement->kind == DXF_KIND_SPIRV_VERSION) {
        version[sizeof version - 4] = (char)('0' + DXF_MAJOR(dxf_required_value(requirement)));
        version[sizeof version - 2] = (char)('0' + DXF_MINOR(dxf_required_value(requirement)));
        name = version;
    }
    size_t first = 0;
    for (size_t end = DXF_COUNT(ways); first < end;) {
        size_t middle = first + (end - first) / 2;
        if (strcmp(string_at(ways[middle].requirement), name) < 0)
            first = middle + 1;
        else
            end = middle;
    }
    size_t end = first;
    while (end < DXF_COUNT(ways) && strcmp(string_at(ways[end].requirement), name) == 0)
        end++;
    return (struct way_range){ways + first, end - first};
}

static bool has_prerequisite(const struct dxf_vulkan *device, const struct way *way)
{
    const uint16_t *traits = way->prerequisites;
    return device->has[traits[0]] || device->has[traits[1]] || device->has[traits[2]];
}

bool dxf_vulkan_meets(const struct dxf_vulkan *device, const struct dxf_requirement *requirement)
{
    struct way_range range = ways_of(requirement);
    for (const struct way *way = range.at; way < range.at + range.count; way++) {
        if ((!way->trait || device->has[way->trait]) && has_prerequisite(device, way))
            return true;
    }
    return false;
}

bool dxf_vulkan_depends_on_format(const struct dxf_vulkan *device,
                                  const struct dxf_requirement *requirement)
{
    struct way_range range = ways_of(requirement);
    for (const struct way *way = range.at; way < range.at + range.count; way++) {
        if (way->trait == TRAIT_shaderStorageImageReadWithoutFormat ||
            way->trait == TRAIT_shaderStorageImageWriteWithoutFormat)
            return !device->has[way->trait];
    }
    return false;
}

/* A waiver of an extension covers its features too. One of a version covers only what that version
 * makes mandatory, or "vulkan1.1" would excuse every optional feature of 1.0. */
bool dxf_vulkan_grants(const struct dxf_vulkan *device, const struct dxf_requirement *requirement)
{
    struct way_range range = ways_of(requirement);
    for (const struct way *way = range.at; way < range.at + range.count; way++) {
        if (device->has[way->trait] ||
            (has_prerequisite(device, way) && (!way->trait || !device->version)))
            return true;
    }
    return false;
}

static void append(struct dxf_query *query, const char *separator, const char *text)
{
    size_t length = strlen(query->text);
    snprintf(query->text + length, sizeof query->text - length, "%s%s", length ? separator : "",
             text);
}

static void describe(struct way way, struct dxf_query *out)
{
    *out = (struct dxf_query){.minimum = way.trait != TRAIT_NONE};
    if (way.trait) {
        const char *name = trait_name(way.trait);
        const char *structure = name + strlen(name) + 1;
        const char *member = structure + strlen(structure) + 1;
        snprintf(out->field, sizeof out->field, "VkPhysicalDevice%.80s.%.90s", structure,
                 *member ? member : name);
        append(out, "", out->field);
    }
    if (way.trait && way.prerequisites[0] == TRAIT_VK_VERSION_1_0)
        return;
    for (size_t i = 0; i < DXF_COUNT(way.prerequisites) && way.prerequisites[i]; i++) {
        out->prerequisites[i] = trait_name(way.prerequisites[i]);
        append(out, i ? " or " : " with ", out->prerequisites[i]);
    }
}

bool dxf_vulkan_query(const struct dxf_requirement *requirement, size_t index,
                      struct dxf_query *out)
{
    struct way_range range = ways_of(requirement);
    if (index < range.count)
        describe(range.at[index], out);
    return index < range.count;
}

const char *dxf_vulkan_shortfall(struct dxf_arena *arena, const struct dxf_vulkan *device,
                                 const struct dxf_requirement *requirement)
{
    const char *text = "no Vulkan version or extension that dxflags knows allows it";
    struct way_range range = ways_of(requirement);
    for (size_t i = 0; i < range.count; i++) {
        struct way lacking = range.at[i];
        if (device->has[lacking.trait])
            lacking.trait = TRAIT_NONE;
        if (has_prerequisite(device, &lacking))
            memset(lacking.prerequisites, 0, sizeof lacking.prerequisites);
        struct dxf_query query;
        describe(lacking, &query);
        text =
            dxf_text_format(arena, "%s%s %s", i ? text : "it takes", i ? ", or" : "", query.text);
    }
    return text;
}
