#include "llvm/translate.h"

#include "base/text.h"
#include "llvm/parse.h"

#include <llvm-c/DebugInfo.h>
#include <llvm/Config/llvm-config.h>

#if LLVM_VERSION_MAJOR < 15
#define LLVMGetAggregateElement LLVMGetElementAsConstant
#endif

uint32_t add_string(struct translation *translation, const char *text, size_t length)
{
    uint32_t offset = translation->ir.strings.count;
    for (size_t i = 0; i < length; i++)
        DXF_APPEND(translation->arena, translation->ir.strings, text[i]);
    DXF_APPEND(translation->arena, translation->ir.strings, '\0');
    return offset;
}

static uint32_t add_name(struct translation *translation, LLVMValueRef value)
{
    size_t length;
    const char *name = LLVMGetValueName2(value, &length);
    return add_string(translation, name, length);
}

static uint32_t value_index(struct translation *translation, LLVMValueRef value)
{
    uint32_t next = translation->values.count;
    uint32_t index = assign_index(translation, &translation->value_indices, value, next);
    if (index == next) {
        DXF_APPEND(translation->arena, translation->values, value);
        DXF_APPEND(translation->arena, translation->ir.values,
                   (struct dxf_ir_value){.kind = DXF_VALUE_OTHER_CONSTANT});
    }
    return index;
}

static void define_value(struct translation *translation, LLVMValueRef value,
                         enum dxf_value_kind kind, uint32_t index)
{
    uint32_t defined = value_index(translation, value);
    translation->ir.values.at[defined] =
        (struct dxf_ir_value){.kind = (uint8_t)kind, .index = index};
}

static uint8_t opcode_of(LLVMOpcode opcode)
{
    static const uint8_t opcodes[] = {
        [LLVMCall] = DXF_IR_CALL,
        [LLVMPHI] = DXF_IR_PHI,
        [LLVMSelect] = DXF_IR_SELECT,
        [LLVMAlloca] = DXF_IR_ALLOCA,
        [LLVMLoad] = DXF_IR_LOAD,
        [LLVMStore] = DXF_IR_STORE,
        [LLVMGetElementPtr] = DXF_IR_GET_ELEMENT_PTR,
        [LLVMBitCast] = DXF_IR_POINTER_CAST,
        [LLVMAddrSpaceCast] = DXF_IR_POINTER_CAST,
        [LLVMFPToUI] = DXF_IR_INT_FLOAT_CAST,
        [LLVMFPToSI] = DXF_IR_INT_FLOAT_CAST,
        [LLVMUIToFP] = DXF_IR_INT_FLOAT_CAST,
        [LLVMSIToFP] = DXF_IR_INT_FLOAT_CAST,
        [LLVMFDiv] = DXF_IR_FDIV,
        [LLVMAnd] = DXF_IR_AND,
        [LLVMOr] = DXF_IR_OR,
        [LLVMAtomicCmpXchg] = DXF_IR_ATOMIC,
        [LLVMAtomicRMW] = DXF_IR_ATOMIC,
        [LLVMExtractElement] = DXF_IR_EXTRACT_ELEMENT,
        [LLVMInsertElement] = DXF_IR_INSERT_ELEMENT,
        [LLVMShuffleVector] = DXF_IR_SHUFFLE,
        [LLVMExtractValue] = DXF_IR_EXTRACT_VALUE,
        [LLVMRet] = DXF_IR_RETURN,
    };
    if (opcode < DXF_COUNT(opcodes) && opcodes[opcode] != DXF_IR_OTHER)
        return opcodes[opcode];
    /* The C API's numbers are stable: the binary operators, the casts and the comparisons. */
    bool computes =
        (opcode >= LLVMAdd && opcode <= LLVMXor) || (opcode >= LLVMTrunc && opcode <= LLVMFCmp);
    return computes ? DXF_IR_COMPUTE : DXF_IR_OTHER;
}

