/* Walks each instruction's operands by the grammar, once, so that nothing above has to. */
#include "base/error.h"
#include "spirv/module.h"

struct decoder {
    struct spv_module *module;
    struct dxf_error *error;
    struct spv_instruction *instruction;
    uint32_t next_word, operand_count;
    bool has_unknown_opcode; /* which may be what defines an id */
};

static bool fail(const struct decoder *decoder, const char *fault)
{
    const struct spv_instruction *instruction = decoder->instruction;
    return DXF_DAMAGED(decoder->error, "%s at byte %zu %s",
                       dxf_spv_name(dxf_spv_opcode(instruction->opcode)->name),
                       spv_offset(decoder->module, instruction), fault);
}

static void note_unknown(struct decoder *decoder, const char *what, uint32_t value)
{
    if (!decoder->module->unknown)
        decoder->module->unknown = dxf_text_format(decoder->module->arena, "%s %u", what, value);
}

static bool check_defined(const struct decoder *decoder, uint32_t id)
{
    const struct spv_module *module = decoder->module;
    return spv_definition(module, id)->length || decoder->has_unknown_opcode ||
           fail(decoder, dxf_text_format(module->arena, "uses id %u, which nothing defines", id));
}

static bool take_id(struct decoder *decoder, uint32_t id)
{
    struct spv_module *module = decoder->module;
    uint32_t definition = id < module->bound ? module->definitions[id] : 0;
    module->operands[decoder->operand_count++] = definition;
    return definition || check_defined(decoder, id);
}

/* Where the layout is not known, any word that could be an id counts as one. */
static void guess_rest(struct decoder *decoder)
{
    while (decoder->next_word < decoder->instruction->length) {
        uint32_t word = spv_word(decoder->instruction, decoder->next_word++);
        if (spv_definition(decoder->module, word)->length)
            take_id(decoder, word);
    }
}

static void mark(struct decoder *decoder, enum spv_kind kind, uint32_t value)
{
    struct spv_module *module = decoder->module;
    DXF_APPEND(module->arena, module->marks,
               (struct spv_mark){spv_index(module, decoder->instruction), kind, value});
}

static bool take_string(struct decoder *decoder)
{
    const struct spv_instruction *instruction = decoder->instruction;
    uint32_t first = decoder->next_word - 1;
    const char *text = spv_string(instruction, first);
    const char *end = memchr(text, 0, (size_t)(instruction->length - first) * 4);
    if (!end)
        return fail(decoder, "has a string with no end");
    decoder->next_word += (uint32_t)(end - text) / 4;
    return true;
}

/* Only the sets of shaders promise that every operand is an id. */
static void take_extended_opcode(struct decoder *decoder)
{
    const struct spv_instruction *set = spv_operand(decoder->module, decoder->instruction, 3);
    bool is_decoded = set->opcode == OP_ExtInstImport && set < decoder->instruction;
    const char *name = is_decoded ? spv_string(set, 2) : "";
    if (!dxf_text_starts_with(name, "GLSL.") && !dxf_text_starts_with(name, "NonSemantic."))
        guess_rest(decoder);
}

static bool take_layout(struct decoder *decoder, uint16_t layout);

/* NOLINTBEGIN(misc-no-recursion): the grammar sets the depth, which the input cannot raise. */
static bool take_enumerant(struct decoder *decoder, enum spv_kind kind, uint32_t value)
{
    const struct spv_enumerant *enumerant = dxf_spv_enumerant(kind, value);
    if (!enumerant) {
        note_unknown(decoder, dxf_spv_name(dxf_spv_kinds[kind].name), value);
        guess_rest(decoder);
        decoder->next_word = DXF_NONE;
        return true;
    }
    mark(decoder, kind, value);
    return take_layout(decoder, enumerant->layout);
}

