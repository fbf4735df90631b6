/* What depends on the stage: built-ins, subgroups and derivatives. */
#include "spirv/needs.h"

#define BEFORE_GEOMETRY (STAGE_VERTEX | STAGE_EVALUATION)
#define BEFORE_FRAGMENT (BEFORE_GEOMETRY | STAGE_CONTROL | STAGE_GEOMETRY)
#define WORKGROUP_STAGES (STAGE_COMPUTE | STAGE_TASK | STAGE_MESH)

/* The grammar lists for a built-in the capabilities of all stages together. */
static const struct built_in_rule {
    uint32_t built_in;
    enum spv_stage stages;
    enum spv_watched watched;     /* WATCHED_COUNT where an access adds nothing */
    enum spv_strength if_present; /* POSSIBLE where it takes an access */
    enum spv_strength if_accessed;
    spv_item members[SPV_LIST_SIZE];
} built_in_rules[] = {
    /* clang-format off */
    {BuiltIn_ClipDistance, EVERY_STAGE, WATCHED_CLIP_DISTANCE, POSSIBLE, UNCHECKED,
     {CAP_ClipDistance}},
    {BuiltIn_CullDistance, EVERY_STAGE, WATCHED_CULL_DISTANCE, POSSIBLE, UNCHECKED,
     {CAP_CullDistance}},
    {BuiltIn_PointSize, STAGE_CONTROL | STAGE_EVALUATION, WATCHED_POINT_SIZE, POSSIBLE, UNCHECKED,
     {CAP_TessellationPointSize}},
    {BuiltIn_PointSize, STAGE_GEOMETRY, WATCHED_POINT_SIZE, POSSIBLE, UNCHECKED,
     {CAP_GeometryPointSize}},
    {BuiltIn_Layer, BEFORE_GEOMETRY, WATCHED_LAYER, UNCHECKED, CHECKED,
     {CAP_ShaderLayer, CAP_ShaderViewportIndexLayerEXT}},
    {BuiltIn_ViewportIndex, BEFORE_GEOMETRY, WATCHED_VIEWPORT_INDEX, UNCHECKED, CHECKED,
     {CAP_ShaderViewportIndex, CAP_ShaderViewportIndexLayerEXT}},
    {BuiltIn_PrimitiveId, STAGE_FRAGMENT, WATCHED_PRIMITIVE_ID, UNCHECKED, CHECKED,
     {CAP_Geometry, CAP_Tessellation, CAP_MeshShadingEXT, CAP_MeshShadingNV}},
    {BuiltIn_ViewportIndex, STAGE_GEOMETRY, WATCHED_COUNT, IMPLICIT, POSSIBLE, {CAP_MultiViewport}},
    {BuiltIn_DrawIndex, STAGE_VERTEX, WATCHED_COUNT, UNCHECKED, POSSIBLE, {CAP_DrawParameters}},
    {BuiltIn_ViewportMaskNV, BEFORE_FRAGMENT, WATCHED_COUNT, UNCHECKED, POSSIBLE,
     {CAP_ShaderViewportMaskNV}},
    {BuiltIn_PositionPerViewNV, BEFORE_FRAGMENT, WATCHED_COUNT, UNCHECKED, POSSIBLE,
     {CAP_PerViewAttributesNV}},
    {BuiltIn_ViewportMaskPerViewNV, BEFORE_FRAGMENT, WATCHED_COUNT, UNCHECKED, POSSIBLE,
     {CAP_PerViewAttributesNV}},
    /* clang-format on */
};

bool dxf_spv_built_in_rules(struct spv_needs *needs, uint32_t built_in)
{
    for (size_t i = 0; i < DXF_COUNT(built_in_rules); i++) {
        const struct built_in_rule *rule = &built_in_rules[i];
        if (rule->built_in == built_in && rule->if_present != POSSIBLE)
            dxf_spv_need_in(needs, (uint16_t)rule->stages, rule->if_present, NULL, rule->members);
    }
    /* glslang decorates these in every gl_PerVertex. */
    return built_in != BuiltIn_ClipDistance && built_in != BuiltIn_CullDistance;
}

/* The watched built-ins that a chain singles out, by selecting a member of their block. */
static uint32_t selected_built_ins(const struct spv_module *module,
                                   const struct spv_instruction *chain,
                                   const struct spv_instruction *type)
{
    uint32_t member_word = spv_chain_base(chain) + 1 + type->array_depth;
    const struct spv_instruction *block = dxf_spv_without_arrays(type);
    uint32_t member, selected = 0;
    if (member_word >= chain->length)
        return 0;
    if (!dxf_spv_constant(spv_operand(module, chain, member_word), &member))
        return block->traits;
    for (unsigned i = 0; i < WATCHED_COUNT; i++) {
        if (spv_decorations(module, block)->watched_members[i] == member)
            selected |= (uint32_t)FIRST_WATCHED << i;
    }
    return selected;
}

