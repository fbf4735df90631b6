/* An LLVM module as flat arrays that refer to each other by index. A reader only decodes into it;
 * all that DXIL means is written above it.
 *
 * After a successful read:
 *   - every index is in range, and every string offset starts a NUL-terminated string;
 *   - a type holds only types of a lower index, except through a pointer;
 *   - an instruction has the operands of its opcode, and a call has its callee as the last;
 *   - an operand of kind ARGUMENT or INSTRUCTION belongs to the same function, and the operands of
 *     constants and metadata are constants, globals or functions.
 * Constants, metadata, phis and selects may still form cycles, and types may not match. */
#ifndef DXF_IR_IR_H
#define DXF_IR_IR_H

#include "base/arena.h"

/* A run of `references`, or of the array named where it is used. */
struct dxf_ir_span {
    uint32_t first, count;
};

enum dxf_type_kind {
    DXF_TYPE_OTHER,
    DXF_TYPE_VOID,
    DXF_TYPE_HALF,
    DXF_TYPE_FLOAT,
    DXF_TYPE_DOUBLE,
    DXF_TYPE_INTEGER, /* size: bits */
    DXF_TYPE_POINTER, /* size: address space; one part, the pointee, unless the reader lost it */
    DXF_TYPE_ARRAY,   /* size: length; one part */
    DXF_TYPE_VECTOR,  /* size: length; one part */
    DXF_TYPE_STRUCT,  /* parts: the fields */
    DXF_TYPE_FUNCTION /* parts: the result, then the parameters */
};

struct dxf_ir_type {
    uint8_t kind;
    bool packed;
    uint32_t size;
    uint32_t name; /* of a struct; may be "" */
    struct dxf_ir_span parts;
};

/* Opcodes that no answer tells apart are OTHER. Operands are in LLVM's order, without labels. */
enum dxf_ir_opcode {
    DXF_IR_OTHER,
    DXF_IR_CALL,
    DXF_IR_PHI,
    DXF_IR_SELECT,
    DXF_IR_ALLOCA,
    DXF_IR_LOAD,
    DXF_IR_STORE, /* value, pointer */
    DXF_IR_GET_ELEMENT_PTR,
    DXF_IR_POINTER_CAST,   /* bitcast of any type, and addrspacecast */
    DXF_IR_INT_FLOAT_CAST, /* uitofp, sitofp, fptoui, fptosi */
    DXF_IR_FDIV,
    DXF_IR_AND,
    DXF_IR_OR,
    DXF_IR_COMPUTE, /* any other binary operator, comparison or cast */
    DXF_IR_ATOMIC,  /* atomicrmw and cmpxchg; the pointer comes first */
    DXF_IR_EXTRACT_ELEMENT,
    DXF_IR_INSERT_ELEMENT,
    DXF_IR_SHUFFLE,
    DXF_IR_EXTRACT_VALUE,
    DXF_IR_RETURN
};

enum dxf_value_kind {
    DXF_VALUE_ARGUMENT,    /* index: among the parameters */
    DXF_VALUE_INSTRUCTION, /* index: in `instructions` */
    /* From here on, constants. */
    DXF_VALUE_FUNCTION, /* index: in `functions` */
    DXF_VALUE_GLOBAL,   /* index: in `globals` */
    DXF_VALUE_UNDEF,
    DXF_VALUE_ZERO,          /* of any type but a scalar integer or float */
    DXF_VALUE_INTEGER,       /* bits: zero-extended from the type's width */
    DXF_VALUE_FLOAT,         /* bits: as the type stores it */
    DXF_VALUE_DATA,          /* parts: the low 32 bits of each integer in an array or vector */
    DXF_VALUE_AGGREGATE,     /* parts: values */
    DXF_VALUE_EXPRESSION,    /* parts: values; `opcode` is set */
    DXF_VALUE_OTHER_CONSTANT /* such as an array of floats */
};

struct dxf_ir_value {
    uint8_t kind, opcode;
    uint32_t type;
    union {
        uint64_t bits;
        uint32_t index;
        struct dxf_ir_span parts;
    };
};

struct dxf_ir_instruction {
    uint8_t opcode;
    uint32_t type; /* of the result; DXF_NONE when there is none */
    struct dxf_ir_span operands;
};

struct dxf_ir_block {
    struct dxf_ir_span instructions; /* in `instructions` */
    struct dxf_ir_span successors;   /* each counted from the function's first block */
};

#define DXF_IR_DEBUG_PREFIX "llvm.dbg."

/* In module order. Calls to llvm.dbg.* are left out of bodies. */
struct dxf_ir_function {
    uint32_t name;
    bool is_external;          /* by its linkage */
    struct dxf_ir_span blocks; /* in `blocks`; none for a declaration */
    struct dxf_ir_span instructions;
};

struct dxf_ir_global {
    uint32_t name;
    uint32_t value_type;
    uint32_t address_space;
    uint32_t initializer; /* a value, or DXF_NONE */
};

enum dxf_node_kind {
    DXF_NODE_OTHER,  /* debug information */
    DXF_NODE_STRING, /* parts: offset and length in `strings` */
    DXF_NODE_VALUE,  /* parts.first: a value */
    DXF_NODE_TUPLE   /* parts: nodes, with DXF_NONE for null */
};

struct dxf_ir_node {
    uint8_t kind;
    struct dxf_ir_span parts;
};

struct dxf_ir_named_node {
    uint32_t name;
    struct dxf_ir_span nodes;
};

struct dxf_ir_location {
    uint32_t file, function; /* strings; the function as named in the source */
    uint32_t line, column;
    uint32_t inlined_at; /* a location of a lower index, or DXF_NONE */
};

struct dxf_ir {
    DXF_VECTOR(char) strings; /* offset 0 is "" */
    dxf_indices references;
    DXF_VECTOR(struct dxf_ir_type) types;
    DXF_VECTOR(struct dxf_ir_value) values;
    DXF_VECTOR(struct dxf_ir_instruction) instructions;
    DXF_VECTOR(struct dxf_ir_block) blocks;
    DXF_VECTOR(struct dxf_ir_function) functions;
    DXF_VECTOR(struct dxf_ir_global) globals;
    DXF_VECTOR(struct dxf_ir_node) nodes;
    DXF_VECTOR(struct dxf_ir_named_node) named_nodes;
    uint32_t data_layout; /* a string, as stored */

    /* Empty unless the reader was asked for them. One location or DXF_NONE per instruction. */
    DXF_VECTOR(struct dxf_ir_location) locations;
    dxf_indices instruction_locations;
};

static inline const char *dxf_ir_string(const struct dxf_ir *ir, uint32_t offset)
{
    return ir->strings.at + offset;
}

/* Needs `instruction_locations`. */
static inline bool dxf_ir_has_line(const struct dxf_ir *ir, uint32_t instruction)
{
    uint32_t location = ir->instruction_locations.at[instruction];
    return location != DXF_NONE && ir->locations.at[location].line;
}

/* DXF_NONE past the end. */
static inline uint32_t dxf_ir_part(const struct dxf_ir *ir, struct dxf_ir_span span, uint32_t index)
{
    return index < span.count ? ir->references.at[span.first + index] : DXF_NONE;
}

#endif
