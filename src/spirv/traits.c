/* What declarations, decorations and types say, gathered on the instructions that they are about.
 * One pass is enough, because a module has them in that order. */
#include "base/error.h"
#include "spirv/module.h"

static const uint32_t watched_built_ins[WATCHED_COUNT] = {
    [WATCHED_CLIP_DISTANCE] = BuiltIn_ClipDistance,
    [WATCHED_CULL_DISTANCE] = BuiltIn_CullDistance,
    [WATCHED_POINT_SIZE] = BuiltIn_PointSize,
    [WATCHED_LAYER] = BuiltIn_Layer,
    [WATCHED_VIEWPORT_INDEX] = BuiltIn_ViewportIndex,
    [WATCHED_PRIMITIVE_ID] = BuiltIn_PrimitiveId,
};

static const struct {
    const char *prefix;
    uint32_t traits;
} instruction_sets[] = {
    {"GLSL.std.450", IS_ARITHMETIC_SET},
    {"SPV_AMD_gcn_shader", 0},
    {"SPV_AMD_shader_ballot", IS_ARITHMETIC_SET},
    {"SPV_AMD_shader_explicit_vertex_parameter", IS_ARITHMETIC_SET},
    {"SPV_AMD_shader_trinary_minmax", IS_ARITHMETIC_SET},
    {"NonSemantic.Shader.DebugInfo.", IS_DEBUG},
    {"OpenCL.DebugInfo.100", IS_DEBUG},
    {"DebugInfo", IS_DEBUG},
    {"NonSemantic.", 0},
};

static uint16_t stage_of(uint32_t model)
{
    if (model <= ExecutionModel_GLCompute)
        return (uint16_t)(STAGE_VERTEX << model);
    if (model >= ExecutionModel_RayGenerationKHR && model <= ExecutionModel_CallableKHR)
        return (uint16_t)(FIRST_RAY_STAGE << (model - ExecutionModel_RayGenerationKHR));
    if (model == ExecutionModel_TaskEXT || model == ExecutionModel_TaskNV)
        return STAGE_TASK;
    return model == ExecutionModel_MeshEXT || model == ExecutionModel_MeshNV ? STAGE_MESH
                                                                             : STAGE_OTHER;
}

static void declare(struct spv_module *module, const struct spv_instruction *instruction,
                    spv_item item)
{
    DXF_APPEND(module->arena, module->declarations, (struct spv_declaration){instruction, item});
    if (!item || spv_has(&module->declared, item))
        return;
    module->declared_at[item] = spv_index(module, instruction);
    spv_add(&module->declared, item);
    spv_add(&module->available, item);
}

static void import_set(struct spv_module *module, struct spv_instruction *import)
{
    const char *name = spv_string(import, 2);
    for (size_t i = 0; i < DXF_COUNT(instruction_sets); i++) {
        if (dxf_text_starts_with(name, instruction_sets[i].prefix)) {
            import->traits |= instruction_sets[i].traits;
            return;
        }
    }
    if (!module->unknown)
        module->unknown = dxf_text_format(module->arena, "instruction set '%s'", name);
}

/* Returns a spare record for a target that needs none, and when memory has run out. */
static struct spv_decorations *edit_decorations(struct spv_module *module,
                                                struct spv_instruction *target,
                                                struct spv_decorations *spare)
{
    *spare = module->decorations.at[0];
    if (!target->decorations && target->length &&
        DXF_PUSH(module->arena, module->decorations, *spare))
        target->decorations = module->decorations.count - 1;
    return target->decorations ? &module->decorations.at[target->decorations] : spare;
}

static void set_name(struct spv_module *module, struct spv_instruction *target, const char *name)
{
    struct spv_decorations spare;
    edit_decorations(module, target, &spare)->name = dxf_spv_shortened(module, name);
}

static bool add_entry(struct spv_module *module, const struct spv_instruction *instruction,
                      struct dxf_error *error)
{
    struct spv_instruction *function = spv_operand(module, instruction, 2);
    if (function->opcode != OP_Function)
        return DXF_DAMAGED(error, "the entry point at byte %zu is no function",
                           spv_offset(module, instruction));
    if (module->entries.count == SPV_MAX_ENTRIES)
        return DXF_DAMAGED(error, "the module has more entry points than the limit of %u",
                           SPV_MAX_ENTRIES);
    /* After an unknown execution model, nothing has checked that the name ends. */
    bool is_known = dxf_spv_enumerant(KIND_ExecutionModel, spv_word(instruction, 1)) != NULL;
    const char *name = spv_string(instruction, 3);
    if (!is_known &&
        (instruction->length <= 3 || !memchr(name, 0, (instruction->length - 3U) * 4UL)))
        return DXF_DAMAGED(error, "the entry point at byte %zu has no name",
                           spv_offset(module, instruction));
    struct spv_entry entry = {instruction, function, name, stage_of(spv_word(instruction, 1))};
    DXF_APPEND(module->arena, module->entries, entry);
    module->stages |= entry.stage;
    set_name(module, function, name);
    for (uint32_t i = 1; i < spv_operand_count(instruction); i++) {
        if (spv_is_variable(spv_nth_operand(module, instruction, i)))
            spv_nth_operand(module, instruction, i)->traits |= IS_LISTED;
    }
    return true;
}

