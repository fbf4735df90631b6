/* One pass over a module: the grammar's clauses, the rules beyond it, and what refers to what. */
#include "spirv/needs.h"

void dxf_spv_need_in(struct spv_needs *needs, uint16_t stages, enum spv_strength strength,
                     const char *what, const spv_item *members)
{
    const struct spv_module *module = needs->module;
    if (!*members || (stages != EVERY_STAGE && !(stages & module->stages)))
        return;
    struct spv_clause clause = {.stages = stages, .strength = (uint16_t)strength};
    for (size_t i = 0; members[i]; i++)
        clause.members[i] = members[i];

    struct dxf_arena *arena = module->arena;
    uint32_t number =
        dxf_map_intern(arena, &needs->clause_numbers, &clause, sizeof clause, needs->clauses.count);
    if (number == needs->clauses.count) {
        DXF_APPEND(arena, needs->clauses, clause);
        DXF_APPEND(arena, needs->last_units, DXF_NONE);
    }
    if (arena->failed || needs->last_units.at[number] == needs->instruction->unit)
        return;
    needs->last_units.at[number] = needs->instruction->unit;
    DXF_APPEND(arena, needs->uses,
               (struct spv_use){number, spv_index(module, needs->instruction), what, needs->mark});
}

void dxf_spv_may_need_each(struct spv_needs *needs, const char *what, const spv_item *items)
{
    for (; *items; items++) {
        if (spv_has(&needs->module->available, *items) || spv_is_device_feature(*items))
            NEED(needs, POSSIBLE, what, *items);
    }
}

static void need_list(struct spv_needs *needs, enum spv_strength strength, uint16_t list)
{
    if (list)
        dxf_spv_need_in(needs, EVERY_STAGE, strength, NULL, spv_list(list));
}

static void need_opcode(struct spv_needs *needs, uint32_t opcode)
{
    const struct spv_opcode_info *info = dxf_spv_opcode(opcode);
    if (!info || !(info->gate.capabilities | info->gate.enablers))
        return;
    /* The grammar ties AMD's group operations to Groups, but their extension is enough. */
    const spv_item *capabilities = spv_list(info->gate.capabilities);
    bool is_amd_ballot = *spv_list(info->gate.enablers) == EXT_AMD_shader_ballot &&
                         spv_has(&needs->module->declared, EXT_AMD_shader_ballot);
    if (!is_amd_ballot)
        need_list(needs, CHECKED, info->gate.capabilities);
    /* An instruction's capability stands for its version and its extension. */
    bool stands_alone = !*capabilities || opcode == OP_TerminateInvocation;
    need_list(needs, stands_alone ? CHECKED : IMPLICIT, info->gate.enablers);

    /* The grammar has no way to say that a hit object with motion needs both. */
    if (capabilities[0] && capabilities[1] == CAP_RayTracingMotionBlurNV) {
        NEED(needs, UNCHECKED, NULL, capabilities[0]);
        NEED(needs, UNCHECKED, NULL, capabilities[1]);
    }
}

static void need_operand(struct spv_needs *needs, const struct spv_mark *mark)
{
    needs->mark = mark;
    if (mark->kind == KIND_WrappedOpcode) {
        need_opcode(needs, mark->value);
    } else if (dxf_spv_operand_rules(needs, mark)) {
        const struct spv_gate gate = dxf_spv_enumerant(mark->kind, mark->value)->gate;
        need_list(needs, CHECKED, gate.capabilities);
        need_list(needs, CHECKED, gate.enablers);
    }
    needs->mark = NULL;
}

static void need_import(struct spv_needs *needs)
{
    const char *name = spv_string(needs->instruction, 2);
    if (dxf_text_starts_with(name, "NonSemantic."))
        NEED(needs, CHECKED, "imports a non-semantic instruction set", VERSION_1_6,
             EXT_KHR_non_semantic_info);
    else if (dxf_text_starts_with(name, "SPV_"))
        NEED(needs, UNCHECKED, "imports the extension's instruction set", dxf_spv_extension(name));
}