static bool take_wrapped(struct decoder *decoder, uint32_t opcode)
{
    const struct spv_opcode_info *info = dxf_spv_opcode(opcode);
    if (opcode == OP_SpecConstantOp)
        return fail(decoder, "wraps itself");
    if (!info) {
        note_unknown(decoder, "opcode", opcode);
        guess_rest(decoder);
        return true;
    }
    mark(decoder, KIND_WrappedOpcode, opcode);
    return take_layout(decoder, info->layout);
}

static bool take_operand(struct decoder *decoder, enum spv_kind kind, uint32_t word)
{
    switch (kind) {
    case KIND_ScopeId:
    case KIND_MemoryScopeId:
    case KIND_SemanticsId:
    case KIND_RayFlagsId:
        mark(decoder, kind, word);
        return take_id(decoder, word);
    case KIND_Word:
        return true;
    case KIND_String:
        return take_string(decoder);
    case KIND_CaseLiteral:
        /* The selector's type may come from an unknown instruction, and then its width is too. */
        if (!spv_operand(decoder->module, decoder->instruction, 1)->type->length) {
            guess_rest(decoder);
            decoder->next_word = DXF_NONE;
        } else if (spv_word(spv_operand(decoder->module, decoder->instruction, 1)->type, 2) > 32) {
            decoder->next_word++;
        }
        return true;
    case KIND_ExtendedOpcode:
        take_extended_opcode(decoder);
        return true;
    case KIND_WrappedOpcode:
        return take_wrapped(decoder, word);
    default:
        break;
    }
    if (!dxf_spv_kinds[kind].is_mask)
        return take_enumerant(decoder, kind, word);
    for (; word; word &= word - 1) {
        if (!take_enumerant(decoder, kind, 1U << dxf_lowest_bit(word)))
            return false;
    }
    return true;
}

/* A `next_word` of DXF_NONE says that the rest was guessed. */
static bool take_layout(struct decoder *decoder, uint16_t layout)
{
    const struct spv_instruction *instruction = decoder->instruction;
    const uint8_t *repeat = NULL;
    for (const uint8_t *at = &dxf_spv_layouts[layout];; at++) {
        at = *at == KIND_End ? repeat : at;
        if (!at)
            return true;
        bool is_quantifier = *at == KIND_Optional || *at == KIND_Repeated;
        if (decoder->next_word >= instruction->length)
            return is_quantifier || decoder->next_word == DXF_NONE ||
                   fail(decoder, "lacks an operand");
        if (*at == KIND_Repeated)
            repeat = at;
        if (is_quantifier)
            continue;
        uint32_t word = spv_word(instruction, decoder->next_word++);
        if (!(*at == KIND_Id ? take_id(decoder, word) : take_operand(decoder, *at, word)))
            return false;
    }
}
/* NOLINTEND(misc-no-recursion) */

static bool decode(struct decoder *decoder, struct spv_instruction *instruction)
{
    const struct spv_opcode_info *info = dxf_spv_opcode(instruction->opcode);
    instruction->first_operand = decoder->operand_count;
    decoder->instruction = instruction;
    decoder->next_word = 1U + (info ? info->results : 0);
    if (!info) {
        guess_rest(decoder);
        return true;
    }
    if (info->results == 2) {
        const struct spv_instruction *type = spv_operand(decoder->module, instruction, 1);
        if (type->class == CLASS_TYPE)
            instruction->type = type;
        else if (type->length || !decoder->has_unknown_opcode)
            return fail(decoder, "has a result type that is no type");
    }
    return take_layout(decoder, info->layout) &&
           (decoder->next_word >= instruction->length || fail(decoder, "has too many operands"));
}

bool dxf_spv_decode_operands(struct spv_module *module, struct dxf_error *error)
{
    struct decoder decoder = {module, error, .has_unknown_opcode = module->unknown != NULL};
    module->operands =
        dxf_arena_uninitialized(module->arena, module->bytes.size / 4, sizeof *module->operands);
    if (!module->operands)
        return false;
    for (uint32_t i = 1; i < module->instruction_count; i++) {
        if (!decode(&decoder, &module->instructions[i]))
            return false;
    }
    module->instructions[module->instruction_count].first_operand = decoder.operand_count;
    return !module->arena->failed;
}
