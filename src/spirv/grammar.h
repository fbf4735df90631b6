/* What Khronos's grammar says, as tables. Names keep the grammar's spelling: OP_Load, CAP_Int64,
 * EXT_KHR_ray_query, StorageClass_Input. */
#ifndef DXF_SPIRV_GRAMMAR_H
#define DXF_SPIRV_GRAMMAR_H

#include "base/text.h"

/* An item is whatever a module can require: all kinds share one numbering, so that one clause can
 * say "SPIR-V 1.3 or this extension". */
enum {
    NO_ITEM,
#define CAPABILITY(name, ...) CAP_##name,
#include "spirv/grammar.def"
    VERSION_1_1,
    VERSION_1_2,
    VERSION_1_3,
    VERSION_1_4,
    VERSION_1_5,
    VERSION_1_6,
#define EXTENSION(name, flags) EXT_##name,
#include "spirv/grammar.def"
    END_OF_EXTENSIONS,
#define FEATURE(symbol, ...) DEVICE_##symbol,
#define PROPERTY FEATURE
#define PROPERTY_BIT FEATURE
#include "spirv/device_features.def"
#undef FEATURE
#undef PROPERTY
#undef PROPERTY_BIT
    ITEM_COUNT
};
typedef uint16_t spv_item;

#define SPV_VERSION_NAME "SpirvVersion"

static inline bool spv_is_capability(spv_item item)
{
    return item < VERSION_1_1;
}

static inline bool spv_is_version(spv_item item)
{
    return item >= VERSION_1_1 && item <= VERSION_1_6;
}

static inline bool spv_is_extension(spv_item item)
{
    return item > VERSION_1_6 && item < END_OF_EXTENSIONS;
}

static inline bool spv_is_device_feature(spv_item item)
{
    return item > END_OF_EXTENSIONS;
}

static inline uint32_t spv_version_of(spv_item item)
{
    return DXF_VERSION(1, item - VERSION_1_1 + 1);
}

struct spv_items {
    uint64_t words[(ITEM_COUNT + 63) / 64];
};

static inline bool spv_has(const struct spv_items *items, spv_item item)
{
    return items->words[item / 64] >> (item % 64) & 1;
}

static inline void spv_add(struct spv_items *items, spv_item item)
{
    items->words[item / 64] |= DXF_BIT(item % 64);
}

static inline void spv_remove(struct spv_items *items, spv_item item)
{
    items->words[item / 64] &= ~DXF_BIT(item % 64);
}

/* The lowest member above `after`, or NO_ITEM. */
spv_item dxf_spv_next(const struct spv_items *items, spv_item after);
#define SPV_EACH(item, items) for (spv_item item = NO_ITEM; ((item) = dxf_spv_next(items, item));)

enum spv_opcode {
#define OPCODE(name, number, ...) OP_##name = (number),
#include "spirv/grammar.def"
};

enum {
#define ENUMERANT(kind, name, value, ...) kind##_##name = (value),
#include "spirv/grammar.def"
};

/* The kinds of operand. A layout is a list of them. */
enum spv_kind {
    KIND_End,
    KIND_Optional, /* the instruction may end here */
    KIND_Repeated, /* the rest of the layout comes any number of times */
    KIND_Id,
    KIND_ScopeId,
    KIND_MemoryScopeId,
    KIND_SemanticsId,
    KIND_RayFlagsId,
    KIND_Word,
    KIND_String,
    KIND_CaseLiteral, /* as wide as the selector */
    KIND_ExtendedOpcode,
    KIND_WrappedOpcode,
#define KIND(name, ...) KIND_##name,
#include "spirv/grammar.def"
    KIND_COUNT
};

enum spv_class {
    CLASS_EFFECT,     /* does, or may do, more than give a result */
    CLASS_ANNOTATION, /* says something about the id in its first operand */
    CLASS_CONTROL,
    CLASS_ATOMIC,
    /* From here on, an instruction only gives a result. */
    CLASS_PURE,
    CLASS_TYPE,
    CLASS_CONSTANT,
    CLASS_COMPOSITE,
    CLASS_CONVERSION,
    CLASS_DERIVATIVE,
    CLASS_IMAGE,
    CLASS_SUBGROUP
};

/* What a piece of the grammar asks for, as offsets for spv_list(). */
struct spv_gate {
    uint16_t capabilities; /* any one; for a capability, all that it implies */
    uint16_t enablers;     /* any one of a version and extensions */
};

enum spv_item_flags {
    IN_VULKAN = 1,
    IN_VULKAN_CORE = 2, /* some version of Vulkan takes this extension on every device */
    OPTIMIZED = 4       /* spirv-opt removes dead code from a module with this extension */
};

struct spv_item_info {
    uint16_t name, number, flags;
    struct spv_gate gate;
};

struct spv_opcode_info {
    uint16_t name, layout;
    struct spv_gate gate;
    uint8_t class;
    uint8_t results; /* the words before the operands: none, a result, or a type and a result */
};

struct spv_enumerant {
    uint32_t value;
    uint16_t name, layout;
    struct spv_gate gate;
};

struct spv_kind_info {
    uint16_t name, first, count;
    bool is_mask;
};

/* A list holds fewer items than this, and ends with NO_ITEM. */
#define SPV_LIST_SIZE 8
#define ANY_OF(...) ((const spv_item[]){__VA_ARGS__, NO_ITEM})

extern const struct spv_item_info dxf_spv_items[ITEM_COUNT];
extern const struct spv_kind_info dxf_spv_kinds[KIND_COUNT];
extern const spv_item dxf_spv_lists[];
extern const uint8_t dxf_spv_layouts[];
extern const char dxf_spv_grammar_date[];

static inline const spv_item *spv_list(uint16_t offset)
{
    return &dxf_spv_lists[offset];
}

bool dxf_spv_list_has(const spv_item *list, spv_item item);
bool dxf_spv_list_meets(const spv_item *list, const struct spv_items *items);

const char *dxf_spv_name(uint16_t offset);

static inline const char *spv_item_name(spv_item item)
{
    return dxf_spv_name(dxf_spv_items[item].name);
}

/* These give NULL or NO_ITEM for what the grammar lacks. */
const struct spv_opcode_info *dxf_spv_opcode(uint32_t opcode);
const struct spv_enumerant *dxf_spv_enumerant(enum spv_kind kind, uint32_t value);
spv_item dxf_spv_capability(uint32_t number);
spv_item dxf_spv_extension(const char *name);
/* By any spelling that a person may type. */
spv_item dxf_spv_item_named(const char *name);

/* "unknown" for a value that the grammar lacks. */
const char *dxf_spv_enumerant_name(enum spv_kind kind, uint32_t value);

/* Adds the capabilities that its members imply. */
void dxf_spv_add_implied(struct spv_items *items);

#endif