static void need_extended(struct spv_needs *needs)
{
    enum {
        GLSL_INTERPOLATE_AT_CENTROID = 76,
        GLSL_INTERPOLATE_AT_OFFSET = 78
    };
    const struct spv_instruction *set = spv_operand(needs->module, needs->instruction, 3);
    uint32_t opcode = spv_word(needs->instruction, 4);
    if (opcode >= GLSL_INTERPOLATE_AT_CENTROID && opcode <= GLSL_INTERPOLATE_AT_OFFSET &&
        set->traits & IS_ARITHMETIC_SET)
        NEED(needs, CHECKED, "interpolates an input at a place of its choice",
             CAP_InterpolationFunction);
}

static void note_opaque_store(struct spv_needs *needs)
{
    const struct spv_module *module = needs->module;
    const struct spv_instruction *store = needs->instruction;
    const struct spv_instruction *source = spv_operand(module, store, 2)->type;
    uint32_t traits =
        store->opcode == OP_Store
            ? source->traits
            : source->inner->traits | spv_operand(module, store, 1)->type->inner->traits;
    if (traits & (HAS_HANDLE | HAS_TENSOR) && spv_has(&module->available, CAP_Shader))
        DXF_APPEND(module->arena, needs->opaque_stores, spv_index(module, store));
}

static void apply_class_rules(struct spv_needs *needs)
{
    switch (needs->instruction->class) {
    case CLASS_TYPE:
        dxf_spv_image_rules(needs);
        dxf_spv_storage_rules(needs);
        break;
    case CLASS_IMAGE:
        dxf_spv_image_rules(needs);
        dxf_spv_derivative_rules(needs);
        break;
    case CLASS_DERIVATIVE:
        dxf_spv_derivative_rules(needs);
        break;
    case CLASS_ATOMIC:
        dxf_spv_atomic_rules(needs);
        break;
    case CLASS_SUBGROUP:
        dxf_spv_subgroup_rules(needs);
        break;
    default:
        break;
    }
}

static void apply_opcode_rules(struct spv_needs *needs)
{
    switch (needs->instruction->opcode) {
    case OP_ExtInstImport:
        need_import(needs);
        break;
    case OP_ExtInst:
        need_extended(needs);
        break;
    case OP_Store:
    case OP_CopyMemory:
    case OP_CopyMemorySized:
        note_opaque_store(needs);
        break;
    case OP_Variable:
    case OP_UntypedVariableKHR:
        dxf_spv_storage_rules(needs);
        break;
    case OP_ImageWrite:
    case OP_ImageTexelPointer:
        dxf_spv_image_rules(needs);
        break;
    case OP_HitObjectGetIntersectionTriangleVertexPositionsEXT:
        NEED(needs, IMPLICIT, NULL, CAP_RayTracingPositionFetchKHR);
        break;
    default:
        break;
    }
}

static void apply_rules(struct spv_needs *needs)
{
    uint32_t module_traits = needs->module->traits;
    apply_class_rules(needs);
    apply_opcode_rules(needs);
    dxf_spv_number_rules(needs);
    dxf_spv_descriptor_rules(needs);
    if (module_traits & HAS_SMALL)
        dxf_spv_small_value_rules(needs);
    if (module_traits & (HAS_BUFFER_POINTER | HAS_WORKGROUP_POINTER))
        dxf_spv_pointer_rules(needs);
    if (module_traits & HAS_WATCHED)
        dxf_spv_built_in_access_rules(needs);
}

/* `last_users` keeps a unit from referring to another twice in a row. */
static void refer(struct spv_needs *needs, uint32_t *last_users, uint32_t user, uint32_t used)
{
    if (used == user || used == COMMON_UNIT || last_users[used] == user + 1)
        return;
    last_users[used] = user + 1;
    DXF_APPEND(needs->module->arena, needs->references, (struct dxf_call){user, used});
}

