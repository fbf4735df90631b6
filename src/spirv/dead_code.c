/* What stays when dead code goes: the live instructions, and all that a valid module needs around
 * them. What only a removed annotation held on to goes in the next round. */
#include "spirv/analysis.h"
#include "spirv/liveness.h"

/* The word of a debug instruction that names the value it describes, or 0. */
static uint32_t described_word(const struct spv_instruction *instruction)
{
    enum {
        DEBUG_GLOBAL_VARIABLE = 18,
        DEBUG_DECLARE = 28,
        DEBUG_VALUE = 29
    };
    uint32_t opcode = instruction->traits & IS_DEBUG ? spv_word(instruction, 4) : 0;
    if (opcode == DEBUG_GLOBAL_VARIABLE)
        return 12;
    return opcode == DEBUG_DECLARE || opcode == DEBUG_VALUE ? 6 : 0;
}

/* The next stage may read an output, and NV's ray tracing finds a payload by its location. */
bool dxf_spv_must_stay(const struct spv_instruction *variable)
{
    switch (spv_word(variable, 3)) {
    case StorageClass_UniformConstant:
    case StorageClass_Input:
    case StorageClass_Uniform:
    case StorageClass_Workgroup:
    case StorageClass_Private:
    case StorageClass_PushConstant:
    case StorageClass_StorageBuffer:
        return variable->traits & IS_LISTED &&
               (variable->traits | dxf_spv_without_arrays(variable->type->inner)->traits) &
                   IS_SELF_ACTING;
    case StorageClass_Output:
        return variable->traits & IS_LISTED;
    default:
        return true;
    }
}

static bool is_root(const struct spv_instruction *instruction)
{
    if (instruction->traits & IN_FUNCTION || instruction->class == CLASS_ANNOTATION ||
        instruction->opcode == OP_EntryPoint || described_word(instruction))
        return false;
    if (spv_is_variable(instruction))
        return dxf_spv_must_stay(instruction);
    return instruction->unit == COMMON_UNIT || instruction->opcode == OP_String ||
           instruction->opcode == OP_DecorationGroup || instruction->traits & IS_SELF_ACTING;
}

/* An instruction that only describes another: it stays as long as all that it names does. */
static bool is_description(const struct spv_instruction *instruction)
{
    return instruction->class == CLASS_ANNOTATION || instruction->traits & IS_DEBUG ||
           instruction->opcode == OP_Line || instruction->opcode == OP_NoLine;
}

static void add_roots(const struct spv_analysis *analysis,
                      const struct spv_instruction *instruction, dxf_indices *roots)
{
    const struct spv_module *module = &analysis->module;
    if (is_root(instruction)) {
        DXF_APPEND(module->arena, *roots, spv_index(module, instruction));
        return;
    }
    if (!is_description(instruction) ||
        (instruction->traits & IN_FUNCTION && !analysis->reached[instruction->unit]))
        return;
    uint32_t word = instruction->class == CLASS_ANNOTATION ? 1 : described_word(instruction);
    const struct spv_instruction *subject = word ? spv_operand(module, instruction, word) : NULL;
    DXF_APPEND(module->arena, *roots, spv_index(module, instruction->type));
    for (uint32_t i = 0; i < spv_operand_count(instruction); i++) {
        const struct spv_instruction *operand = spv_nth_operand(module, instruction, i);
        if (operand != subject && !(operand->traits & IN_FUNCTION))
            DXF_APPEND(module->arena, *roots, spv_index(module, operand));
    }
}

static bool stays_with_others(const struct spv_module *module, const uint8_t *stays,
                              const struct spv_instruction *instruction)
{
    if (instruction->traits & IN_FUNCTION && !stays[module->units.at[instruction->unit]])
        return false;
    if (!is_description(instruction))
        return instruction->opcode == OP_FunctionEnd || instruction->opcode == OP_EntryPoint;
    for (uint32_t i = 0; i < spv_operand_count(instruction); i++) {
        if (!stays[spv_index(module, spv_nth_operand(module, instruction, i))])
            return false;
    }
    return true;
}

const uint8_t *dxf_spv_find_survivors(const struct spv_analysis *analysis)
{
    const struct spv_module *module = &analysis->module;
    struct spv_liveness_request request = {.reached = analysis->reached, .is_closed = true};
    for (uint32_t i = 0; i < module->entries.count; i++)
        DXF_APPEND(module->arena, request.roots, spv_index(module, module->entries.at[i].function));
    for (uint32_t i = 1; i < module->instruction_count; i++)
        add_roots(analysis, &module->instructions[i], &request.roots);
    struct spv_liveness liveness;
    if (!dxf_spv_find_live(&liveness, module, &request))
        return NULL;
    for (uint32_t i = 1; i < module->instruction_count; i++)
        liveness.states[i] |= stays_with_others(module, liveness.states, &module->instructions[i]);
    return liveness.states;
}
