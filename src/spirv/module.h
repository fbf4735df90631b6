/* A SPIR-V module, decoded once. Every link leads to an instruction, if only to the module's empty
 * one, so code above need not test for a module that breaks the rules. */
#ifndef DXF_SPIRV_MODULE_H
#define DXF_SPIRV_MODULE_H

#include "base/bytes.h"
#include "spirv/grammar.h"

#define SPV_MAGIC 0x07230203U
#define SPV_HEADER_SIZE 20
#define SPV_MAX_ENTRIES 16384
#define SPV_MAX_ARRAY_DEPTH 255
#define SPV_MAX_NAME_LENGTH 256

/* The built-ins whose requirements begin with an access. */
enum spv_watched {
    WATCHED_CLIP_DISTANCE,
    WATCHED_CULL_DISTANCE,
    WATCHED_POINT_SIZE,
    WATCHED_LAYER,
    WATCHED_VIEWPORT_INDEX,
    WATCHED_PRIMITIVE_ID,
    WATCHED_COUNT
};

enum spv_trait {
    /* What a type is or contains. */
    HAS_INT8 = 1 << 0,
    HAS_INT16 = 1 << 1,
    HAS_HALF = 1 << 2,
    HAS_SMALL = HAS_INT8 | HAS_INT16 | HAS_HALF,
    POINTER_SHIFT = 3, /* the same three, behind a pointer */
    POINTS_TO_SMALL = HAS_SMALL << POINTER_SHIFT,
    HAS_ENCODED_8 = 1 << 6, /* floats with an FPEncoding */
    HAS_ENCODED_16 = 1 << 7,
    HAS_HANDLE = 1 << 8, /* an image, a sampler or an acceleration structure */
    HAS_TENSOR = 1 << 9,
    HAS_EMPTY_STRUCT = 1 << 10,
    HAS_LAYOUT = 1 << 11,
    HAS_BUFFER_POINTER = 1 << 12,
    HAS_WORKGROUP_POINTER = 1 << 13,
    FIRST_WATCHED = 1 << 14, /* a variable has these too */
    HAS_WATCHED = (FIRST_WATCHED << WATCHED_COUNT) - FIRST_WATCHED,
    CONTENTS = (FIRST_WATCHED << WATCHED_COUNT) - 1,

    IS_BLOCK = 1 << 20,
    IS_BUFFER_BLOCK = 1 << 21,
    IS_NON_WRITABLE = 1 << 22,
    IS_NON_UNIFORM = 1 << 23,
    IS_LISTED = 1 << 24,        /* in an entry point's interface */
    IS_SELF_ACTING = 1 << 25,   /* works with no instruction, as a per-sample input does */
    HAS_BUILT_INS = 1 << 26,    /* as members */
    IN_FUNCTION = 1 << 27,      /* from OpFunction to OpFunctionEnd */
    IS_DEBUG = 1 << 28,         /* an instruction of a debug information set, or its import */
    IS_ARITHMETIC_SET = 1 << 29 /* the import of a set whose instructions have no effects */
};

struct spv_instruction {
    const uint8_t *bytes;
    const struct spv_instruction *type; /* of its result */
    union {
        const struct spv_instruction *inner; /* a type's pointee, element, component or image */
        const struct spv_instruction *root;  /* a value's start, before access chains and copies */
    };
    uint32_t first_operand; /* in the module's `operands` */
    uint32_t unit;          /* that which it belongs to */
    uint32_t traits, decorations;
    uint16_t opcode, length;
    uint8_t class, array_depth;
};

/* DXF_NONE where there is none. */
struct spv_decorations {
    const char *name; /* or NULL */
    uint32_t set, binding, location, component, index, built_in;
    uint32_t watched_members[WATCHED_COUNT];
    uint32_t non_writable_members; /* a count */
};

/* An operand that may ask for something: an enumerant, or the id of a constant that holds one. */
struct spv_mark {
    uint32_t instruction;
    enum spv_kind kind;
    uint32_t value;
};

/* In the order of device_features.def. */
enum spv_stage {
    STAGE_VERTEX = 1 << 0,
    STAGE_CONTROL = 1 << 1,
    STAGE_EVALUATION = 1 << 2,
    STAGE_GEOMETRY = 1 << 3,
    STAGE_FRAGMENT = 1 << 4,
    STAGE_COMPUTE = 1 << 5,
    STAGE_TASK = 1 << 6,
    STAGE_MESH = 1 << 7,
    FIRST_RAY_STAGE = 1 << 8,
    STAGE_COUNT = 14,
    STAGE_OTHER = 1 << STAGE_COUNT,
    EVERY_STAGE = 0xFFFF
};

struct spv_entry {
    const struct spv_instruction *instruction, *function;
    const char *name;
    uint16_t stage;
};

/* An OpCapability or OpExtension. */
struct spv_declaration {
    const struct spv_instruction *instruction;
    spv_item item; /* NO_ITEM if it is unknown */
};

/* A unit is what an entry point reaches or not, as a whole: a function, a global or an entry point,
 * with its annotations. This one holds the rest, which every entry point reaches. */
#define COMMON_UNIT 0

struct spv_module {
    struct dxf_arena *arena;
    struct dxf_bytes bytes; /* little-endian */
    bool was_swapped;
    uint32_t version; /* a DXF_VERSION */

    /* The first is the empty one. Another follows the last. */
    struct spv_instruction *instructions;
    uint32_t instruction_count;
    uint32_t *definitions; /* by id, an index in `instructions` */
    uint32_t bound;
    uint32_t *operands; /* the instructions that id operands name, result types left out */
    DXF_VECTOR(struct spv_mark) marks;
    DXF_VECTOR(struct spv_decorations) decorations;
    dxf_indices units; /* the first instruction of each */
    DXF_VECTOR(struct spv_entry) entries;
    DXF_VECTOR(struct spv_declaration) declarations;