/* LLVM no longer keeps it as an operand. */
static LLVMValueRef shuffle_mask(struct translation *translation, LLVMValueRef shuffle)
{
    LLVMTypeRef type = LLVMInt32TypeInContext(LLVMGetTypeContext(LLVMTypeOf(shuffle)));
    unsigned count = LLVMGetNumMaskElements(shuffle);
    LLVMValueRef *lanes = DXF_NEW(translation->arena, LLVMValueRef, count);
    for (unsigned i = 0; i < count; i++) {
        int lane = LLVMGetMaskValue(shuffle, i);
        lanes[i] = lane < 0 ? LLVMGetUndef(type) : LLVMConstInt(type, (unsigned)lane, false);
    }
    return LLVMConstVector(lanes, count);
}

static struct dxf_ir_span operands_of(struct translation *translation, LLVMValueRef user)
{
    struct dxf_ir_span span = {0, 0};
    for (int i = 0, count = LLVMGetNumOperands(user); i < count; i++) {
        LLVMValueRef operand = LLVMGetOperand(user, (unsigned)i);
        LLVMTypeKind kind = LLVMGetTypeKind(LLVMTypeOf(operand));
        if (kind != LLVMLabelTypeKind && kind != LLVMMetadataTypeKind)
            add_part(translation, &span, value_index(translation, operand));
    }
    if (LLVMIsAShuffleVectorInst(user))
        add_part(translation, &span, value_index(translation, shuffle_mask(translation, user)));
#if LLVM_VERSION_MAJOR >= 22
    for (unsigned i = 1; LLVMIsASwitchInst(user) && i < LLVMGetNumSuccessors(user); i++)
        add_part(translation, &span, value_index(translation, LLVMGetSwitchCaseValue(user, i)));
#endif
    return span;
}

bool is_debug_call(LLVMValueRef instruction)
{
    size_t length;
    return LLVMIsACallInst(instruction) &&
           dxf_text_starts_with(LLVMGetValueName2(LLVMGetCalledValue(instruction), &length),
                                DXF_IR_DEBUG_PREFIX);
}

static void translate_instruction(struct translation *translation, LLVMValueRef instruction)
{
    struct dxf_ir_instruction added = {.opcode = opcode_of(LLVMGetInstructionOpcode(instruction)),
                                       .type = DXF_NONE,
                                       .operands = operands_of(translation, instruction)};
    if (LLVMGetTypeKind(LLVMTypeOf(instruction)) != LLVMVoidTypeKind) {
        added.type = type_index(translation, LLVMTypeOf(instruction));
        define_value(translation, instruction, DXF_VALUE_INSTRUCTION,
                     translation->ir.instructions.count);
    }
    DXF_APPEND(translation->arena, translation->ir.instructions, added);
}

static void translate_block(struct translation *translation, LLVMBasicBlockRef block)
{
    struct dxf_ir_block added = {.instructions.first = translation->ir.instructions.count};
    for (LLVMValueRef at = LLVMGetFirstInstruction(block); at; at = LLVMGetNextInstruction(at)) {
        if (!is_debug_call(at))
            translate_instruction(translation, at);
    }
    added.instructions.count = translation->ir.instructions.count - added.instructions.first;
    LLVMValueRef last = LLVMGetBasicBlockTerminator(block);
    for (unsigned i = 0; last && i < LLVMGetNumSuccessors(last); i++)
        add_part(translation, &added.successors,
                 find_index(&translation->block_indices, LLVMGetSuccessor(last, i)));
    DXF_APPEND(translation->arena, translation->ir.blocks, added);
}