static uint32_t trait_of_decoration(uint32_t decoration)
{
    switch (decoration) {
    case Decoration_Block:
        return IS_BLOCK;
    case Decoration_BufferBlock:
        return IS_BUFFER_BLOCK;
    case Decoration_NonUniform:
        return IS_NON_UNIFORM;
    case Decoration_Offset:
    case Decoration_ArrayStride:
    case Decoration_MatrixStride:
        return HAS_LAYOUT;
    case Decoration_Sample:
    case Decoration_PassthroughNV:
        return IS_SELF_ACTING;
    default:
        return 0;
    }
}

static void decorate_built_in(struct spv_instruction *target, struct spv_decorations *decorations,
                              uint32_t member, uint32_t built_in)
{
    if (member == DXF_NONE)
        decorations->built_in = built_in;
    else
        target->traits |= HAS_BUILT_INS;
    if (built_in == BuiltIn_SampleId || built_in == BuiltIn_SamplePosition ||
        built_in == BuiltIn_WorkgroupSize)
        target->traits |= IS_SELF_ACTING;
    for (unsigned i = 0; i < WATCHED_COUNT; i++) {
        if (built_in == watched_built_ins[i]) {
            target->traits |= (uint32_t)FIRST_WATCHED << i;
            decorations->watched_members[i] = member;
        }
    }
}

/* `member` is DXF_NONE for the target as a whole. */
static void decorate(struct spv_module *module, struct spv_instruction *target, uint32_t member,
                     uint32_t decoration, uint32_t value)
{
    struct spv_decorations spare;
    if (!target->length)
        return;
    target->traits |= trait_of_decoration(decoration);
    switch (decoration) {
    case Decoration_NonWritable:
        if (member == DXF_NONE)
            target->traits |= IS_NON_WRITABLE;
        else
            edit_decorations(module, target, &spare)->non_writable_members++;
        break;
    case Decoration_DescriptorSet:
        edit_decorations(module, target, &spare)->set = value;
        break;
    case Decoration_Binding:
        edit_decorations(module, target, &spare)->binding = value;
        break;
    case Decoration_Location:
        if (value < spv_decorations(module, target)->location)
            edit_decorations(module, target, &spare)->location = value;
        break;
    case Decoration_Component:
        edit_decorations(module, target, &spare)->component = value;
        break;
    case Decoration_Index:
        edit_decorations(module, target, &spare)->index = value;
        break;
    case Decoration_BuiltIn:
        decorate_built_in(target, edit_decorations(module, target, &spare), member, value);
        break;
    default:
        break;
    }
}

static void apply_group(struct spv_module *module, const struct spv_instruction *instruction)
{
    const struct spv_instruction *group = spv_operand(module, instruction, 1);
    const struct spv_decorations given = *spv_decorations(module, group);
    const uint32_t values[][2] = {
        {Decoration_DescriptorSet, given.set},
        {Decoration_Binding, given.binding},
        {Decoration_Location, given.location},
        {Decoration_Component, given.component},
        {Decoration_Index, given.index},
        {Decoration_BuiltIn, given.built_in},
        {Decoration_NonWritable, group->traits & IS_NON_WRITABLE ? 0 : DXF_NONE},
    };
    const uint32_t shared =
        IS_BLOCK | IS_BUFFER_BLOCK | IS_NON_UNIFORM | HAS_LAYOUT | IS_SELF_ACTING;
    bool has_members = instruction->opcode == OP_GroupMemberDecorate;
    for (uint32_t at = 2; at < instruction->length; at += has_members ? 2 : 1) {
        struct spv_instruction *target = spv_operand(module, instruction, at);
        uint32_t member = has_members ? spv_word(instruction, at + 1) : DXF_NONE;
        target->traits |= target->length ? group->traits & shared : 0;
        for (size_t i = 0; i < DXF_COUNT(values); i++) {
            if (values[i][1] != DXF_NONE)
                decorate(module, target, member, values[i][0], values[i][1]);
        }
    }
}

static void annotate(struct spv_module *module, struct spv_instruction *annotation)
{
    struct spv_instruction *target = spv_operand(module, annotation, 1);
    annotation->unit = target->unit;
    if (annotation->opcode == OP_Name)
        set_name(module, target, spv_string(annotation, 2));
    else if (annotation->opcode == OP_Decorate)
        decorate(module, target, DXF_NONE, spv_word(annotation, 2), spv_word(annotation, 3));
    else if (annotation->opcode == OP_MemberDecorate)
        decorate(module, target, spv_word(annotation, 2), spv_word(annotation, 3),
                 spv_word(annotation, 4));
}

