/* Parsing DXIL with any libLLVM from 14 on. */
#ifndef DXF_LLVM_PARSE_H
#define DXF_LLVM_PARSE_H

#include <dxflags/common.h>

#include <llvm-c/Core.h>

/* DXIL aligns i8 to 32 bits, which LLVM refuses from 15 on. It reads the second in its place. */
#define LAYOUT_AS_STORED "i8:32"
#define LAYOUT_AS_PARSED "i8:08"

struct parsed_module {
    LLVMContextRef context; /* one per module, or LLVM would rename struct types that recur */
    LLVMModuleRef module;
};

/* Changes `bitcode`. On failure `module` is NULL and `on_diagnostic` has been told why. */
struct parsed_module parse_module(uint8_t *bitcode, size_t size,
                                  LLVMDiagnosticHandler on_diagnostic);
void dispose_module(struct parsed_module *parsed);

#endif
