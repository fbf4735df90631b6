/* Widths, vector sizes, dot products and cooperative matrices. */
#include "spirv/needs.h"

static uint32_t encoding_of(const struct spv_instruction *type)
{
    return type->opcode == OP_TypeFloat && type->length > 3 ? spv_word(type, 3) : DXF_NONE;
}

static void integer_type(struct spv_needs *needs, uint32_t width)
{
    if (width == 64)
        NEED(needs, CHECKED, "has a 64-bit integer type", CAP_Int64);
    else if (width == 16)
        NEED(needs, CHECKED, "has a 16-bit integer type", CAP_Int16, SPV_STORAGE_16);
    else if (width == 8)
        NEED(needs, CHECKED, "has an 8-bit integer type", CAP_Int8, CAP_StorageBuffer8BitAccess,
             CAP_UniformAndStorageBuffer8BitAccess, CAP_StoragePushConstant8,
             CAP_WorkgroupMemoryExplicitLayout8BitAccessKHR);
}

static void float_type(struct spv_needs *needs, uint32_t width)
{
    const struct spv_items *declared = &needs->module->declared;
    bool amd_allows_half = spv_has(declared, EXT_AMD_gpu_shader_half_float) ||
                           spv_has(declared, EXT_AMD_gpu_shader_half_float_fetch);
    if (width == 64)
        NEED(needs, CHECKED, "has a 64-bit float type", CAP_Float64);
    else if (needs->instruction->traits & HAS_HALF)
        NEED(needs, amd_allows_half ? IMPLICIT : CHECKED, "has a 16-bit float type", CAP_Float16,
             CAP_Float16Buffer, SPV_STORAGE_16);
}

static void vector_type(struct spv_needs *needs, uint32_t size)
{
    if (size == 8 || size == 16)
        NEED(needs, CHECKED, "has a vector of 8 or 16 components", CAP_LongVectorEXT, CAP_Vector16);
    else if (size < 2 || size > 4)
        NEED(needs, CHECKED, "has a vector of other than 2 to 4 components", CAP_LongVectorEXT);
}

static void cooperative_matrix_type(struct spv_needs *needs, uint32_t encoding)
{
    if (encoding == FPEncoding_BFloat16KHR)
        NEED(needs, CHECKED, "has a cooperative matrix of bfloat16",
             CAP_BFloat16CooperativeMatrixKHR);
    else if (encoding == FPEncoding_Float8E4M3EXT || encoding == FPEncoding_Float8E5M2EXT)
        NEED(needs, CHECKED, "has a cooperative matrix of 8-bit floats",
             CAP_Float8CooperativeMatrixEXT);
    else if (encoding != DXF_NONE)
        MAY_NEED_EACH(needs, "has a cooperative matrix of a microscaling type",
                      CAP_Float8CooperativeMatrixEXT);
}

static void matrix_layout(struct spv_needs *needs, uint32_t word)
{
    uint32_t layout;
    if (dxf_spv_constant(spv_operand(needs->module, needs->instruction, word), &layout) &&
        layout > CooperativeMatrixLayout_ColumnMajorKHR)
        NEED(needs, CHECKED, "uses a blocked matrix layout", CAP_CooperativeMatrixLayoutsARM);
}

static void integer_dot_product(struct spv_needs *needs, const struct spv_instruction *input)
{
    if (input->opcode == OP_TypeInt)
        NEED(needs, CHECKED, "takes a dot product of packed bytes",
             CAP_DotProductInput4x8BitPacked);
    else if (input->opcode == OP_TypeVector && spv_word(input, 3) == 4 && input->traits & HAS_INT8)
        NEED(needs, CHECKED, "takes a dot product of four bytes", CAP_DotProductInput4x8Bit,
             CAP_DotProductInputAll);
    else
        NEED(needs, CHECKED, "takes a dot product of integer vectors", CAP_DotProductInputAll);
}

static void mixed_dot_product(struct spv_needs *needs, const struct spv_instruction *input)
{
    if (encoding_of(input->inner) == FPEncoding_BFloat16KHR)
        NEED(needs, CHECKED, NULL, CAP_DotProductBFloat16AccVALVE);
    else if (needs->instruction->opcode == OP_FDot2MixAcc32VALVE)
        NEED(needs, CHECKED, NULL, CAP_DotProductFloat16AccFloat32VALVE);
    else
        NEED(needs, CHECKED, NULL, CAP_DotProductFloat16AccFloat16VALVE);
}

static void matrix_conversion(struct spv_needs *needs, const struct spv_instruction *from,
                              const struct spv_instruction *to)
{
    const uint32_t use_word = 6;
    const char *what = "converts a cooperative matrix to another use";
    uint32_t from_use, to_use;
    if (spv_word(from, use_word) == spv_word(to, use_word))
        return;
    if (!dxf_spv_constant(spv_operand(needs->module, from, use_word), &from_use) ||
        !dxf_spv_constant(spv_operand(needs->module, to, use_word), &to_use))
        MAY_NEED_EACH(needs, what, CAP_CooperativeMatrixConversionsEXT,
                      CAP_CooperativeMatrixConversionsNV);
    else if (from_use != to_use && from_use == CooperativeMatrixUse_MatrixAccumulatorKHR)
        NEED(needs, CHECKED, what, CAP_CooperativeMatrixConversionsEXT,
             CAP_CooperativeMatrixConversionsNV);
    else if (from_use != to_use)
        NEED(needs, CHECKED, what, CAP_CooperativeMatrixConversionsEXT);
}

