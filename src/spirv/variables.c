/* Naming interface variables, and reporting those that are dead or that are stored to. */
#include "spirv/analysis.h"

static const char *class_text(uint32_t class)
{
    switch (class) {
    case StorageClass_Input:
        return "input";
    case StorageClass_Output:
        return "output";
    case StorageClass_PushConstant:
        return "push constant";
    default:
        return dxf_spv_enumerant_name(KIND_StorageClass, class);
    }
}

static const char *with_number(struct dxf_arena *arena, const char *text, const char *label,
                               uint32_t number)
{
    return number && number != DXF_NONE ? dxf_text_format(arena, "%s %s %u", text, label, number)
                                        : text;
}

static const char *key_of(const struct spv_module *module, const struct spv_instruction *variable)
{
    struct dxf_arena *arena = module->arena;
    const struct spv_decorations *own = spv_decorations(module, variable);
    const struct spv_instruction *type =
        dxf_spv_without_arrays(dxf_spv_variable_type(module, variable));
    const char *class = class_text(spv_word(variable, 3));
    if (own->binding != DXF_NONE)
        return dxf_text_format(arena, "set %u binding %u", own->set == DXF_NONE ? 0 : own->set,
                               own->binding);
    if (own->built_in != DXF_NONE)
        return dxf_text_format(arena, "%s built-in %s", class,
                               dxf_spv_enumerant_name(KIND_BuiltIn, own->built_in));
    if (type->traits & HAS_BUILT_INS)
        return dxf_text_format(arena, "%s built-in block", class);
    uint32_t location =
        own->location == DXF_NONE ? spv_decorations(module, type)->location : own->location;
    if (location == DXF_NONE)
        return class;
    const char *key = dxf_text_format(arena, "%s location %u", class, location);
    return with_number(arena, with_number(arena, key, "component", own->component), "index",
                       own->index);
}

/* As HLSL spells it: "float4", "uint16_t", "double3x3". */
static const char *numeric_text(struct dxf_arena *arena, const struct spv_instruction *type)
{
    const struct spv_instruction *vector = type->opcode == OP_TypeMatrix ? type->inner : type;
    const struct spv_instruction *scalar = dxf_spv_scalar(vector);
    const char *text = scalar->opcode == OP_TypeBool    ? "bool"
                       : scalar->opcode == OP_TypeFloat ? "float"
                       : spv_word(scalar, 3)            ? "int"
                                                        : "uint";
    if (scalar->opcode != OP_TypeBool && spv_word(scalar, 2) != 32)
        text = dxf_text_format(arena, "%s%u_t", text, spv_word(scalar, 2));
    if (vector != type)
        return dxf_text_format(arena, "%s%ux%u", text, spv_word(type, 3), spv_word(vector, 3));
    return scalar == type ? text : dxf_text_format(arena, "%s%u", text, spv_word(type, 3));
}

static const char *element_text(struct dxf_arena *arena, uint32_t class,
                                const struct spv_instruction *type)
{
    enum spv_descriptor descriptor = dxf_spv_descriptor(class, type);
    if (type->opcode == OP_TypeSampler)
        return "sampler";
    if (descriptor != NO_DESCRIPTOR)
        return dxf_spv_descriptor_name(descriptor);
    if (type->opcode >= OP_TypeBool && type->opcode <= OP_TypeMatrix)
        return numeric_text(arena, type);
    if (type->opcode == OP_TypeAccelerationStructureKHR)
        return "acceleration structure";
    if (type->opcode == OP_TypeStruct)
        return "struct";
    return type->class == CLASS_TYPE ? dxf_spv_name(dxf_spv_opcode(type->opcode)->name) : "untyped";
}

static const char *detail_of(const struct spv_module *module,
                             const struct spv_instruction *variable)
{
    const struct spv_instruction *type = dxf_spv_variable_type(module, variable);
    const struct spv_instruction *element = dxf_spv_without_arrays(type);
    const char *text = element_text(module->arena, spv_word(variable, 3), element);
    uint32_t length;
    if (type != element)
        text = dxf_spv_constant(spv_operand(module, type, 3), &length)
                   ? dxf_text_format(module->arena, "%s[%u]", text, length)
                   : dxf_text_format(module->arena, "%s[]", text);
    /* GLSL's blocks often have a name only on their type. */
    const char *name = spv_decorations(module, variable)->name;
    if (!name || !*name)
        name = spv_decorations(module, element)->name;
    return name && *name ? dxf_text_format(module->arena, "%s: %s", name, text) : text;
}

void dxf_spv_describe_variables(struct spv_analysis *analysis)
{
    const struct spv_module *module = &analysis->module;
    struct dxf_map keys = {0};
    for (uint32_t i = 0; i < analysis->variables.count; i++) {
        struct spv_variable *variable = &analysis->variables.at[i];
        variable->key = key_of(module, variable->instruction);
        variable->detail = detail_of(module, variable->instruction);
        variable->first_with_key =
            dxf_map_intern(module->arena, &keys, variable->key, strlen(variable->key), i);
    }
}

/* The extensions that are off the allow-list, or NULL. All must go for the optimizer to work. */
static const char *unlisted_extensions(const struct spv_module *module)
{
    enum {
        MOST_NAMED = 4
    };
    const char *names = NULL;
    uint32_t count = 0;
    for (uint32_t i = 0; i < module->declarations.count; i++) {
        const struct spv_declaration *declaration = &module->declarations.at[i];
        if (declaration->instruction->opcode != OP_Extension ||
            dxf_spv_items[declaration->item].flags & OPTIMIZED || ++count > MOST_NAMED)
            continue;
        const char *name = dxf_spv_shortened(module, spv_string(declaration->instruction, 1));
        names = names ? dxf_text_format(module->arena, "%s and %s", names, name) : name;
    }
    if (!names)
        return NULL;
    return dxf_text_format(module->arena, "%s%s, which %s not on spirv-opt's allow-list of %s",
                           names, count > MOST_NAMED ? " and others" : "",
                           count == 1 ? "is" : "are", dxf_spv_grammar_date);
}