static uint32_t own_contents(const struct spv_instruction *type)
{
    uint32_t width = spv_word(type, 2);
    switch (type->opcode) {
    case OP_TypeInt:
        return width == 8 ? HAS_INT8 : width == 16 ? HAS_INT16 : 0;
    case OP_TypeFloat:
        if (type->length > 3)
            return width == 16 ? HAS_ENCODED_16 : HAS_ENCODED_8;
        return width == 16 ? HAS_HALF : 0;
    case OP_TypeImage:
    case OP_TypeSampler:
    case OP_TypeAccelerationStructureKHR:
        return HAS_HANDLE;
    case OP_TypeTensorARM:
        return HAS_TENSOR;
    case OP_TypeStruct:
        return type->length == 2 ? HAS_EMPTY_STRUCT : 0;
    default:
        break;
    }
    uint32_t class = spv_storage_class(type);
    return class == StorageClass_StorageBuffer ? HAS_BUFFER_POINTER
           : class == StorageClass_Workgroup   ? HAS_WORKGROUP_POINTER
                                               : 0;
}

static bool derive_type(struct spv_module *module, struct spv_instruction *type,
                        struct dxf_error *error)
{
    uint32_t contents = 0;
    for (uint32_t i = 0; i < spv_operand_count(type); i++) {
        /* Only a forward pointer leads to a later type. To skip it keeps every walk finite. */
        const struct spv_instruction *part = spv_nth_operand(module, type, i);
        if (part->class != CLASS_TYPE || part >= type)
            continue;
        contents |= part->traits & CONTENTS;
        if (i == 0)
            type->inner = part;
    }
    if (type->opcode == OP_TypePointer)
        contents = (contents | contents << POINTER_SHIFT) & POINTS_TO_SMALL;
    if (type->opcode == OP_TypeTensorARM)
        contents = 0; /* its elements are not in the shader's memory */
    type->traits |= contents | own_contents(type);
    if (!spv_is_array(type))
        return true;
    if (type->inner->array_depth == SPV_MAX_ARRAY_DEPTH)
        return DXF_DAMAGED(error, "arrays nest deeper than the limit of %u at byte %zu",
                           SPV_MAX_ARRAY_DEPTH, spv_offset(module, type));
    type->array_depth = type->inner->array_depth + 1;
    return true;
}

static void derive_value(struct spv_module *module, struct spv_instruction *value)
{
    uint32_t from = value->opcode == OP_CopyObject ? 3 : spv_chain_base(value);
    const struct spv_instruction *base = from ? spv_operand(module, value, from) : value;
    value->root = base < value ? base->root : value;
}

static bool derive(struct spv_module *module, struct spv_instruction *instruction,
                   struct dxf_error *error)
{
    if (instruction->class == CLASS_TYPE)
        return derive_type(module, instruction, error);
    if (instruction->class == CLASS_ANNOTATION)
        annotate(module, instruction);
    derive_value(module, instruction);
    switch (instruction->opcode) {
    case OP_Capability:
        declare(module, instruction, dxf_spv_capability(spv_word(instruction, 1)));
        module->has_unknown_capability |= !dxf_spv_capability(spv_word(instruction, 1));
        break;
    case OP_Extension:
        declare(module, instruction, dxf_spv_extension(spv_string(instruction, 1)));
        break;
    case OP_ExtInstImport:
        import_set(module, instruction);
        break;
    case OP_MemoryModel:
        module->addressing_model = spv_word(instruction, 1);
        module->memory_model = spv_word(instruction, 2);
        break;
    case OP_EntryPoint:
        return add_entry(module, instruction, error);
    case OP_GroupDecorate:
    case OP_GroupMemberDecorate:
        apply_group(module, instruction);
        break;
    case OP_ExtInst:
    case OP_ExtInstWithForwardRefsKHR:
        instruction->traits |= spv_operand(module, instruction, 3)->traits & IS_DEBUG;
        break;
    default:
        break;
    }
    return true;
}

bool dxf_spv_derive_traits(struct spv_module *module, struct dxf_error *error)
{
    struct spv_decorations none;
    memset(&none, 0xFF, sizeof none);
    none.name = NULL;
    none.non_writable_members = 0;
    if (!DXF_PUSH(module->arena, module->decorations, none))
        return false;
    for (uint32_t i = 1; i < module->instruction_count; i++) {
        if (!derive(module, &module->instructions[i], error))
            return false;
        module->traits |= module->instructions[i].traits;
    }
    dxf_spv_add_implied(&module->available);
    return !module->arena->failed;
}