static uint32_t accessed_built_ins(const struct spv_module *module,
                                   const struct spv_instruction *user,
                                   const struct spv_instruction *pointer)
{
    uint32_t class = spv_storage_class(pointer->type);
    if (class != StorageClass_Input && class != StorageClass_Output)
        return 0;
    const struct spv_instruction *type = pointer->type->inner;
    if (type->traits & HAS_WATCHED && spv_chain_base(user))
        return selected_built_ins(module, user, type);
    return pointer->traits | type->traits;
}

void dxf_spv_built_in_access_rules(struct spv_needs *needs)
{
    const struct spv_module *module = needs->module;
    const struct spv_instruction *user = needs->instruction;
    uint32_t accessed = 0;
    if ((user->traits & (IN_FUNCTION | IS_DEBUG)) == IN_FUNCTION) {
        for (uint32_t i = 0; i < spv_operand_count(user); i++)
            accessed |= accessed_built_ins(module, user, spv_nth_operand(module, user, i));
    } else if (spv_is_variable(user) && dxf_spv_has_initializer(user)) {
        accessed = accessed_built_ins(module, user, user);
    }
    for (size_t i = 0; accessed & HAS_WATCHED && i < DXF_COUNT(built_in_rules); i++) {
        const struct built_in_rule *rule = &built_in_rules[i];
        if (accessed & HAS_WATCHED & (uint32_t)FIRST_WATCHED << rule->watched)
            dxf_spv_need_in(needs, (uint16_t)rule->stages, rule->if_accessed,
                            dxf_text_format(module->arena, "accesses the built-in %s",
                                            dxf_spv_enumerant_name(KIND_BuiltIn, rule->built_in)),
                            rule->members);
    }
}

static bool is_extended_type(const struct spv_instruction *type)
{
    type = dxf_spv_scalar(type);
    return type->traits & HAS_SMALL || (type->opcode == OP_TypeInt && spv_word(type, 2) == 64);
}

void dxf_spv_subgroup_rules(struct spv_needs *needs)
{
    const struct spv_instruction *instruction = needs->instruction;
    uint16_t opcode = instruction->opcode;
    for (unsigned stage = 0; stage < STAGE_COUNT; stage++)
        dxf_spv_need_in(needs, (uint16_t)(1U << stage), CHECKED, NULL,
                        ANY_OF((spv_item)(DEVICE_SUBGROUPS_IN_VERTEX + stage)));
    if (opcode == OP_GroupNonUniformQuadBroadcast || opcode == OP_GroupNonUniformQuadSwap ||
        opcode == OP_GroupNonUniformQuadAllKHR || opcode == OP_GroupNonUniformQuadAnyKHR)
        dxf_spv_need_in(needs, EVERY_STAGE & ~(STAGE_FRAGMENT | STAGE_COMPUTE), CHECKED, NULL,
                        ANY_OF(DEVICE_QUADS_IN_ALL_STAGES));
    if (opcode == OP_GroupNonUniformRotateKHR && instruction->length > 6)
        NEED(needs, CHECKED, "rotates within clusters", DEVICE_SUBGROUP_ROTATE_CLUSTERED);

    const struct spv_instruction *type = instruction->type;
    if (opcode == OP_GroupNonUniformAllEqual || opcode == OP_GroupNonUniformPartitionEXT)
        type = spv_operand(needs->module, instruction, instruction->length - 1U)->type;
    if (is_extended_type(type))
        NEED(needs, CHECKED, "uses a subgroup operation on a small or 64-bit type",
             DEVICE_SUBGROUP_EXTENDED_TYPES);
}

static bool takes_derivatives(const struct spv_instruction *instruction)
{
    switch (instruction->opcode) {
    case OP_ImageSampleImplicitLod:
    case OP_ImageSampleDrefImplicitLod:
    case OP_ImageSampleProjImplicitLod:
    case OP_ImageSampleProjDrefImplicitLod:
    case OP_ImageSparseSampleImplicitLod:
    case OP_ImageSparseSampleDrefImplicitLod:
    case OP_ImageQueryLod:
        return true;
    default:
        return instruction->class == CLASS_DERIVATIVE;
    }
}

void dxf_spv_derivative_rules(struct spv_needs *needs)
{
    if (takes_derivatives(needs->instruction))
        dxf_spv_need_in(
            needs, WORKGROUP_STAGES, UNCHECKED, "takes a derivative outside a fragment shader",
            ANY_OF(CAP_ComputeDerivativeGroupQuadsKHR, CAP_ComputeDerivativeGroupLinearKHR));
}
