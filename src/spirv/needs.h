/* What the instructions of a module ask for, as clauses: "any one of these items". */
#ifndef DXF_SPIRV_NEEDS_H
#define DXF_SPIRV_NEEDS_H

#include "base/map.h"
#include "flags/callgraph.h"
#include "spirv/module.h"

/* What it means that a module does not meet a clause. */
enum spv_strength {
    POSSIBLE,  /* nothing: the clause only keeps an item from being called unneeded */
    IMPLICIT,  /* nothing, but a module that does meet it needs the item */
    UNCHECKED, /* it breaks a rule that spirv-val does not check */
    CHECKED    /* spirv-val refuses it */
};

/* The members are all capabilities, or none is. */
struct spv_clause {
    spv_item members[SPV_LIST_SIZE];
    uint16_t stages; /* it holds only for entry points of these */
    uint16_t strength;
};

/* Where a clause arises. Of several in a row in one unit, only the first is kept. */
struct spv_use {
    uint32_t clause, instruction;
    const char *what;            /* NULL when the grammar says so */
    const struct spv_mark *mark; /* then the operand at fault, or NULL for the opcode */
};

struct spv_needs {
    const struct spv_module *module;
    DXF_VECTOR(struct spv_clause) clauses;
    DXF_VECTOR(struct spv_use) uses;
    dxf_calls references; /* between units: `caller` refers to `callee` */
    dxf_indices opaque_stores;

    /* The state of the scan. */
    const struct spv_instruction *instruction;
    const struct spv_mark *mark;
    struct dxf_map clause_numbers;
    dxf_indices last_units; /* by clause */
    uint8_t *picks; /* by instruction: 1 + the kind of descriptor that a variable index chose */
};

/* False when memory ran out. */
bool dxf_spv_collect(struct spv_needs *needs, const struct spv_module *module);

/* Why nothing at all may be removed from a module, or NULL. Completes "the shader ...". */
const char *dxf_spv_why_untouchable(const struct spv_module *module);

/* Charges a clause to the current instruction. `what` completes "the shader ...". */
void dxf_spv_need_in(struct spv_needs *needs, uint16_t stages, enum spv_strength strength,
                     const char *what, const spv_item *members);
#define NEED(needs, strength, what, ...)                                                           \
    dxf_spv_need_in(needs, EVERY_STAGE, strength, what, ANY_OF(__VA_ARGS__))

/* One POSSIBLE clause for each. */
void dxf_spv_may_need_each(struct spv_needs *needs, const char *what, const spv_item *items);
#define MAY_NEED_EACH(needs, what, ...) dxf_spv_may_need_each(needs, what, ANY_OF(__VA_ARGS__))

/* Each of these storage capabilities lets a module declare the 16-bit types. */
#define SPV_STORAGE_16                                                                             \
    CAP_StorageBuffer16BitAccess, CAP_UniformAndStorageBuffer16BitAccess,                          \
        CAP_StoragePushConstant16, CAP_StorageInputOutput16,                                       \
        CAP_WorkgroupMemoryExplicitLayout16BitAccessKHR

/* The rules that the grammar lacks, for the current instruction. */
void dxf_spv_number_rules(struct spv_needs *needs);
void dxf_spv_small_value_rules(struct spv_needs *needs);
void dxf_spv_image_rules(struct spv_needs *needs);
void dxf_spv_descriptor_rules(struct spv_needs *needs);
void dxf_spv_storage_rules(struct spv_needs *needs);
void dxf_spv_pointer_rules(struct spv_needs *needs);
void dxf_spv_atomic_rules(struct spv_needs *needs);
void dxf_spv_subgroup_rules(struct spv_needs *needs);
void dxf_spv_built_in_access_rules(struct spv_needs *needs);
void dxf_spv_derivative_rules(struct spv_needs *needs);

/* The same for one of its operands. False where a rule replaces what the grammar says. */
bool dxf_spv_operand_rules(struct spv_needs *needs, const struct spv_mark *mark);
void dxf_spv_image_operand_rules(struct spv_needs *needs, uint32_t operand);
bool dxf_spv_built_in_rules(struct spv_needs *needs, uint32_t built_in);

/* For a module that declares DescriptorHeapEXT. */
void dxf_spv_heap_rules(struct spv_needs *needs);

enum spv_descriptor {
    DESCRIPTOR_UNIFORM_BUFFER,
    DESCRIPTOR_STORAGE_BUFFER,
    DESCRIPTOR_SAMPLED_IMAGE, /* or a sampler */
    DESCRIPTOR_STORAGE_IMAGE,
    DESCRIPTOR_INPUT_ATTACHMENT,
    DESCRIPTOR_UNIFORM_TEXEL_BUFFER,
    DESCRIPTOR_STORAGE_TEXEL_BUFFER,
    DESCRIPTOR_TENSOR,
    NO_DESCRIPTOR
};

/* What an object of this type, or an array of them, is in that storage class. */
enum spv_descriptor dxf_spv_descriptor(uint32_t class, const struct spv_instruction *type);
const char *dxf_spv_descriptor_name(enum spv_descriptor descriptor);

#endif