/* What in a module makes spirv-opt leave all dead code in it without a word; or NULL. */
static const char *optimizer_blocker(const struct spv_module *module)
{
    const char *extensions = unlisted_extensions(module);
    if (extensions)
        return extensions;
    for (uint32_t i = 1; i < module->instruction_count; i++) {
        const struct spv_instruction *import = &module->instructions[i];
        if (import->opcode == OP_MemoryModel)
            break;
        const char *name = import->opcode == OP_ExtInstImport ? spv_string(import, 2) : "";
        if (dxf_text_starts_with(name, "NonSemantic.") && !(import->traits & IS_DEBUG) &&
            strcmp(name, "NonSemantic.DebugPrintf") != 0)
            return dxf_text_format(module->arena, "the import of %s, at which spirv-opt stops",
                                   dxf_spv_shortened(module, name));
    }
    if (spv_has(&module->available, CAP_VariablePointersStorageBuffer))
        return "variable pointers, at which spirv-opt stops";
    if (spv_has(&module->declared, EXT_KHR_fragment_shading_rate))
        return "SPV_KHR_fragment_shading_rate, which was not on spirv-opt's allow-list before "
               "October 2024";
    return NULL;
}

static bool is_provided_from_outside(const struct spv_instruction *variable)
{
    uint32_t class = spv_word(variable, 3);
    return class == StorageClass_Input || class == StorageClass_UniformConstant ||
           class == StorageClass_Uniform || class == StorageClass_StorageBuffer ||
           class == StorageClass_PushConstant;
}

void dxf_spv_diagnose_variables(struct dxf_findings *findings, const struct spv_analysis *analysis)
{
    const struct spv_module *module = &analysis->module;
    const char *blocker = optimizer_blocker(module);
    for (uint32_t i = 0; !spv_is_open(module) && i < analysis->variables.count; i++) {
        const struct spv_variable *variable = &analysis->variables.at[i];
        if (variable->state == LIVE || variable->instruction->traits & IS_SELF_ACTING ||
            !is_provided_from_outside(variable->instruction))
            continue;
        dxf_diagnose(findings, blocker ? DXF_DIAG_CLEANUP_BLOCKED : DXF_DIAG_UNUSED_VARIABLE,
                     DXF_ABOUT(.feature = variable->key), "%s (%s) is %s%s%s", variable->key,
                     variable->detail,
                     variable->state == REFERENCED ? "loaded but never used" : "never referenced",
                     blocker ? "; the likely cause is " : "", blocker ? blocker : "");
    }
}

/* " from 'albedo'", where the stored value comes straight out of a variable. */
static const char *source_text(const struct spv_module *module, const struct spv_instruction *store)
{
    const struct spv_instruction *source = spv_operand(module, store, 2)->root;
    if (source->opcode == OP_Load)
        source = spv_operand(module, source, 3)->root;
    if (!spv_is_variable(source) && source->opcode != OP_FunctionParameter)
        return "";
    return dxf_text_format(module->arena, " from '%s'", dxf_spv_display_name(module, source));
}

static const char *stored_text(struct dxf_arena *arena, const struct spv_instruction *type)
{
    if (type->opcode == OP_TypeStruct || spv_is_array(type))
        return type->opcode == OP_TypeStruct ? "struct that holds an opaque object"
                                             : "array of opaque objects";
    return element_text(arena, StorageClass_UniformConstant, type);
}

void dxf_spv_diagnose_opaque_stores(struct dxf_findings *findings, struct spv_analysis *analysis)
{
    const struct spv_module *module = &analysis->module;
    /* The passes that legalize HLSL stop at the same extensions. */
    const char *blocker = analysis->needs.opaque_stores.count ? unlisted_extensions(module) : NULL;
    for (uint32_t i = 0; i < analysis->needs.opaque_stores.count; i++) {
        const struct spv_instruction *store =
            &module->instructions[analysis->needs.opaque_stores.at[i]];
        const struct spv_instruction *target = spv_operand(module, store, 1);
        const char *function = dxf_spv_display_name(module, spv_unit(module, store->unit));
        struct dxf_cause place = {0};
        dxf_spv_locate(analysis, store, false, &place);
        bool is_checked =
            store->opcode == OP_Store && spv_operand(module, store, 2)->type->traits & HAS_HANDLE;
        struct dxf_diagnostic *diagnostic = dxf_diagnose(
            findings, DXF_DIAG_OPAQUE_STORE, DXF_ABOUT(.function = function),
            "function '%s' %s the %s%s into '%s'%s, which Vulkan forbids%s%s%s", function,
            store->opcode == OP_Store ? "stores" : "copies",
            stored_text(module->arena, target->type->inner), source_text(module, store),
            dxf_spv_display_name(module, target->root),
            place.file ? dxf_text_format(module->arena, " at %s:%u",
                                         dxf_spv_shortened(module, place.file), place.line)
                       : "",
            is_checked ? "" : " but spirv-val lets through",
            blocker ? "; the likely cause is " : "", blocker ? blocker : "");
        if (diagnostic && !is_checked)
            diagnostic->severity = DXF_WARNING;
    }
}
