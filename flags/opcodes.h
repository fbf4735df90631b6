/* The DXIL operations. */
#ifndef DXF_FLAGS_OPCODES_H
#define DXF_FLAGS_OPCODES_H

#include "flags/facts.h"

/* What an operation's operands tell. */
enum dxf_form {
    DXF_FORM_PLAIN,
    DXF_FORM_SYSTEM_VALUE,
    DXF_FORM_INPUT, /* these three in the order of enum dxf_signature_kind */
    DXF_FORM_OUTPUT,
    DXF_FORM_PRIMITIVE_OUTPUT,
    DXF_FORM_SAMPLE,
    DXF_FORM_CLAMPED_SAMPLE,
    DXF_FORM_GRADIENT_COMPARISON,
    DXF_FORM_CLAMPED_FEEDBACK,
    DXF_FORM_LOD_QUERY,
    DXF_FORM_TEXTURE_LOAD,
    DXF_FORM_BUFFER_LOAD,
    DXF_FORM_FMA,
    DXF_FORM_ATOMIC,
    DXF_FORM_TRACE,
    DXF_FORM_BARRIER,
    DXF_FORM_TYPED_BARRIER,
    DXF_FORM_HANDLE_BARRIER,
    DXF_FORM_RECORD_BARRIER,
    DXF_FORM_TABLE_HANDLE,
    DXF_FORM_LIBRARY_HANDLE,
    DXF_FORM_ANNOTATED_HANDLE,
    DXF_FORM_BOUND_HANDLE,
    DXF_FORM_HEAP_HANDLE
};

struct dxf_opcode {
    const char *name;
    uint16_t stages;
    uint8_t model, library_model;
    uint8_t fact, form;
};

/* NULL for an unknown number. */
const struct dxf_opcode *dxf_opcode_find(uint64_t number);

#endif
