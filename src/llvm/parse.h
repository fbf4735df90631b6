/* Parsing DXIL with any libLLVM from 14 on. */
#ifndef DXF_LLVM_PARSE_H
#define DXF_LLVM_PARSE_H

#include <dxflags/common.h>

#include <llvm-c/Core.h>

/* Changes the data layout in `bitcode` to one that every LLVM takes. */
void adapt_layout(uint8_t *bitcode, size_t size);
/* Undoes that in the module's layout string. */
void restore_layout(char *layout);

/* It owns its modules. Give each its own, or LLVM renames the struct types that recur. */
LLVMContextRef create_context(LLVMDiagnosticHandler on_diagnostic);
/* NULL on failure, of which `on_diagnostic` has been told. */
LLVMModuleRef parse_module(LLVMContextRef context, struct dxf_bytes bitcode);

#endif