static void conversion(struct spv_needs *needs, const struct spv_instruction *from)
{
    const struct spv_instruction *to = needs->instruction->type;
    if (from->opcode == OP_TypeCooperativeMatrixKHR && to->opcode == OP_TypeCooperativeMatrixKHR)
        matrix_conversion(needs, from, to);
    if ((from->opcode == OP_TypePointer && to->opcode == OP_TypeVector) ||
        (from->opcode == OP_TypeVector && to->opcode == OP_TypePointer))
        NEED(needs, CHECKED, "casts between a pointer and a vector", VERSION_1_5,
             EXT_KHR_physical_storage_buffer);
}

static const struct spv_instruction *input_type(const struct spv_needs *needs)
{
    return spv_operand(needs->module, needs->instruction, 3)->type;
}

void dxf_spv_number_rules(struct spv_needs *needs)
{
    const struct spv_instruction *instruction = needs->instruction;
    if (instruction->class == CLASS_CONVERSION)
        conversion(needs, input_type(needs));
    switch (instruction->opcode) {
    case OP_TypeInt:
        integer_type(needs, spv_word(instruction, 2));
        break;
    case OP_TypeFloat:
        float_type(needs, spv_word(instruction, 2));
        break;
    case OP_TypeVector:
        vector_type(needs, spv_word(instruction, 3));
        break;
    case OP_TypeVectorIdEXT:
        MAY_NEED_EACH(needs, "has a vector type whose rules depend on the capability",
                      CAP_LongVectorEXT, CAP_CooperativeVectorNV);
        break;
    case OP_TypeCooperativeMatrixKHR:
        cooperative_matrix_type(needs, encoding_of(instruction->inner));
        break;
    case OP_CooperativeMatrixLoadKHR:
    case OP_CooperativeMatrixStoreKHR:
        matrix_layout(needs, instruction->opcode == OP_CooperativeMatrixLoadKHR ? 4 : 3);
        break;
    case OP_CompositeConstruct:
        if (instruction->length == 4 && instruction->type->opcode == OP_TypeVector)
            NEED(needs, CHECKED, "builds a vector from one constituent", CAP_LongVectorEXT);
        break;
    case OP_Dot:
        if (encoding_of(instruction->type) == FPEncoding_BFloat16KHR)
            NEED(needs, CHECKED, "takes a dot product of bfloat16", CAP_BFloat16DotProductKHR);
        break;
    case OP_SDot:
    case OP_UDot:
    case OP_SUDot:
    case OP_SDotAccSat:
    case OP_UDotAccSat:
    case OP_SUDotAccSat:
        integer_dot_product(needs, input_type(needs));
        break;
    case OP_FDot2MixAcc32VALVE:
    case OP_FDot2MixAcc16VALVE:
        mixed_dot_product(needs, input_type(needs));
        break;
    default:
        break;
    }
}

/* spirv-val looks through pointers for small types, which the specification does not ask. */
static void need_arithmetic(struct spv_needs *needs, enum spv_strength strength, uint32_t traits)
{
    static const spv_item capabilities[] = {CAP_Int8, CAP_Int16, CAP_Float16};
    static const char *const uses[] = {
        "uses an 8-bit integer for more than storage",
        "uses a 16-bit integer for more than storage",
        "uses a 16-bit float for more than storage",
    };
    for (unsigned i = 0; i < DXF_COUNT(capabilities); i++) {
        if (traits & (uint32_t)HAS_INT8 << i)
            NEED(needs, strength, uses[i], capabilities[i]);
        else if (traits & (uint32_t)HAS_INT8 << POINTER_SHIFT << i)
            MAY_NEED_EACH(needs, "handles a pointer to a small type", capabilities[i]);
    }
}

static uint32_t small_contents(const struct spv_instruction *type)
{
    return type->opcode == OP_TypePointer ? 0 : type->traits & (HAS_SMALL | POINTS_TO_SMALL);
}

static bool only_moves(const struct spv_instruction *instruction)
{
    switch (instruction->opcode) {
    case OP_Decorate:
    case OP_DecorateId:
    case OP_CopyObject:
    case OP_Store:
    case OP_FConvert:
    case OP_UConvert:
    case OP_SConvert:
        return true;
    default:
        return false;
    }
}

/* A storage capability allows loads, stores, copies and changes of width, and nothing else. */
void dxf_spv_small_value_rules(struct spv_needs *needs)
{
    const struct spv_module *module = needs->module;
    const struct spv_instruction *instruction = needs->instruction;
    const struct spv_instruction *type = instruction->type;
    if (only_moves(instruction) || !spv_has(&module->available, CAP_Shader))
        return;

    uint32_t used = 0;
    for (uint32_t i = 0; i < spv_operand_count(instruction); i++)
        used |= small_contents(spv_nth_operand(module, instruction, i)->type);
    if (instruction->opcode == OP_CopyMemory)
        used |= small_contents(spv_operand(module, instruction, 1)->type->inner);
    need_arithmetic(needs, CHECKED, used);

    bool is_plain = type->opcode >= OP_TypeInt && type->opcode <= OP_TypeMatrix;
    if (instruction->opcode == OP_Load && is_plain)
        return;
    bool is_checked = instruction->opcode == OP_Load || instruction->opcode == OP_Undef ||
                      instruction->class == CLASS_CONSTANT ||
                      instruction->class == CLASS_COMPOSITE ||
                      instruction->class == CLASS_CONVERSION;
    need_arithmetic(needs, is_checked ? CHECKED : UNCHECKED, small_contents(type));
}