    struct spv_items declared;
    uint32_t declared_at[ITEM_COUNT]; /* the first instruction that declares it */
    struct spv_items available; /* with implied capabilities, and versions up to the header's */
    uint32_t addressing_model, memory_model;
    uint32_t stages, traits; /* of all entry points, and of all types and variables */
    const char *unknown;     /* the first thing whose needs are not known, or NULL */
    bool has_unknown_capability;
};

/* False, with an error unless the arena failed, if the module cannot be read. */
bool dxf_spv_read(struct spv_module *module, struct dxf_arena *arena, struct dxf_bytes bytes,
                  struct dxf_error *error);

/* The steps of dxf_spv_read(). */
bool dxf_spv_decode_operands(struct spv_module *module, struct dxf_error *error);
bool dxf_spv_derive_traits(struct spv_module *module, struct dxf_error *error);

/* Copies `size` bytes, reversing each word. */
void dxf_spv_swap_words(uint8_t *to, const uint8_t *from, size_t size);

/* Words count from the one that holds the opcode. Past the end they are zero. */
static inline uint32_t spv_word(const struct spv_instruction *instruction, uint32_t index)
{
    return index < instruction->length ? dxf_load32(instruction->bytes + (size_t)index * 4) : 0;
}

/* Only for an operand that the grammar makes a string. */
static inline const char *spv_string(const struct spv_instruction *instruction, uint32_t index)
{
    return index < instruction->length ? (const char *)instruction->bytes + (size_t)index * 4 : "";
}

static inline struct spv_instruction *spv_definition(const struct spv_module *module, uint32_t id)
{
    return &module->instructions[id < module->bound ? module->definitions[id] : 0];
}

/* The definition of the id in a word. */
static inline struct spv_instruction *
spv_operand(const struct spv_module *module, const struct spv_instruction *user, uint32_t index)
{
    return spv_definition(module, spv_word(user, index));
}

static inline uint32_t spv_index(const struct spv_module *module,
                                 const struct spv_instruction *instruction)
{
    return (uint32_t)(instruction - module->instructions);
}

/* The first instruction of a unit. */
static inline const struct spv_instruction *spv_unit(const struct spv_module *module, uint32_t unit)
{
    return &module->instructions[module->units.at[unit]];
}

/* In bytes, for messages. */
static inline size_t spv_offset(const struct spv_module *module,
                                const struct spv_instruction *instruction)
{
    return (size_t)(instruction->bytes - module->bytes.data);
}

static inline uint32_t spv_operand_count(const struct spv_instruction *user)
{
    return user[1].first_operand - user->first_operand;
}

/* Counts id operands alone. */
static inline struct spv_instruction *
spv_nth_operand(const struct spv_module *module, const struct spv_instruction *user, uint32_t nth)
{
    return &module->instructions[module->operands[user->first_operand + nth]];
}

static inline const struct spv_decorations *spv_decorations(const struct spv_module *module,
                                                            const struct spv_instruction *target)
{
    return &module->decorations.at[target->decorations];
}

static inline bool spv_is_variable(const struct spv_instruction *instruction)
{
    return instruction->opcode == OP_Variable || instruction->opcode == OP_UntypedVariableKHR;
}

static inline bool spv_is_array(const struct spv_instruction *type)
{
    return type->opcode == OP_TypeArray || type->opcode == OP_TypeRuntimeArray;
}

/* DXF_NONE for a type that is no pointer. */
static inline uint32_t spv_storage_class(const struct spv_instruction *type)
{
    bool is_pointer = type->opcode == OP_TypePointer || type->opcode == OP_TypeUntypedPointerKHR;
    return is_pointer ? spv_word(type, 2) : DXF_NONE;
}

/* The word that holds the base of an access chain; 0 for any other instruction. */
static inline uint32_t spv_chain_base(const struct spv_instruction *instruction)
{
    switch (instruction->opcode) {
    case OP_AccessChain:
    case OP_InBoundsAccessChain:
    case OP_PtrAccessChain:
    case OP_InBoundsPtrAccessChain:
        return 3;
    case OP_UntypedAccessChainKHR:
    case OP_UntypedInBoundsAccessChainKHR:
    case OP_UntypedPtrAccessChainKHR:
    case OP_UntypedInBoundsPtrAccessChainKHR:
        return 4;
    default:
        return 0;
    }
}

/* Modules that are not whole shaders: what they leave unused, another may use. */
static inline bool spv_is_open(const struct spv_module *module)
{
    return spv_has(&module->available, CAP_Linkage) || module->entries.count == 0;
}

const struct spv_instruction *dxf_spv_variable_type(const struct spv_module *module,
                                                    const struct spv_instruction *variable);
bool dxf_spv_has_initializer(const struct spv_instruction *variable);
const struct spv_instruction *dxf_spv_without_arrays(const struct spv_instruction *type);
/* The component of a vector, or else the type itself. */
const struct spv_instruction *dxf_spv_scalar(const struct spv_instruction *type);
/* False for anything that is settled later, a specialization constant included. */
bool dxf_spv_constant(const struct spv_instruction *instruction, uint32_t *value);
/* A name may go into any number of messages, so a very long one is cut. */
const char *dxf_spv_shortened(const struct spv_module *module, const char *name);
/* Its debug name, or else its id as in a listing: "%12". */
const char *dxf_spv_display_name(const struct spv_module *module,
                                 const struct spv_instruction *instruction);

#endif
