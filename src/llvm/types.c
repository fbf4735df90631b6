/* LLVM's types, each after the types that it holds. */
#include "llvm/translate.h"

static uint8_t kind_of(LLVMTypeRef type)
{
    static const uint8_t kinds[] = {
        [LLVMVoidTypeKind] = DXF_TYPE_VOID,       [LLVMHalfTypeKind] = DXF_TYPE_HALF,
        [LLVMFloatTypeKind] = DXF_TYPE_FLOAT,     [LLVMDoubleTypeKind] = DXF_TYPE_DOUBLE,
        [LLVMIntegerTypeKind] = DXF_TYPE_INTEGER, [LLVMPointerTypeKind] = DXF_TYPE_POINTER,
        [LLVMArrayTypeKind] = DXF_TYPE_ARRAY,     [LLVMVectorTypeKind] = DXF_TYPE_VECTOR,
        [LLVMStructTypeKind] = DXF_TYPE_STRUCT,   [LLVMFunctionTypeKind] = DXF_TYPE_FUNCTION,
    };
    LLVMTypeKind kind = LLVMGetTypeKind(type);
    return kind < DXF_COUNT(kinds) ? kinds[kind] : DXF_TYPE_OTHER;
}

static uint32_t size_of(LLVMTypeRef type)
{
    switch (kind_of(type)) {
    case DXF_TYPE_INTEGER:
        return LLVMGetIntTypeWidth(type);
    case DXF_TYPE_POINTER:
        return LLVMGetPointerAddressSpace(type);
    case DXF_TYPE_ARRAY:
        return LLVMGetArrayLength(type);
    case DXF_TYPE_VECTOR:
        return LLVMGetVectorSize(type);
    default:
        return 0;
    }
}

static void add_type(struct translation *translation, LLVMTypeRef type, LLVMTypeRef *parts,
                     unsigned part_count)
{
    struct dxf_ir_type added = {.kind = kind_of(type), .size = size_of(type)};
    if (added.kind == DXF_TYPE_STRUCT) {
        const char *name = LLVMGetStructName(type);
        added.name = name ? add_string(translation, name, strlen(name)) : 0;
        added.packed = LLVMIsPackedStruct(type);
    }
    for (unsigned i = 0; i < part_count; i++)
        add_part(translation, &added.parts, find_index(&translation->type_indices, parts[i]));
    assign_index(translation, &translation->type_indices, type, translation->ir.types.count);
    DXF_APPEND(translation->arena, translation->types, type);
    DXF_APPEND(translation->arena, translation->ir.types, added);
}

/* Adds the type if its parts are there, and otherwise puts them above it on the stack. */
static void work_on(struct translation *translation, LLVMTypeRef type)
{
    unsigned count = kind_of(type) > DXF_TYPE_POINTER ? LLVMGetNumContainedTypes(type) : 0;
    LLVMTypeRef *parts = DXF_NEW(translation->arena, LLVMTypeRef, count);
    if (count)
        LLVMGetSubtypes(type, parts);
    uint32_t height = translation->unfinished_types.count;
    for (unsigned i = 0; i < count; i++) {
        if (find_index(&translation->type_indices, parts[i]) == DXF_NONE)
            DXF_APPEND(translation->arena, translation->unfinished_types, parts[i]);
    }
    if (translation->unfinished_types.count == height)
        add_type(translation, type, parts, count);
}

uint32_t type_index(struct translation *translation, LLVMTypeRef type)
{
    uint32_t index = DXF_NONE;
    DXF_APPEND(translation->arena, translation->unfinished_types, type);
    while (translation->unfinished_types.count) {
        LLVMTypeRef top = translation->unfinished_types.at[translation->unfinished_types.count - 1];
        index = find_index(&translation->type_indices, top);
        if (index == DXF_NONE)
            work_on(translation, top);
        else
            translation->unfinished_types.count--;
    }
    return index;
}

void translate_pointees(struct translation *translation)
{
    for (uint32_t i = 0; i < translation->types.count; i++) {
        LLVMTypeRef type = translation->types.at[i], pointee;
        if (kind_of(type) != DXF_TYPE_POINTER || LLVMGetNumContainedTypes(type) != 1)
            continue;
        LLVMGetSubtypes(type, &pointee);
        uint32_t index = type_index(translation, pointee);
        add_part(translation, &translation->ir.types.at[i].parts, index);
    }
}
