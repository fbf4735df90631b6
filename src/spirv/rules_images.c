/* Images, and arrays of descriptors. */
#include "spirv/needs.h"

struct image {
    uint32_t dimension, sampled, format;
    bool arrayed, multisampled, holds_int64;
};

/* The values of an image type's Sampled operand. */
enum {
    SAMPLED_AT_RUN_TIME,
    SAMPLED_ONLY,
    STORAGE_ONLY
};

static struct image image_of(const struct spv_instruction *type)
{
    if (type->opcode == OP_TypePointer)
        type = type->inner;
    if (type->opcode == OP_TypeSampledImage)
        type = type->inner;
    if (type->opcode != OP_TypeImage)
        return (struct image){.dimension = DXF_NONE, .sampled = SAMPLED_ONLY, .format = DXF_NONE};
    return (struct image){
        .dimension = spv_word(type, 3),
        .arrayed = spv_word(type, 5),
        .multisampled = spv_word(type, 6),
        .sampled = spv_word(type, 7),
        .format = spv_word(type, 8),
        .holds_int64 = type->inner->opcode == OP_TypeInt && spv_word(type->inner, 2) == 64,
    };
}

static void storage_image(struct spv_needs *needs, enum spv_strength strength, struct image image)
{
    if (image.dimension == Dim_1D)
        NEED(needs, strength, "has a 1D storage image", CAP_Image1D);
    if (image.dimension == Dim_Rect)
        NEED(needs, strength, "has a rectangle storage image", CAP_ImageRect);
    if (image.dimension == Dim_Buffer)
        NEED(needs, strength, "has a storage texel buffer", CAP_ImageBuffer);
    if (image.dimension == Dim_Cube && image.arrayed)
        NEED(needs, strength, "has a cube array storage image", CAP_ImageCubeArray);
    if (image.multisampled && image.arrayed)
        NEED(needs, strength, "has a multisampled storage image array", CAP_ImageMSArray);
}

static bool is_attachment(struct image image)
{
    return image.dimension == Dim_SubpassData || image.dimension == Dim_TileImageDataEXT;
}

static void image_type(struct spv_needs *needs, struct image image)
{
    if (image.sampled != SAMPLED_ONLY)
        storage_image(needs, image.sampled == STORAGE_ONLY ? UNCHECKED : POSSIBLE, image);
    if (image.sampled == STORAGE_ONLY && image.multisampled && !is_attachment(image))
        NEED(needs, CHECKED, "has a multisampled storage image", CAP_StorageImageMultisample);
    if (image.sampled != STORAGE_ONLY && image.dimension == Dim_Cube && image.arrayed)
        NEED(needs, UNCHECKED, "has a sampled cube array", CAP_SampledCubeArray);
    if (image.holds_int64)
        NEED(needs, IMPLICIT, "has an image of 64-bit integers", CAP_Int64ImageEXT);
}

static bool reads_or_writes_texel(uint16_t opcode)
{
    return opcode == OP_ImageRead || opcode == OP_ImageSparseRead || opcode == OP_ImageWrite;
}

static void texel_access(struct spv_needs *needs, struct image image)
{
    if (image.sampled == STORAGE_ONLY)
        storage_image(needs, CHECKED, image);
    if (image.format != ImageFormat_Unknown || is_attachment(image) ||
        !spv_has(&needs->module->available, CAP_Shader))
        return;
    if (needs->instruction->opcode == OP_ImageWrite)
        NEED(needs, CHECKED, "writes a storage image of unknown format",
             CAP_StorageImageWriteWithoutFormat);
    else
        NEED(needs, CHECKED, "reads a storage image of unknown format",
             CAP_StorageImageReadWithoutFormat);
}

static void gather_mode(struct spv_needs *needs)
{
    uint32_t mode;
    if (!dxf_spv_constant(spv_operand(needs->module, needs->instruction, 6), &mode))
        MAY_NEED_EACH(needs, "gathers in a mode that is not a constant", CAP_ImageGatherLinearQCOM,
                      CAP_ImageGatherExtendedModesQCOM);
    else if (mode == GatherModes_Gather4x1QCOM)
        NEED(needs, CHECKED, "gathers in the linear mode", CAP_ImageGatherLinearQCOM);
    else
        NEED(needs, CHECKED, "gathers in an extended mode", CAP_ImageGatherExtendedModesQCOM);
}