static void translate_function(struct translation *translation, LLVMValueRef function)
{
    struct dxf_ir *ir = &translation->ir;
    struct dxf_ir_function added = {.name = add_name(translation, function),
                                    .is_external = LLVMGetLinkage(function) == LLVMExternalLinkage,
                                    .blocks.first = ir->blocks.count,
                                    .instructions.first = ir->instructions.count};
    define_value(translation, function, DXF_VALUE_FUNCTION, ir->functions.count);
    for (unsigned i = 0; i < LLVMCountParams(function); i++)
        define_value(translation, LLVMGetParam(function, i), DXF_VALUE_ARGUMENT, i);
    LLVMBasicBlockRef first = LLVMGetFirstBasicBlock(function);
    for (LLVMBasicBlockRef block = first; block; block = LLVMGetNextBasicBlock(block))
        assign_index(translation, &translation->block_indices, block, added.blocks.count++);
    for (LLVMBasicBlockRef block = first; block; block = LLVMGetNextBasicBlock(block))
        translate_block(translation, block);
    added.instructions.count = ir->instructions.count - added.instructions.first;
    DXF_APPEND(translation->arena, ir->functions, added);
}

static void translate_global(struct translation *translation, LLVMValueRef global)
{
    LLVMValueRef initializer = LLVMGetInitializer(global);
    struct dxf_ir_global added = {
        .name = add_name(translation, global),
        .value_type = type_index(translation, LLVMGlobalGetValueType(global)),
        .address_space = LLVMGetPointerAddressSpace(LLVMTypeOf(global)),
        .initializer = initializer ? value_index(translation, initializer) : DXF_NONE};
    define_value(translation, global, DXF_VALUE_GLOBAL, translation->ir.globals.count);
    DXF_APPEND(translation->arena, translation->ir.globals, added);
}

/* Of a scalar. A float goes through a cast, since a double would change a NaN. */
static uint64_t bits_of(LLVMValueRef constant, const struct dxf_ir_type *type)
{
    if (type->kind != DXF_TYPE_INTEGER) {
        LLVMContextRef context = LLVMGetTypeContext(LLVMTypeOf(constant));
        constant = LLVMConstBitCast(
            constant, LLVMIntTypeInContext(context, 16U << (type->kind - DXF_TYPE_HALF)));
    }
    return LLVMConstIntGetZExtValue(constant);
}

/* Gives any value its type, and a constant its content. */
static struct dxf_ir_value finish_value(struct translation *translation, uint32_t index)
{
    LLVMValueRef source = translation->values.at[index];
    struct dxf_ir_value value = translation->ir.values.at[index];
    value.type = type_index(translation, LLVMTypeOf(source));
    const struct dxf_ir_type *type = &translation->ir.types.at[value.type];
    if (LLVMIsAUndefValue(source)) {
        value.kind = DXF_VALUE_UNDEF;
    } else if ((LLVMIsAConstantInt(source) && type->size <= 64) ||
               (LLVMIsAConstantFP(source) && type->kind != DXF_TYPE_OTHER)) {
        value.kind = type->kind == DXF_TYPE_INTEGER ? DXF_VALUE_INTEGER : DXF_VALUE_FLOAT;
        value.bits = bits_of(source, type);
    } else if (LLVMIsNull(source)) {
        value.kind = DXF_VALUE_ZERO;
    } else if (LLVMIsAConstantDataSequential(source) &&
               LLVMIsAConstantInt(LLVMGetAggregateElement(source, 0))) {
        value.kind = DXF_VALUE_DATA;
        for (unsigned i = 0; i < type->size; i++)
            add_part(translation, &value.parts,
                     (uint32_t)LLVMConstIntGetZExtValue(LLVMGetAggregateElement(source, i)));
    } else if (LLVMIsAConstantArray(source) || LLVMIsAConstantStruct(source) ||
               LLVMIsAConstantVector(source)) {
        value.kind = DXF_VALUE_AGGREGATE;
        value.parts = operands_of(translation, source);
    } else if (LLVMIsAConstantExpr(source)) {
        value.kind = DXF_VALUE_EXPRESSION;
        value.opcode = opcode_of(LLVMGetConstOpcode(source));
        value.parts = operands_of(translation, source);
    }
    return value;
}

