/* Variables, pointers and atomics. */
#include "spirv/needs.h"

/* The capabilities that let memory hold 8-bit and 16-bit values. */
struct small_storage {
    spv_item bits_8, bits_16;
};

static struct small_storage small_storage_of(uint32_t class, const struct spv_instruction *type)
{
    uint32_t block = dxf_spv_without_arrays(type)->traits;
    if (class == StorageClass_Uniform && !(block & IS_BUFFER_BLOCK))
        return (struct small_storage){CAP_UniformAndStorageBuffer8BitAccess,
                                      CAP_UniformAndStorageBuffer16BitAccess};
    switch (class) {
    case StorageClass_Uniform:
    case StorageClass_StorageBuffer:
    case StorageClass_PhysicalStorageBuffer:
    case StorageClass_ShaderRecordBufferKHR:
        return (struct small_storage){CAP_StorageBuffer8BitAccess, CAP_StorageBuffer16BitAccess};
    case StorageClass_PushConstant:
        return (struct small_storage){CAP_StoragePushConstant8, CAP_StoragePushConstant16};
    case StorageClass_Input:
    case StorageClass_Output:
        return (struct small_storage){NO_ITEM, CAP_StorageInputOutput16};
    case StorageClass_Workgroup:
        if (block & IS_BLOCK)
            return (struct small_storage){CAP_WorkgroupMemoryExplicitLayout8BitAccessKHR,
                                          CAP_WorkgroupMemoryExplicitLayout16BitAccessKHR};
        break;
    default:
        break;
    }
    return (struct small_storage){NO_ITEM, NO_ITEM};
}

static void may_need_small_storage(struct spv_needs *needs, const char *what)
{
    MAY_NEED_EACH(needs, what, CAP_StorageBuffer8BitAccess, CAP_UniformAndStorageBuffer8BitAccess,
                  CAP_StoragePushConstant8, CAP_WorkgroupMemoryExplicitLayout8BitAccessKHR,
                  CAP_StorageBuffer16BitAccess, CAP_UniformAndStorageBuffer16BitAccess,
                  CAP_StoragePushConstant16, CAP_WorkgroupMemoryExplicitLayout16BitAccessKHR);
}

static const char *keeping(const struct spv_needs *needs, unsigned width, uint32_t class)
{
    return dxf_text_format(needs->module->arena, "keeps %u-bit values in %s memory", width,
                           dxf_spv_enumerant_name(KIND_StorageClass, class));
}

/* Vulkan asks for the storage capability. spirv-val looks only at variables, also through their
 * pointers, and takes the arithmetic capability in its place. */
static void hold_small(struct spv_needs *needs, uint32_t class, const struct spv_instruction *type)
{
    static const spv_item arithmetic[] = {CAP_Int8, CAP_Int16, CAP_Float16};
    struct small_storage storage = small_storage_of(class, type);
    bool is_variable = spv_is_variable(needs->instruction);
    for (unsigned i = 0; i < DXF_COUNT(arithmetic); i++) {
        uint32_t held = (uint32_t)HAS_INT8 << i;
        spv_item own = held == HAS_INT8 ? storage.bits_8 : storage.bits_16;
        spv_item accepted = class == StorageClass_ShaderRecordBufferKHR ? NO_ITEM : own;
        const char *what =
            type->traits & held ? keeping(needs, held == HAS_INT8 ? 8 : 16, class) : NULL;
        if (type->traits & held)
            NEED(needs, UNCHECKED, what, own);
        if (type->traits & held && is_variable)
            NEED(needs, class == StorageClass_Workgroup && !own ? UNCHECKED : CHECKED, what,
                 arithmetic[i], accepted);
        if (type->traits & held << POINTER_SHIFT && is_variable && type->opcode != OP_TypePointer)
            NEED(needs, POSSIBLE, "keeps a pointer to a small type", arithmetic[i], accepted);
    }
    if (type->traits & HAS_ENCODED_8)
        NEED(needs, POSSIBLE, keeping(needs, 8, class), storage.bits_8);
    if (type->traits & HAS_ENCODED_16)
        NEED(needs, POSSIBLE, keeping(needs, 16, class), storage.bits_16);
    if (type->traits & HAS_EMPTY_STRUCT && storage.bits_8)
        may_need_small_storage(needs, "has an empty struct, whose alignment depends on this");
}

