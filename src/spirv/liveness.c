#include "spirv/liveness.h"

enum state {
    RUNS = 1,      /* it has to run */
    GIVES = 2,     /* and its result is used */
    HAS_EFFECT = 4 /* and so has every call that leads to it */
};

struct link {
    uint32_t next, instruction;
    uint32_t other; /* for a call, the parameter or argument on its other side; otherwise 0 */
};

struct step {
    uint32_t instruction;
    enum state state;
};

struct search {
    const struct spv_module *module;
    const struct spv_liveness_request *request;
    struct spv_liveness *out;
    /* By instruction, a list. A function has its calls. A variable or a pointer parameter has the
     * stores and calls that may write through it. */
    uint32_t *lists;
    /* Another. A function has its parameters, and a parameter the calls that pass it. */
    uint32_t *arguments;
    DXF_VECTOR(struct link) links;
    DXF_VECTOR(struct step) steps;
    uint32_t *last_users; /* by unit */
};

static void link_to(struct search *search, uint32_t *list, uint32_t instruction, uint32_t other)
{
    if (DXF_PUSH(search->module->arena, search->links, (struct link){*list, instruction, other}))
        *list = search->links.count - 1;
}

static void set(struct search *search, uint32_t instruction, enum state state)
{
    uint8_t *current = &search->out->states[instruction];
    enum state gained = (state | RUNS) & ~(unsigned)*current;
    if (!gained || instruction == 0)
        return;
    *current |= (uint8_t)gained;
    DXF_APPEND(search->module->arena, search->steps, (struct step){instruction, gained});
}

static void use(struct search *search, const struct spv_instruction *user,
                const struct spv_instruction *used, enum state state)
{
    set(search, spv_index(search->module, used), state);
    if (used->unit == user->unit || (!spv_is_variable(used) && used->opcode != OP_Function) ||
        search->last_users[used->unit] == user->unit + 1)
        return;
    search->last_users[used->unit] = user->unit + 1;
    DXF_APPEND(search->module->arena, search->out->references,
               (struct dxf_call){user->unit, used->unit});
}

/* Only this invocation can read what it points at. */
static bool is_private(const struct spv_instruction *pointer)
{
    uint32_t class = spv_storage_class(pointer->type);
    return class == StorageClass_Function || class == StorageClass_Private;
}

/* The variable or parameter behind such a pointer, or NULL. */
static const struct spv_instruction *private_root(const struct spv_instruction *pointer)
{
    const struct spv_instruction *root = pointer->root;
    return is_private(pointer) && (spv_is_variable(root) || root->opcode == OP_FunctionParameter)
               ? root
               : NULL;
}

static const struct spv_instruction *stored_root(const struct spv_module *module,
                                                 const struct spv_instruction *instruction)
{
    bool stores = instruction->opcode == OP_Store || instruction->opcode == OP_CopyMemory;
    return stores ? private_root(spv_operand(module, instruction, 1)) : NULL;
}

/* GLSL's Modf and Frexp give one of their results through a pointer. */
static bool extended_has_effect(const struct spv_module *module,
                                const struct spv_instruction *instruction)
{
    const struct spv_instruction *last = spv_operand(module, instruction, instruction->length - 1U);
    uint32_t class = spv_storage_class(last->type);
    return !(spv_operand(module, instruction, 3)->traits & IS_ARITHMETIC_SET) ||
           (class != DXF_NONE && class != StorageClass_Input);
}

static bool has_effect(const struct spv_module *module, const struct spv_instruction *instruction)
{
    switch (instruction->opcode) {
    case OP_Function:
    case OP_FunctionEnd:
    case OP_FunctionCall:
    case OP_Line:
    case OP_NoLine:
    case OP_Nop:
        return false;
    case OP_Kill:
    case OP_TerminateInvocation:
    case OP_DemoteToHelperInvocation:
    case OP_AbortKHR:
        return true;
    case OP_Load:
        return spv_word(instruction, 4) & MemoryAccess_Volatile;
    case OP_ExtInst:
    case OP_ExtInstWithForwardRefsKHR:
        return !(instruction->traits & IS_DEBUG) && extended_has_effect(module, instruction);
    default:
        return instruction->class == CLASS_EFFECT || instruction->class == CLASS_ATOMIC;
    }
}

static void index_parameters(struct search *search, const struct spv_instruction *function)
{
    const struct spv_instruction *at = function;
    while (at->opcode != OP_Label && at->opcode != OP_FunctionEnd)
        at++;
    uint32_t *list = &search->arguments[spv_index(search->module, function)];
    for (; at != function; at--) {
        if (at->opcode == OP_FunctionParameter)
            link_to(search, list, spv_index(search->module, at), 0);
    }
}

static void index_call(struct search *search, const struct spv_instruction *call)
{
    const struct spv_module *module = search->module;
    const struct spv_instruction *callee = spv_operand(module, call, 3);
    uint32_t index = spv_index(module, call);
    if (callee->opcode != OP_Function) {
        set(search, index, HAS_EFFECT);
        return;
    }
    link_to(search, &search->lists[spv_index(module, callee)], index, 0);
    uint32_t link = search->arguments[spv_index(module, callee)];
    for (uint32_t at = 4; at < call->length && link; at++, link = search->links.at[link].next) {
        uint32_t parameter = search->links.at[link].instruction;
        const struct spv_instruction *argument = spv_operand(module, call, at);
        const struct spv_instruction *root = private_root(argument);
        link_to(search, &search->arguments[parameter], index, spv_index(module, argument));
        if (root) {
            link_to(search, &search->lists[spv_index(module, root)], index, parameter);
        } else if (is_private(argument)) {
            set(search, index, HAS_EFFECT);
            set(search, parameter, GIVES);
        }
    }
}

