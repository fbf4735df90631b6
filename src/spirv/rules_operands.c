/* Operands for which the grammar says too little or too much. */
#include "spirv/needs.h"

static void scope(struct spv_needs *needs, const struct spv_mark *mark)
{
    const struct spv_module *module = needs->module;
    bool is_memory = mark->kind == KIND_MemoryScopeId;
    bool is_vulkan_model = module->memory_model == MemoryModel_Vulkan;
    bool is_clock = needs->instruction->opcode == OP_ReadClockKHR;
    uint32_t value;
    if (!dxf_spv_constant(spv_definition(module, mark->value), &value)) {
        const char *what = "has a scope that is not a constant";
        MAY_NEED_EACH(needs, what, CAP_CooperativeMatrixNV);
        if (is_memory)
            MAY_NEED_EACH(needs, what, CAP_GroupNonUniform, CAP_VulkanMemoryModelDeviceScope);
        if (is_clock)
            MAY_NEED_EACH(needs, what, DEVICE_SUBGROUP_CLOCK, DEVICE_DEVICE_CLOCK);
    } else if (is_clock) {
        NEED(needs, CHECKED,
             value == Scope_Subgroup ? "reads the subgroup clock" : "reads the device clock",
             value == Scope_Subgroup ? DEVICE_SUBGROUP_CLOCK : DEVICE_DEVICE_CLOCK);
    } else if (value == Scope_QueueFamily) {
        NEED(needs, CHECKED, "uses the QueueFamily scope", CAP_VulkanMemoryModel);
    } else if (value == Scope_ShaderCallKHR) {
        NEED(needs, UNCHECKED, "uses the ShaderCall scope", CAP_RayTracingKHR);
    } else if (value == Scope_Device && is_memory && is_vulkan_model) {
        NEED(needs, CHECKED, "uses the Device scope under the Vulkan memory model",
             CAP_VulkanMemoryModelDeviceScope);
    } else if (value == Scope_Subgroup && is_memory && spv_has(&module->available, CAP_Shader)) {
        NEED(needs, UNCHECKED, "uses the Subgroup memory scope", CAP_GroupNonUniform,
             CAP_SubgroupVoteKHR, CAP_SubgroupBallotKHR);
    }
}

static void semantics(struct spv_needs *needs, const struct spv_instruction *operand)
{
    const uint32_t of_vulkan_model = MemorySemantics_OutputMemory | MemorySemantics_MakeAvailable |
                                     MemorySemantics_MakeVisible | MemorySemantics_Volatile;
    uint32_t bits;
    if (!dxf_spv_constant(operand, &bits))
        MAY_NEED_EACH(needs, "has memory semantics that are not a constant",
                      CAP_CooperativeMatrixNV);
    else if (bits & of_vulkan_model)
        NEED(needs, CHECKED, "uses semantics of the Vulkan memory model", CAP_VulkanMemoryModel);
}

static void ray_flags(struct spv_needs *needs, const struct spv_instruction *operand)
{
    uint32_t flags;
    if (!dxf_spv_constant(operand, &flags)) {
        MAY_NEED_EACH(needs, "has ray flags that are not a constant",
                      CAP_RayTraversalPrimitiveCullingKHR, CAP_RayTracingOpacityMicromapKHR);
        return;
    }
    if (flags & (RayFlags_SkipTrianglesKHR | RayFlags_SkipAABBsKHR))
        NEED(needs, UNCHECKED, "has a ray flag that skips triangles or boxes",
             CAP_RayTraversalPrimitiveCullingKHR);
    uint16_t opcode = needs->instruction->opcode;
    bool is_checked = opcode == OP_TraceRayKHR || opcode == OP_RayQueryInitializeKHR;
    if (flags & RayFlags_ForceOpacityMicromap2StateKHR)
        NEED(needs, is_checked ? CHECKED : UNCHECKED, "has a ray flag for opacity micromaps",
             CAP_RayTracingOpacityMicromapKHR);
}

