/* The header, the instructions and the units of a module. */
#include "spirv/module.h"

#include "base/error.h"

/* The specification's universal limit. A module with more words than this may have an id for each.
 */
#define ID_BOUND_LIMIT 0x3FFFFFU

void dxf_spv_swap_words(uint8_t *to, const uint8_t *from, size_t size)
{
    for (size_t at = 0; at + 4 <= size; at += 4) {
        const uint8_t word[4] = {from[at + 3], from[at + 2], from[at + 1], from[at]};
        memcpy(to + at, word, sizeof word);
    }
}

static bool read_header(struct spv_module *module, struct dxf_error *error)
{
    struct dxf_bytes *bytes = &module->bytes;
    if (bytes->size < SPV_HEADER_SIZE || bytes->size % 4 != 0)
        return DXF_DAMAGED(error, "the module is cut short: %zu bytes are not a header and words",
                           bytes->size);
    module->was_swapped = dxf_load32(bytes->data) != SPV_MAGIC;
    if (module->was_swapped) {
        uint8_t *copy = dxf_arena_uninitialized(module->arena, bytes->size, 1);
        if (!copy)
            return false;
        dxf_spv_swap_words(copy, bytes->data, bytes->size);
        bytes->data = copy;
    }
    uint32_t version = dxf_load32(bytes->data + 4);
    if ((version & ~0xF00U) != 0x10000)
        return DXF_DAMAGED(error, "the header's version, 0x%x, is not one of SPIR-V 1", version);
    module->version = DXF_VERSION(1, version >> 8 & 0xF);
    for (spv_item item = VERSION_1_1; spv_is_version(item); item++) {
        if (spv_version_of(item) <= module->version)
            spv_add(&module->available, item);
    }
    return true;
}

/* Also finds the real bound of the ids, which may be far below the header's. */
static bool count_instructions(struct spv_module *module, struct dxf_error *error)
{
    const struct dxf_bytes bytes = module->bytes;
    uint32_t bound = dxf_load32(bytes.data + 12);
    size_t limit = DXF_MAX(ID_BOUND_LIMIT, bytes.size / 4);
    module->instruction_count = 1;
    for (size_t at = SPV_HEADER_SIZE, length; at < bytes.size; at += length * 4) {
        const struct spv_opcode_info *info = dxf_spv_opcode(dxf_load16(bytes.data + at));
        size_t results = info ? info->results : 0;
        length = dxf_load16(bytes.data + at + 2);
        if (length <= results)
            return DXF_DAMAGED(error, "the instruction at byte %zu is too short", at);
        if (length > (bytes.size - at) / 4)
            return DXF_DAMAGED(error, "the module is cut short in the instruction at byte %zu", at);
        module->instruction_count++;
        if (!results)
            continue;
        uint32_t id = dxf_load32(bytes.data + at + results * 4);
        if (id == 0 || id >= bound)
            return DXF_DAMAGED(error, "id %u at byte %zu is outside the header's bound", id, at);
        if (id >= limit)
            return DXF_DAMAGED(error, "id %u at byte %zu is past the limit of %zu", id, at, limit);
        module->bound = DXF_MAX(module->bound, id + 1);
    }
    return true;
}

static uint32_t add_unit(struct spv_module *module, const struct spv_instruction *first)
{
    return DXF_PUSH(module->arena, module->units, spv_index(module, first))
               ? module->units.count - 1
               : COMMON_UNIT;
}

/* `function` is the unit of the function that is open, or COMMON_UNIT. */
static bool place(struct spv_module *module, struct spv_instruction *instruction, bool has_result,
                  uint32_t *function, struct dxf_error *error)
{
    uint16_t opcode = instruction->opcode;
    bool belongs_inside = instruction->class == CLASS_CONTROL || opcode == OP_FunctionEnd ||
                          opcode == OP_FunctionCall || opcode == OP_FunctionParameter;
    bool belongs_outside = instruction->class == CLASS_ANNOTATION ||
                           instruction->class == CLASS_TYPE || opcode == OP_Function ||
                           opcode == OP_EntryPoint;
    if (*function ? belongs_outside : belongs_inside)
        return DXF_DAMAGED(error, "%s at byte %zu is %s a function",
                           dxf_spv_name(dxf_spv_opcode(opcode)->name),
                           spv_offset(module, instruction), *function ? "inside" : "outside");
    if (opcode == OP_Function)
        *function = add_unit(module, instruction);
    if (*function) {
        instruction->unit = *function;
        instruction->traits = IN_FUNCTION;
    } else if (opcode == OP_EntryPoint ||
               (has_result && opcode != OP_ExtInstImport && opcode != OP_ExtInst &&
                opcode != OP_ExtInstWithForwardRefsKHR)) {
        instruction->unit = add_unit(module, instruction);
    }
    if (opcode == OP_FunctionEnd)
        *function = COMMON_UNIT;
    return !module->arena->failed;
}

