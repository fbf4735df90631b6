#include "spirv/grammar.h"

#include "spirv/spirv.h"

/* Every name, end to end, so that a row holds an offset and needs no relocation. */
#define PROPERTY FEATURE
#define FEATURE(symbol, holder, member) TEXT(device_##symbol, #member)
#define PROPERTY_BIT(symbol, holder, member, part, bit) TEXT(device_##symbol, #member "." #part)
static const struct names {
#define TEXT(field, text) char field[sizeof(text)];
#include "spirv/names.def"
#undef TEXT
} names = {
#define TEXT(field, text) text,
#include "spirv/names.def"
#undef TEXT
};
#undef FEATURE
#undef PROPERTY_BIT
_Static_assert(sizeof names <= UINT16_MAX, "a name's offset has 16 bits");
#define NAME(field) offsetof(struct names, field)

const struct spv_item_info dxf_spv_items[ITEM_COUNT] = {
    [VERSION_1_1] = {NAME(version)}, [VERSION_1_2] = {NAME(version)},
    [VERSION_1_3] = {NAME(version)}, [VERSION_1_4] = {NAME(version)},
    [VERSION_1_5] = {NAME(version)}, [VERSION_1_6] = {NAME(version)},
#define CAPABILITY(name, number, flags, implied, enablers)                                         \
    [CAP_##name] = {NAME(capability_##name), number, flags, {implied, enablers}},
#define EXTENSION(name, flags) [EXT_##name] = {NAME(extension_##name), 0, flags},
#include "spirv/grammar.def"
#define FEATURE(symbol, ...) [DEVICE_##symbol] = {NAME(device_##symbol)},
#define PROPERTY_BIT FEATURE
#include "spirv/device_features.def"
};

static const struct alias {
    uint16_t name;
    spv_item item;
} aliases[] = {
#define ALIAS(alias, name) {NAME(capability_##alias), CAP_##name},
#include "spirv/grammar.def"
};

const struct spv_kind_info dxf_spv_kinds[KIND_COUNT] = {
#define KIND(name, is_mask, first, count)                                                          \
    [KIND_##name] = {NAME(kind_##name), first, count, is_mask},
#include "spirv/grammar.def"
};

static const struct spv_enumerant enumerants[] = {
#define ENUMERANT(kind, name, value, capabilities, enablers, layout)                               \
    {value, NAME(in_##kind##_##name), layout, {capabilities, enablers}},
#include "spirv/grammar.def"
};

static const struct spv_opcode_info opcodes[] = {
    {0},
#define OPCODE(name, number, class, results, capabilities, enablers, layout)                       \
    {NAME(opcode_##name), layout, {capabilities, enablers}, CLASS_##class, results},
#include "spirv/grammar.def"
};

enum {
    NO_ROW,
#define OPCODE(name, ...) ROW_##name,
#include "spirv/grammar.def"
};

/* Vendors number their opcodes from 4096, so the table leaves out the gap before that. A core
 * opcode past CORE_OPCODE_END would get a negative slot, and not compile. */
#define CORE_OPCODE_END 512
#define FIRST_VENDOR_OPCODE 4096
#define SLOT(opcode)                                                                               \
    ((opcode) - ((opcode) < CORE_OPCODE_END ? 0 : FIRST_VENDOR_OPCODE - CORE_OPCODE_END))
static const uint16_t opcode_rows[] = {
#define OPCODE(name, number, ...) [SLOT(number)] = ROW_##name,
#include "spirv/grammar.def"
};

const spv_item dxf_spv_lists[] = {
    NO_ITEM,
#define LIST(offset, ...) [offset] = __VA_ARGS__, NO_ITEM,
#include "spirv/grammar.def"
};

const uint8_t dxf_spv_layouts[] = {
    KIND_End,
#define LAYOUT(offset, ...) [offset] = __VA_ARGS__, KIND_End,
#include "spirv/grammar.def"
};

#define DATE(text) const char dxf_spv_grammar_date[] = text;
#include "spirv/grammar.def"

spv_item dxf_spv_next(const struct spv_items *items, spv_item after)
{
    for (unsigned from = after + 1U; from < ITEM_COUNT; from = (from | 63) + 1) {
        uint64_t rest = items->words[from / 64] >> (from % 64);
        if (rest)
            return (spv_item)(from + dxf_lowest_bit(rest));
    }
    return NO_ITEM;
}

bool dxf_spv_list_has(const spv_item *list, spv_item item)
{
    while (*list && *list != item)
        list++;
    return *list != NO_ITEM;
}

bool dxf_spv_list_meets(const spv_item *list, const struct spv_items *items)
{
    while (*list && !spv_has(items, *list))
        list++;
    return *list != NO_ITEM;
}

const char *dxf_spv_name(uint16_t offset)
{
    return (const char *)&names + offset;
}

const struct spv_opcode_info *dxf_spv_opcode(uint32_t opcode)
{
    bool is_in_gap = opcode >= CORE_OPCODE_END && opcode < FIRST_VENDOR_OPCODE;
    if (is_in_gap || SLOT(opcode) >= DXF_COUNT(opcode_rows))
        return NULL;
    uint16_t row = opcode_rows[SLOT(opcode)];
    return row == NO_ROW ? NULL : &opcodes[row];
}

const struct spv_enumerant *dxf_spv_enumerant(enum spv_kind kind, uint32_t value)
{
    const struct spv_enumerant *rows = &enumerants[dxf_spv_kinds[kind].first];
    for (uint32_t low = 0, high = dxf_spv_kinds[kind].count; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (rows[middle].value == value)
            return &rows[middle];
        if (rows[middle].value < value)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

const char *dxf_spv_enumerant_name(enum spv_kind kind, uint32_t value)
{
    const struct spv_enumerant *enumerant = dxf_spv_enumerant(kind, value);
    return enumerant ? dxf_spv_name(enumerant->name) : "unknown";
}

spv_item dxf_spv_capability(uint32_t number)
{
    for (spv_item item = NO_ITEM + 1; spv_is_capability(item); item++) {
        if (dxf_spv_items[item].number == number)
            return item;
    }
    return NO_ITEM;
}

spv_item dxf_spv_extension(const char *name)
{
    for (spv_item item = VERSION_1_6 + 1; spv_is_extension(item); item++) {
        if (strcmp(spv_item_name(item), name) == 0)
            return item;
    }
    return NO_ITEM;
}

spv_item dxf_spv_item_named(const char *name)
{
    for (spv_item item = NO_ITEM + 1; item != ITEM_COUNT; item++) {
        if (item != END_OF_EXTENSIONS && dxf_name_equal(name, spv_item_name(item)))
            return item;
    }
    for (size_t i = 0; i < DXF_COUNT(aliases); i++) {
        if (dxf_name_equal(name, dxf_spv_name(aliases[i].name)))
            return aliases[i].item;
    }
    return NO_ITEM;
}

void dxf_spv_add_implied(struct spv_items *items)
{
    for (bool grew = true; grew;) {
        grew = false;
        SPV_EACH (item, items) {
            for (const spv_item *at = spv_list(dxf_spv_items[item].gate.capabilities); *at; at++) {
                grew |= !spv_has(items, *at);
                spv_add(items, *at);
            }
        }
    }
}

const char *dxf_spirv_requirement_name(const char *name)
{
    spv_item item = dxf_spv_item_named(name);
    return item ? spv_item_name(item) : NULL;
}

void dxf_spirv_offer_names(struct dxf_suggestion *suggestion)
{
    for (spv_item item = NO_ITEM + 1; item != ITEM_COUNT; item++) {
        if (item != END_OF_EXTENSIONS)
            dxf_suggestion_offer(suggestion, spv_item_name(item));
    }
}
