/* libLLVM parsing the bitcode and nothing else: making a context and freeing a module are not
 * counted. */
#include "subject.h"

#include "llvm/parse.h"

#include <stdlib.h>
#include <string.h>

static void ignore(LLVMDiagnosticInfoRef diagnostic, void *user)
{
    (void)diagnostic;
    (void)user;
}

void subject_start(const char *argument)
{
    (void)argument;
}

size_t subject_pass(const struct dxf_bytes *containers, size_t count)
{
    size_t faults = 0;
    LLVMContextRef context = create_context(ignore);
    for (size_t i = 0; i < count; i++) {
        struct dxf_bytes stored = find_bitcode(containers[i]);
        uint8_t *adapted = malloc(stored.size);
        if (!adapted)
            give_up("out of memory");
        adapt_layout(memcpy(adapted, stored.data, stored.size), stored.size);
        clock_start();
        LLVMModuleRef module = parse_module(context, (struct dxf_bytes){adapted, stored.size});
        clock_stop();
        faults += !module;
        LLVMDisposeModule(module);
        free(adapted);
    }
    LLVMContextDispose(context);
    return faults;
}