void dxf_spv_image_rules(struct spv_needs *needs)
{
    const struct spv_instruction *instruction = needs->instruction;
    uint16_t opcode = instruction->opcode;
    if (opcode == OP_TypeImage)
        image_type(needs, image_of(instruction));
    if (instruction->class == CLASS_TYPE)
        return;
    struct image image =
        image_of(spv_operand(needs->module, instruction, opcode == OP_ImageWrite ? 1 : 3)->type);
    if (reads_or_writes_texel(opcode))
        texel_access(needs, image);
    if (image.holds_int64 && (reads_or_writes_texel(opcode) || opcode == OP_ImageTexelPointer))
        NEED(needs, UNCHECKED, "accesses an image of 64-bit integers", CAP_Int64ImageEXT);
    if (opcode == OP_ImageGatherQCOM)
        gather_mode(needs);
}

void dxf_spv_image_operand_rules(struct spv_needs *needs, uint32_t operand)
{
    uint16_t opcode = needs->instruction->opcode;
    bool gathers = opcode == OP_ImageGather || opcode == OP_ImageSparseGather;
    if (gathers && (operand == ImageOperands_Bias || operand == ImageOperands_Lod))
        NEED(needs, CHECKED, "gathers with a bias or a level", CAP_ImageGatherBiasLodAMD);
    if (operand == ImageOperands_Lod && reads_or_writes_texel(opcode) &&
        spv_has(&needs->module->available, CAP_Shader))
        NEED(needs, CHECKED, "accesses a level of a storage image", CAP_ImageReadWriteLodAMD);
    if (operand == ImageOperands_Offsets)
        NEED(needs, IMPLICIT, NULL, CAP_ImageGatherExtended);
    if (operand == ImageOperands_Offset && !gathers && opcode != OP_ImageDrefGather &&
        opcode != OP_ImageSparseDrefGather && opcode != OP_ImageGatherQCOM)
        NEED(needs, CHECKED, "has a variable offset outside a gather", DEVICE_MAINTENANCE8);
}

static const struct {
    const char *name;
    spv_item dynamic, non_uniform;
} descriptors[NO_DESCRIPTOR] = {
#define INDEXING(kind) CAP_##kind##ArrayDynamicIndexing, CAP_##kind##ArrayNonUniformIndexing
    [DESCRIPTOR_UNIFORM_BUFFER] = {"uniform buffer", INDEXING(UniformBuffer)},
    [DESCRIPTOR_STORAGE_BUFFER] = {"storage buffer", INDEXING(StorageBuffer)},
    [DESCRIPTOR_SAMPLED_IMAGE] = {"sampled image", INDEXING(SampledImage)},
    [DESCRIPTOR_STORAGE_IMAGE] = {"storage image", INDEXING(StorageImage)},
    [DESCRIPTOR_INPUT_ATTACHMENT] = {"input attachment", INDEXING(InputAttachment)},
    [DESCRIPTOR_UNIFORM_TEXEL_BUFFER] = {"uniform texel buffer", INDEXING(UniformTexelBuffer)},
    [DESCRIPTOR_STORAGE_TEXEL_BUFFER] = {"storage texel buffer", INDEXING(StorageTexelBuffer)},
#undef INDEXING
    [DESCRIPTOR_TENSOR] = {"tensor", CAP_StorageTensorArrayDynamicIndexingARM,
                           CAP_StorageTensorArrayNonUniformIndexingARM},
};

const char *dxf_spv_descriptor_name(enum spv_descriptor descriptor)
{
    return descriptors[descriptor].name;
}