static void workgroup_variable(struct spv_needs *needs, const struct spv_instruction *type)
{
    const struct spv_instruction *variable = needs->instruction;
    if (dxf_spv_has_initializer(variable))
        NEED(needs, CHECKED, "initializes workgroup memory", DEVICE_ZERO_INITIALIZE_WORKGROUP);
    if (!(type->traits & IS_BLOCK))
        return;
    const char *what = "has a block in workgroup memory";
    NEED(needs, variable->traits & IS_LISTED ? CHECKED : UNCHECKED, what,
         CAP_WorkgroupMemoryExplicitLayoutKHR);
    MAY_NEED_EACH(needs, what, CAP_UntypedPointersKHR); /* lets it mix with other variables */
}

static bool is_writable(const struct spv_needs *needs, const struct spv_instruction *type)
{
    type = dxf_spv_without_arrays(type);
    return !(needs->instruction->traits & IS_NON_WRITABLE) &&
           (type->opcode != OP_TypeStruct ||
            spv_decorations(needs->module, type)->non_writable_members < type->length - 2U);
}

static void descriptor_variable(struct spv_needs *needs, uint32_t class,
                                const struct spv_instruction *type)
{
    if (type->opcode == OP_TypeRuntimeArray)
        NEED(needs, needs->instruction->opcode == OP_Variable ? CHECKED : IMPLICIT,
             "has an unbounded array of descriptors", CAP_RuntimeDescriptorArray);
    enum spv_descriptor descriptor = dxf_spv_descriptor(class, type);
    if ((descriptor != DESCRIPTOR_STORAGE_BUFFER && descriptor != DESCRIPTOR_STORAGE_IMAGE &&
         descriptor != DESCRIPTOR_STORAGE_TEXEL_BUFFER) ||
        !is_writable(needs, type))
        return;
    const char *what = "has a storage resource without NonWritable";
    dxf_spv_need_in(needs, STAGE_FRAGMENT, CHECKED, what,
                    ANY_OF(DEVICE_FRAGMENT_STORES_AND_ATOMICS));
    dxf_spv_need_in(needs, STAGE_VERTEX | STAGE_CONTROL | STAGE_EVALUATION | STAGE_GEOMETRY,
                    CHECKED, what, ANY_OF(DEVICE_VERTEX_PIPELINE_STORES_AND_ATOMICS));
}

static void variable(struct spv_needs *needs)
{
    const struct spv_instruction *type = dxf_spv_variable_type(needs->module, needs->instruction);
    uint32_t class = spv_word(needs->instruction, 3);
    hold_small(needs, class, type);
    if (class == StorageClass_Workgroup)
        workgroup_variable(needs, type);
    if (class == StorageClass_UniformConstant || class == StorageClass_Uniform ||
        class == StorageClass_StorageBuffer)
        descriptor_variable(needs, class, type);
}

void dxf_spv_storage_rules(struct spv_needs *needs)
{
    const struct spv_instruction *instruction = needs->instruction;
    uint32_t class = spv_storage_class(instruction);
    if (!spv_has(&needs->module->available, CAP_Shader))
        return;
    if (spv_is_variable(instruction))
        variable(needs);
    if (instruction->opcode == OP_TypeUntypedPointerKHR) {
        const char *what = "has an untyped pointer, through which it may move any width";
        may_need_small_storage(needs, what);
        MAY_NEED_EACH(needs, what, CAP_Int8, CAP_Int16, CAP_StorageInputOutput16,
                      CAP_WorkgroupMemoryExplicitLayoutKHR);
    }
    if (class == StorageClass_PhysicalStorageBuffer)
        hold_small(needs, class, instruction->inner);
    if (class == StorageClass_Workgroup &&
        (instruction->traits | instruction->inner->traits) & HAS_LAYOUT)
        MAY_NEED_EACH(needs, "lays out a type in workgroup memory",
                      CAP_WorkgroupMemoryExplicitLayoutKHR);
}