static bool split(struct spv_module *module, struct dxf_error *error)
{
    struct spv_instruction *empty = dxf_arena_uninitialized(
        module->arena, (size_t)module->instruction_count + 1, sizeof *empty);
    module->instructions = empty;
    module->definitions = DXF_NEW(module->arena, uint32_t, module->bound);
    if (!empty || !module->definitions || !DXF_PUSH(module->arena, module->units, 0))
        return false;
    *empty = (struct spv_instruction){.bytes = module->bytes.data, .type = empty, .inner = empty};
    empty[module->instruction_count] = *empty;

    const uint8_t *at = module->bytes.data + SPV_HEADER_SIZE;
    uint32_t function = COMMON_UNIT;
    for (uint32_t i = 1; i < module->instruction_count; at += (size_t)empty[i++].length * 4) {
        const struct spv_opcode_info *info = dxf_spv_opcode(dxf_load16(at));
        empty[i] = (struct spv_instruction){
            .bytes = at,
            .type = empty,
            .inner = empty,
            .opcode = dxf_load16(at),
            .length = dxf_load16(at + 2),
            .class = info ? info->class : CLASS_EFFECT,
        };
        uint32_t id = info && info->results ? spv_word(&empty[i], info->results) : 0;
        if (!place(module, &empty[i], id != 0, &function, error))
            return false;
        if (!info && !module->unknown)
            module->unknown = dxf_text_format(module->arena, "opcode %u", empty[i].opcode);
        if (id && module->definitions[id])
            return DXF_DAMAGED(error, "id %u is defined again at byte %zu", id,
                               spv_offset(module, &empty[i]));
        if (id)
            module->definitions[id] = i;
    }
    return !function || DXF_DAMAGED(error, "the module is cut short inside a function");
}

bool dxf_spv_read(struct spv_module *module, struct dxf_arena *arena, struct dxf_bytes bytes,
                  struct dxf_error *error)
{
    *module = (struct spv_module){.arena = arena, .bytes = bytes, .memory_model = DXF_NONE};
    if (!read_header(module, error) || !count_instructions(module, error) ||
        !split(module, error) || !dxf_spv_decode_operands(module, error) ||
        !dxf_spv_derive_traits(module, error))
        return false;
    if (module->memory_model == DXF_NONE)
        return DXF_DAMAGED(error, "the module has no OpMemoryModel");
    bool has_body = module->entries.count || module->units.count > 1;
    return has_body || spv_has(&module->available, CAP_Linkage) ||
           DXF_DAMAGED(error, "the module has no entry point");
}

const struct spv_instruction *dxf_spv_variable_type(const struct spv_module *module,
                                                    const struct spv_instruction *variable)
{
    return variable->opcode == OP_Variable ? variable->type->inner
                                           : spv_operand(module, variable, 4);
}

bool dxf_spv_has_initializer(const struct spv_instruction *variable)
{
    return variable->length > (variable->opcode == OP_Variable ? 4 : 5);
}

const struct spv_instruction *dxf_spv_without_arrays(const struct spv_instruction *type)
{
    while (spv_is_array(type))
        type = type->inner;
    return type;
}

const struct spv_instruction *dxf_spv_scalar(const struct spv_instruction *type)
{
    return type->opcode == OP_TypeVector || type->opcode == OP_TypeVectorIdEXT ? type->inner : type;
}

bool dxf_spv_constant(const struct spv_instruction *instruction, uint32_t *value)
{
    *value = spv_word(instruction, 3);
    return instruction->opcode == OP_Constant || instruction->opcode == OP_ConstantNull;
}

const char *dxf_spv_shortened(const struct spv_module *module, const char *name)
{
    size_t length = 0;
    while (length < SPV_MAX_NAME_LENGTH && name[length])
        length++;
    return name[length] ? dxf_text_copy(module->arena, name, length) : name;
}

const char *dxf_spv_display_name(const struct spv_module *module,
                                 const struct spv_instruction *instruction)
{
    const char *name = spv_decorations(module, instruction)->name;
    if (name && *name)
        return name;
    return dxf_text_format(module->arena, "%%%u",
                           spv_word(instruction, instruction->class == CLASS_TYPE ? 1 : 2));
}