/* The grammar lets any of three capabilities enable an arithmetic subgroup operation. */
static bool group_operation(struct spv_needs *needs, uint32_t operation)
{
    if (operation > GroupOperation_ExclusiveScan)
        return true;
    if (needs->instruction->class == CLASS_SUBGROUP &&
        needs->instruction->opcode != OP_GroupNonUniformBallotBitCount)
        NEED(needs, UNCHECKED, "reduces or scans a subgroup", CAP_GroupNonUniformArithmetic);
    if (!spv_has(&needs->module->declared, EXT_AMD_shader_ballot))
        return true;
    if (needs->instruction->class != CLASS_SUBGROUP)
        NEED(needs, IMPLICIT, NULL, EXT_AMD_shader_ballot);
    return false;
}

static void execution_mode(struct spv_needs *needs, uint32_t mode)
{
    static const spv_item float_controls[] = {
        DEVICE_DENORM_PRESERVE_16,
        DEVICE_DENORM_FLUSH_TO_ZERO_16,
        DEVICE_SIGNED_ZERO_INF_NAN_PRESERVE_16,
        DEVICE_ROUNDING_MODE_RTE_16,
        DEVICE_ROUNDING_MODE_RTZ_16,
    };
    if (mode >= ExecutionMode_DenormPreserve && mode <= ExecutionMode_RoundingModeRTZ) {
        unsigned size = DXF_MIN(spv_word(needs->instruction, 3) / 32, 2);
        NEED(needs, CHECKED, NULL,
             (spv_item)(float_controls[mode - ExecutionMode_DenormPreserve] + size));
    } else if (mode == ExecutionMode_LocalSizeId) {
        NEED(needs, CHECKED, NULL, DEVICE_MAINTENANCE4);
    } else if (mode == ExecutionMode_DerivativeGroupQuadsKHR ||
               mode == ExecutionMode_DerivativeGroupLinearKHR) {
        dxf_spv_need_in(needs, STAGE_TASK | STAGE_MESH, CHECKED, NULL,
                        ANY_OF(DEVICE_MESH_AND_TASK_DERIVATIVES));
    }
}

/* The grammar gives these an extension but no capability. */
static void decoration(struct spv_needs *needs, uint32_t value)
{
    if (value == Decoration_WeightTextureQCOM)
        NEED(needs, IMPLICIT, NULL, CAP_TextureSampleWeightedQCOM);
    else if (value == Decoration_BlockMatchTextureQCOM)
        NEED(needs, IMPLICIT, NULL, CAP_TextureBlockMatchQCOM);
    else if (value == Decoration_BlockMatchSamplerQCOM)
        NEED(needs, IMPLICIT, NULL, CAP_TextureBlockMatch2QCOM);
}

bool dxf_spv_operand_rules(struct spv_needs *needs, const struct spv_mark *mark)
{
    switch (mark->kind) {
    case KIND_ScopeId:
    case KIND_MemoryScopeId:
        scope(needs, mark);
        return false;
    case KIND_SemanticsId:
        semantics(needs, spv_definition(needs->module, mark->value));
        return false;
    case KIND_RayFlagsId:
        ray_flags(needs, spv_definition(needs->module, mark->value));
        return false;
    case KIND_GroupOperation:
        return group_operation(needs, mark->value);
    case KIND_BuiltIn:
        return dxf_spv_built_in_rules(needs, mark->value);
    case KIND_ImageOperands:
        dxf_spv_image_operand_rules(needs, mark->value);
        return true;
    case KIND_ExecutionMode:
        execution_mode(needs, mark->value);
        return true;
    case KIND_Decoration:
        decoration(needs, mark->value);
        return true;
    case KIND_LoopControl:
        if (mark->value == LoopControl_MultipleWaitQueuesQCOM)
            NEED(needs, UNCHECKED, NULL, CAP_MultipleWaitQueuesQCOM);
        return true;
    case KIND_FPRoundingMode:
        if (spv_has(&needs->module->available, CAP_Shader))
            NEED(needs, CHECKED, NULL, SPV_STORAGE_16);
        return true;
    default:
        return true;
    }
}