static void need_variable_pointer(struct spv_needs *needs, const char *what, uint32_t traits)
{
    if (traits & HAS_BUFFER_POINTER)
        NEED(needs, CHECKED, what, CAP_VariablePointersStorageBuffer);
    if (traits & HAS_WORKGROUP_POINTER)
        NEED(needs, CHECKED, what, CAP_VariablePointers);
}

/* The narrower capability allows a choice only within one buffer. */
static void choose_buffer(struct spv_needs *needs)
{
    const struct spv_module *module = needs->module;
    const struct spv_instruction *first = NULL;
    for (uint32_t i = 0; i < spv_operand_count(needs->instruction); i++) {
        const struct spv_instruction *option = spv_nth_operand(module, needs->instruction, i);
        const struct spv_instruction *root = option->root;
        if (!(option->type->traits & HAS_BUFFER_POINTER) || root->opcode == OP_ConstantNull ||
            root == needs->instruction)
            continue;
        if (!spv_is_variable(root) || spv_is_array(dxf_spv_variable_type(module, root)))
            MAY_NEED_EACH(needs, "may choose between buffers", CAP_VariablePointers);
        if (!spv_is_variable(root))
            continue;
        if (first && first != root)
            NEED(needs, CHECKED, "chooses between buffers", CAP_VariablePointers);
        first = root;
    }
}

static void pass_pointers(struct spv_needs *needs)
{
    for (uint32_t at = 4; at < needs->instruction->length; at++) {
        const struct spv_instruction *argument = spv_operand(needs->module, needs->instruction, at);
        bool is_whole = spv_is_variable(argument) || argument->opcode == OP_FunctionParameter;
        need_variable_pointer(needs, "passes a pointer to a function",
                              argument->type->traits & (is_whole ? HAS_BUFFER_POINTER : CONTENTS));
    }
}

void dxf_spv_pointer_rules(struct spv_needs *needs)
{
    const struct spv_module *module = needs->module;
    const struct spv_instruction *instruction = needs->instruction;
    if (module->addressing_model == AddressingModel_Physical32 ||
        module->addressing_model == AddressingModel_Physical64)
        return;
    uint32_t traits = instruction->type->traits;
    switch (instruction->opcode) {
    case OP_Select:
    case OP_Phi:
        need_variable_pointer(needs, "chooses between pointers", traits);
        if (traits & HAS_BUFFER_POINTER)
            choose_buffer(needs);
        break;
    case OP_FunctionCall:
        pass_pointers(needs);
        break;
    case OP_Function:
    case OP_Load:
        need_variable_pointer(needs, "loads or returns a pointer", traits);
        /* Two stores or two returns choose as well as OpPhi does, and spirv-val does not see it. */
        if (traits & HAS_BUFFER_POINTER)
            MAY_NEED_EACH(needs, "may choose between buffers", CAP_VariablePointers);
        break;
    case OP_ConstantNull:
    case OP_PtrAccessChain:
    case OP_UntypedPtrAccessChainKHR:
        need_variable_pointer(needs, "makes a pointer at run time", traits);
        break;
    case OP_PtrEqual:
    case OP_PtrNotEqual:
    case OP_PtrDiff:
        need_variable_pointer(needs, "compares pointers",
                              spv_operand(module, instruction, 3)->type->traits);
        break;
    case OP_Variable:
    case OP_UntypedVariableKHR:
        need_variable_pointer(needs, "keeps a pointer in a variable",
                              dxf_spv_variable_type(module, instruction)->traits);
        break;
    default:
        break;
    }
}