enum spv_descriptor dxf_spv_descriptor(uint32_t class, const struct spv_instruction *type)
{
    type = dxf_spv_without_arrays(type);
    if (class == StorageClass_Uniform && type->traits & IS_BLOCK)
        return DESCRIPTOR_UNIFORM_BUFFER;
    if (class == StorageClass_Uniform || class == StorageClass_StorageBuffer)
        return type->traits & (IS_BLOCK | IS_BUFFER_BLOCK) ? DESCRIPTOR_STORAGE_BUFFER
                                                           : NO_DESCRIPTOR;
    if (type->opcode == OP_TypeTensorARM)
        return DESCRIPTOR_TENSOR;
    if (type->opcode == OP_TypeSampler)
        return DESCRIPTOR_SAMPLED_IMAGE;
    if (type->opcode != OP_TypeImage && type->opcode != OP_TypeSampledImage)
        return NO_DESCRIPTOR;
    struct image image = image_of(type);
    bool is_storage = image.sampled == STORAGE_ONLY;
    if (is_attachment(image))
        return DESCRIPTOR_INPUT_ATTACHMENT;
    if (image.dimension == Dim_Buffer)
        return is_storage ? DESCRIPTOR_STORAGE_TEXEL_BUFFER : DESCRIPTOR_UNIFORM_TEXEL_BUFFER;
    return is_storage ? DESCRIPTOR_STORAGE_IMAGE : DESCRIPTOR_SAMPLED_IMAGE;
}

static void need_non_uniform(struct spv_needs *needs, enum spv_descriptor descriptor)
{
    NEED(needs, UNCHECKED, "picks from an array of descriptors with a NonUniform index",
         descriptors[descriptor].non_uniform);
}

/* The kind of descriptor that an access chain picks with an index that is not a constant. */
static enum spv_descriptor index_descriptors(struct spv_needs *needs, uint32_t base_word)
{
    const struct spv_module *module = needs->module;
    const struct spv_instruction *chain = needs->instruction;
    const struct spv_instruction *pointer = spv_operand(module, chain, base_word)->type;
    const struct spv_instruction *array =
        base_word == 3 ? pointer->inner : spv_operand(module, chain, 3);
    if (!spv_is_array(array))
        return NO_DESCRIPTOR;
    enum spv_descriptor descriptor = dxf_spv_descriptor(spv_storage_class(pointer), array);
    enum spv_descriptor picked = NO_DESCRIPTOR;
    uint32_t end = DXF_MIN(base_word + 1 + array->array_depth, chain->length);
    for (uint32_t at = base_word + 1; descriptor != NO_DESCRIPTOR && at < end; at++) {
        const struct spv_instruction *index = spv_operand(module, chain, at);
        if (index->class == CLASS_CONSTANT)
            continue;
        const char *what = "picks from an array of descriptors with a variable index";
        picked = descriptor;
        NEED(needs, UNCHECKED, what, descriptors[descriptor].dynamic);
        MAY_NEED_EACH(needs, what, descriptors[descriptor].non_uniform);
        if (index->traits & IS_NON_UNIFORM)
            need_non_uniform(needs, descriptor);
    }
    return picked;
}

static uint8_t pick_in(const struct spv_needs *needs, uint32_t word)
{
    return needs
        ->picks[spv_index(needs->module, spv_operand(needs->module, needs->instruction, word))];
}

/* NonUniform may be on the index, on a pointer made from it, or on the handle that is loaded. */
void dxf_spv_descriptor_rules(struct spv_needs *needs)
{
    const struct spv_instruction *instruction = needs->instruction;
    uint32_t base_word = spv_chain_base(instruction);
    uint8_t pick;
    if (base_word) {
        enum spv_descriptor picked = index_descriptors(needs, base_word);
        pick = picked == NO_DESCRIPTOR ? pick_in(needs, base_word) : (uint8_t)(picked + 1);
    } else if (instruction->opcode == OP_SampledImage) {
        pick = pick_in(needs, 3) ? pick_in(needs, 3) : pick_in(needs, 4);
    } else if (instruction->type->traits & (HAS_HANDLE | HAS_TENSOR) ||
               instruction->opcode == OP_CopyObject ||
               instruction->opcode == OP_ImageTexelPointer) {
        pick = pick_in(needs, 3);
    } else {
        return;
    }
    needs->picks[spv_index(needs->module, instruction)] = pick;
    if (pick && instruction->traits & IS_NON_UNIFORM)
        need_non_uniform(needs, (enum spv_descriptor)(pick - 1));
}

void dxf_spv_heap_rules(struct spv_needs *needs)
{
    const char *what = "may take any kind of descriptor from a heap";
    MAY_NEED_EACH(needs, what, CAP_RuntimeDescriptorArray);
    for (size_t i = 0; i < DXF_COUNT(descriptors); i++)
        MAY_NEED_EACH(needs, what, descriptors[i].dynamic, descriptors[i].non_uniform);
}
