/* Parsing DXIL with any libLLVM from 14 on. */
#ifndef DXF_LLVM_PARSE_H
#define DXF_LLVM_PARSE_H

#include <dxflags/common.h>

#include <llvm-c/Core.h>

/* Undoes, in a module's data layout, what parse_module() had to change. */
void restore_layout(char *layout);

struct parsed_module {
    LLVMContextRef context; /* one per module, or LLVM would rename struct types that recur */
    LLVMModuleRef module;
};

/* Changes `bitcode`. On failure `module` is NULL and `on_diagnostic` has been told why. */
struct parsed_module parse_module(uint8_t *bitcode, size_t size,
                                  LLVMDiagnosticHandler on_diagnostic);
void dispose_module(struct parsed_module *parsed);

#endif