static void add_references(struct spv_needs *needs, uint32_t *last_users)
{
    const struct spv_module *module = needs->module;
    const struct spv_instruction *user = needs->instruction;
    bool is_group = user->opcode == OP_GroupDecorate || user->opcode == OP_GroupMemberDecorate;
    /* To describe a variable or a function is not to use it. */
    bool only_describes = user->traits & IS_DEBUG || user->class == CLASS_ANNOTATION;
    refer(needs, last_users, user->unit, user->type->unit);
    for (uint32_t i = 0; i < spv_operand_count(user); i++) {
        const struct spv_instruction *used = spv_nth_operand(module, user, i);
        if (is_group)
            refer(needs, last_users, used->unit, spv_nth_operand(module, user, 0)->unit);
        else if (!only_describes || !(spv_is_variable(used) || used->traits & IN_FUNCTION))
            refer(needs, last_users, user->unit, used->unit);
    }
    if (user->class == CLASS_CONSTANT && user->traits & IS_SELF_ACTING)
        refer(needs, last_users, COMMON_UNIT, user->unit);
}

const char *dxf_spv_why_untouchable(const struct spv_module *module)
{
    if (module->unknown)
        return dxf_text_format(module->arena, "uses the unknown %s", module->unknown);
    if (spv_is_open(module) || !spv_has(&module->available, CAP_Shader) ||
        spv_has(&module->available, CAP_Kernel))
        return "is a library, a kernel or a graph, of which nothing is trimmed";
    return NULL;
}

/* Why finding no use of an item would prove nothing; NULL where it is a proof. */
static const char *reason_to_keep(const struct spv_module *module, spv_item item)
{
    switch (item) {
    case CAP_Shader:
    case CAP_Kernel:
    case CAP_Linkage:
        return "is of the kind that this capability sets";
    case CAP_DescriptorHeapEXT:
    case CAP_TileShadingQCOM:
        return "changes its meaning by declaring this capability";
    case EXT_AMD_gpu_shader_half_float:
    case EXT_AMD_gpu_shader_int16:
    case EXT_HUAWEI_cluster_culling_shader:
    case EXT_HUAWEI_subpass_shading:
        return "declares an extension that the grammar does not describe";
    default:
        break;
    }
    if (!(dxf_spv_items[item].flags & IN_VULKAN) && item != CAP_Groups)
        return "declares something outside Vulkan, whose rules dxflags does not have in full";
    if (module->has_unknown_capability && spv_is_extension(item))
        return "declares an unknown capability, which may belong to this extension";
    return dxf_spv_why_untouchable(module);
}

static void keep_the_unprovable(struct spv_needs *needs)
{
    const struct spv_module *module = needs->module;
    SPV_EACH (item, &module->declared) {
        const char *reason = reason_to_keep(module, item);
        if (reason)
            NEED(needs, POSSIBLE, reason, item);
    }
    if (spv_has(&module->available, CAP_DescriptorHeapEXT))
        dxf_spv_heap_rules(needs);
}

bool dxf_spv_collect(struct spv_needs *needs, const struct spv_module *module)
{
    *needs = (struct spv_needs){.module = module};
    needs->picks = DXF_NEW(module->arena, uint8_t, module->instruction_count);
    uint32_t *last_users = DXF_NEW(module->arena, uint32_t, module->units.count);
    if (!needs->picks || !last_users)
        return false;
    for (uint32_t i = 1, mark = 0; i < module->instruction_count; i++) {
        needs->instruction = &module->instructions[i];
        need_opcode(needs, needs->instruction->opcode);
        for (; mark < module->marks.count && module->marks.at[mark].instruction == i; mark++)
            need_operand(needs, &module->marks.at[mark]);
        apply_rules(needs);
        add_references(needs, last_users);
    }
    needs->instruction = &module->instructions[0];
    if (!module->entries.count && !spv_has(&module->available, CAP_GraphARM))
        NEED(needs, CHECKED, "has no entry point", CAP_Linkage);
    keep_the_unprovable(needs);
    return !module->arena->failed;
}