static void index_functions(struct search *search)
{
    const struct spv_module *module = search->module;
    for (uint32_t unit = 0; unit < module->units.count; unit++) {
        if (spv_unit(module, unit)->opcode == OP_Function)
            index_parameters(search, spv_unit(module, unit));
    }
    for (uint32_t i = 1; i < module->instruction_count; i++) {
        const struct spv_instruction *instruction = &module->instructions[i];
        if (!(instruction->traits & IN_FUNCTION) || !search->request->reached[instruction->unit])
            continue;
        const struct spv_instruction *root = stored_root(module, instruction);
        if (root)
            link_to(search, &search->lists[spv_index(module, root)], i, 0);
        else if (instruction->opcode == OP_FunctionCall)
            index_call(search, instruction);
        else if (has_effect(module, instruction))
            set(search, i, HAS_EFFECT);
    }
}

#define EACH_LINK(search, list, item)                                                              \
    for (const struct link *(item) = &(search)->links.at[list]; (item) != (search)->links.at;      \
         (item) = &(search)->links.at[(item)->next])

static void follow_function(struct search *search, uint32_t index, enum state gained)
{
    const struct spv_module *module = search->module;
    if (gained & HAS_EFFECT) {
        EACH_LINK (search, search->lists[index], call)
            set(search, call->instruction, HAS_EFFECT);
    }
    if (!(gained & (RUNS | GIVES)))
        return;
    bool is_closed = search->request->is_closed;
    for (uint32_t i = index + 1; module->instructions[i - 1].opcode != OP_FunctionEnd; i++) {
        const struct spv_instruction *instruction = &module->instructions[i];
        uint16_t opcode = instruction->opcode;
        if (opcode == OP_ReturnValue ? gained & GIVES || is_closed
                                     : instruction->class == CLASS_CONTROL ||
                                           (is_closed && opcode == OP_FunctionParameter))
            set(search, i, RUNS);
    }
}

static void follow_call(struct search *search, const struct spv_instruction *call,
                        enum state gained)
{
    const struct spv_module *module = search->module;
    const struct spv_instruction *callee = spv_operand(module, call, 3);
    use(search, call, callee, gained & GIVES);
    uint32_t link =
        callee->opcode == OP_Function ? search->arguments[spv_index(module, callee)] : 0;
    for (uint32_t at = 4; gained & RUNS && at < call->length; at++) {
        const struct link parameter = search->links.at[link];
        if (!link || search->out->states[parameter.instruction] || search->request->is_closed)
            use(search, call, spv_operand(module, call, at), GIVES);
        link = parameter.next;
    }
}

/* Something reads a variable or a parameter, so whatever gives it a value is live. */
static void follow_storage(struct search *search, uint32_t index)
{
    const struct spv_instruction *instructions = search->module->instructions;
    bool is_global = !(instructions[index].traits & IN_FUNCTION);
    EACH_LINK (search, search->lists[index], writer) {
        set(search, writer->instruction, is_global ? HAS_EFFECT : RUNS);
        set(search, writer->other, GIVES);
    }
    EACH_LINK (search, search->arguments[index], call) {
        if (search->out->states[call->instruction])
            use(search, &instructions[call->instruction], &instructions[call->other], GIVES);
    }
}

static void follow(struct search *search, struct step step)
{
    const struct spv_module *module = search->module;
    const struct spv_instruction *instruction = &module->instructions[step.instruction];
    if (instruction->opcode == OP_Function)
        follow_function(search, step.instruction, step.state);
    else if (instruction->traits & IN_FUNCTION)
        set(search, module->units.at[instruction->unit], step.state & HAS_EFFECT);
    if (instruction->opcode == OP_FunctionCall)
        follow_call(search, instruction, step.state);
    if (!(step.state & RUNS))
        return;
    set(search, spv_index(module, instruction->type), RUNS);
    if (spv_is_variable(instruction) || instruction->opcode == OP_FunctionParameter)
        follow_storage(search, step.instruction);
    if (instruction->opcode == OP_FunctionCall)
        return;
    for (uint32_t i = 0; i < spv_operand_count(instruction); i++)
        use(search, instruction, spv_nth_operand(module, instruction, i), GIVES);
}

bool dxf_spv_find_live(struct spv_liveness *liveness, const struct spv_module *module,
                       const struct spv_liveness_request *request)
{
    struct dxf_arena *arena = module->arena;
    *liveness = (struct spv_liveness){DXF_NEW(arena, uint8_t, module->instruction_count)};
    struct search search = {
        module,
        request,
        liveness,
        .lists = DXF_NEW(arena, uint32_t, module->instruction_count),
        .arguments = DXF_NEW(arena, uint32_t, module->instruction_count),
        .last_users = DXF_NEW(arena, uint32_t, module->units.count),
    };
    /* Link 0 ends every list. */
    if (!DXF_PUSH(arena, search.links, (struct link){0}) || arena->failed)
        return false;
    index_functions(&search);
    for (uint32_t i = 0; i < request->roots.count; i++)
        set(&search, request->roots.at[i], GIVES);
    while (search.steps.count)
        follow(&search, search.steps.at[--search.steps.count]);
    return !arena->failed;
}