enum place {
    IN_BUFFER,
    IN_WORKGROUP,
    IN_IMAGE,
    ELSEWHERE
};

static enum place place_of(uint32_t class)
{
    if (class == StorageClass_Uniform || class == StorageClass_StorageBuffer ||
        class == StorageClass_PhysicalStorageBuffer)
        return IN_BUFFER;
    if (class == StorageClass_Workgroup || class == StorageClass_TaskPayloadWorkgroupEXT)
        return IN_WORKGROUP;
    return class == StorageClass_Image ? IN_IMAGE : ELSEWHERE;
}

static void float_atomic(struct spv_needs *needs, enum place place, uint32_t width)
{
    /* By width, then by operation: a load, store or exchange; an addition; a minimum or maximum. */
    static const spv_item capabilities[3][3] = {
        {NO_ITEM, CAP_AtomicFloat16AddEXT, CAP_AtomicFloat16MinMaxEXT},
        {NO_ITEM, CAP_AtomicFloat32AddEXT, CAP_AtomicFloat32MinMaxEXT},
        {NO_ITEM, CAP_AtomicFloat64AddEXT, CAP_AtomicFloat64MinMaxEXT},
    };
#define OPERATIONS(of)                                                                             \
    {                                                                                              \
        DEVICE_##of##_ATOMICS, DEVICE_##of##_ATOMIC_ADD, DEVICE_##of##_ATOMIC_MIN_MAX              \
    }
    static const spv_item features[ELSEWHERE + 1][3][3] = {
        {OPERATIONS(BUFFER_FLOAT16), OPERATIONS(BUFFER_FLOAT32), OPERATIONS(BUFFER_FLOAT64)},
        {OPERATIONS(SHARED_FLOAT16), OPERATIONS(SHARED_FLOAT32), OPERATIONS(SHARED_FLOAT64)},
        {{NO_ITEM}, OPERATIONS(IMAGE_FLOAT32)},
    };
#undef OPERATIONS
    uint16_t opcode = needs->instruction->opcode;
    unsigned size = DXF_MIN(width / 32, 2);
    unsigned operation = opcode == OP_AtomicFAddEXT                                 ? 1
                         : opcode == OP_AtomicFMinEXT || opcode == OP_AtomicFMaxEXT ? 2
                                                                                    : 0;
    const char *what = "uses an atomic on a float";
    NEED(needs, CHECKED, what, capabilities[size][operation]);
    NEED(needs, CHECKED, what, features[place][size][operation]);
}

void dxf_spv_atomic_rules(struct spv_needs *needs)
{
    static const spv_item int64_features[ELSEWHERE + 1] = {
        DEVICE_BUFFER_INT64_ATOMICS, DEVICE_SHARED_INT64_ATOMICS, DEVICE_IMAGE_INT64_ATOMICS};
    const struct spv_module *module = needs->module;
    const struct spv_instruction *atomic = needs->instruction;
    bool stores = atomic->opcode == OP_AtomicStore;
    const struct spv_instruction *type =
        stores ? spv_operand(module, atomic, 4)->type : atomic->type;
    enum place place =
        place_of(spv_storage_class(spv_operand(module, atomic, stores ? 1 : 3)->type));

    if (type->opcode == OP_TypeVector) {
        NEED(needs, CHECKED, "uses an atomic on a vector of halves", CAP_AtomicFloat16VectorNV);
    } else if (type->opcode == OP_TypeFloat) {
        float_atomic(needs, place, spv_word(type, 2));
    } else if (type->opcode == OP_TypeInt && spv_word(type, 2) == 64) {
        const char *what = "uses an atomic on a 64-bit integer";
        NEED(needs, CHECKED, what, CAP_Int64Atomics);
        NEED(needs, CHECKED, what, int64_features[place]);
        if (place == IN_IMAGE)
            NEED(needs, UNCHECKED, what, CAP_Int64ImageEXT);
    }
}