static struct dxf_ir_span node_indices(struct translation *translation, LLVMValueRef *nodes,
                                       unsigned count)
{
    struct dxf_ir_span span = {0, 0};
    for (unsigned i = 0; i < count; i++) {
        uint32_t next = translation->nodes.count;
        uint32_t index = nodes[i]
                             ? assign_index(translation, &translation->node_indices, nodes[i], next)
                             : DXF_NONE;
        if (index == next)
            DXF_APPEND(translation->arena, translation->nodes, nodes[i]);
        add_part(translation, &span, index);
    }
    return span;
}

/* The C API hands over a constant operand bare, and a tuple of one constant as that constant
 * wrapped in metadata. */
static struct dxf_ir_node translate_node(struct translation *translation, LLVMValueRef node)
{
    if (LLVMIsConstant(node))
        return (struct dxf_ir_node){DXF_NODE_VALUE, {value_index(translation, node), 0}};
    unsigned count;
    const char *text = LLVMGetMDString(node, &count);
    if (text)
        return (struct dxf_ir_node){DXF_NODE_STRING, {add_string(translation, text, count), count}};
    LLVMMetadataKind kind = LLVMGetMetadataKind(LLVMValueAsMetadata(node));
    if (kind != LLVMMDTupleMetadataKind && kind != LLVMConstantAsMetadataMetadataKind)
        return (struct dxf_ir_node){.kind = DXF_NODE_OTHER};
    count = LLVMGetMDNodeNumOperands(node);
    LLVMValueRef *operands = DXF_NEW(translation->arena, LLVMValueRef, count);
    LLVMGetMDNodeOperands(node, operands);
    return (struct dxf_ir_node){DXF_NODE_TUPLE, node_indices(translation, operands, count)};
}

static void translate_metadata(struct translation *translation, LLVMModuleRef module)
{
    for (LLVMNamedMDNodeRef at = LLVMGetFirstNamedMetadata(module); at;
         at = LLVMGetNextNamedMetadata(at)) {
        size_t length;
        const char *name = LLVMGetNamedMetadataName(at, &length);
        unsigned count = LLVMGetNamedMetadataNumOperands(module, name);
        LLVMValueRef *operands = DXF_NEW(translation->arena, LLVMValueRef, count);
        LLVMGetNamedMetadataOperands(module, name, operands);
        struct dxf_ir_named_node named = {add_string(translation, name, length),
                                          node_indices(translation, operands, count)};
        DXF_APPEND(translation->arena, translation->ir.named_nodes, named);
    }
    for (uint32_t i = 0; i < translation->nodes.count; i++) {
        struct dxf_ir_node node = translate_node(translation, translation->nodes.at[i]);
        DXF_APPEND(translation->arena, translation->ir.nodes, node);
    }
}

static void translate_layout(struct translation *translation, const char *layout)
{
    translation->ir.data_layout = add_string(translation, layout, strlen(layout));
    restore_layout(translation->ir.strings.at + translation->ir.data_layout);
}

struct dxf_ir translate_module(struct dxf_arena *arena, LLVMModuleRef module)
{
    struct translation translation = {.arena = arena};
    add_string(&translation, "", 0);
    translate_layout(&translation, LLVMGetDataLayoutStr(module));
    for (LLVMValueRef at = LLVMGetFirstGlobal(module); at; at = LLVMGetNextGlobal(at))
        translate_global(&translation, at);
    for (LLVMValueRef at = LLVMGetFirstFunction(module); at; at = LLVMGetNextFunction(at))
        translate_function(&translation, at);
    translate_metadata(&translation, module);
    for (uint32_t i = 0; i < translation.values.count; i++) {
        struct dxf_ir_value value = finish_value(&translation, i);
        translation.ir.values.at[i] = value;
    }
    translate_pointees(&translation);
    return translation.ir;
}
