/* dxflags-llvm: the reference reader. libLLVM may abort, crash, hang or exhaust memory on a damaged
 * module, so it runs in this process, which dxflags can afford to lose. */
#include "base/bytes.h"
#include "loader/reply.h"
#include "llvm/parse.h"
#include "llvm/protocol.h"
#include "llvm/translate.h"

#include <llvm-c/ErrorHandling.h>
#include <llvm/Config/llvm-config.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

static void respond(bool failed, const void *content, size_t size)
{
    struct llvm_response response = {failed, (uint32_t)size};
    fwrite(&response, sizeof response, 1, stdout);
    fwrite(content, 1, size, stdout);
    if (fflush(stdout) != 0 || failed)
        _Exit(EXIT_FAILURE);
}

static _Noreturn void fail(const char *cause)
{
    char message[400];
    snprintf(message, sizeof message, "libLLVM %d cannot read the bitcode: %.*s",
             LLVM_VERSION_MAJOR, (int)strcspn(cause, "\n"), cause);
    respond(true, message, strlen(message));
    abort();
}

static void on_diagnostic(LLVMDiagnosticInfoRef diagnostic, void *user)
{
    (void)user;
    if (LLVMGetDiagInfoSeverity(diagnostic) == LLVMDSError)
        fail(LLVMGetDiagInfoDescription(diagnostic));
}

static void *allocate(void *user, size_t size)
{
    (void)user;
    void *memory = malloc(size);
    if (!memory)
        fail("out of memory");
    return memory;
}

static void release(void *user, void *memory)
{
    (void)user;
    free(memory);
}

static void set_limits(uint32_t size, struct rlimit inherited)
{
    /* dxflags gives up first. This is for when it was killed meanwhile. */
    alarm(2 * llvm_time_limit_seconds(size));
    inherited.rlim_cur = DXF_MIN(inherited.rlim_cur, llvm_memory_limit(size));
    if (!WITH_SANITIZER) /* whose shadow memory counts as data */
        setrlimit(RLIMIT_DATA, &inherited);
}

static void respond_with_ir(struct dxf_arena *arena, LLVMModuleRef module)
{
    struct dxf_ir ir = translate_module(arena, module);
    struct dxf_bytes reply = dxf_reply_write(arena, &ir);
    if (arena->failed)
        fail("the module is too large");
    respond(false, reply.data, reply.size);
}

static LLVMValueRef find_body(LLVMModuleRef module, uint32_t index)
{
    for (LLVMValueRef at = LLVMGetFirstFunction(module); at; at = LLVMGetNextFunction(at)) {
        if (!LLVMIsDeclaration(at) && index-- == 0)
            return at;
    }
    fail("there is no such function");
}

static LLVMValueRef find_instruction(LLVMValueRef function, uint32_t index)
{
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
         block = LLVMGetNextBasicBlock(block)) {
        for (LLVMValueRef at = LLVMGetFirstInstruction(block); at;
             at = LLVMGetNextInstruction(at)) {
            if (!is_debug_call(at) && index-- == 0)
                return at;
        }
    }
    fail("there is no such instruction");
}

static void respond_with_text(LLVMModuleRef module, struct llvm_request request)
{
    char *text = LLVMPrintValueToString(
        find_instruction(find_body(module, request.function_index), request.instruction_index));
    const char *start = text + strspn(text, " ");
    respond(false, start, strlen(start));
    LLVMDisposeMessage(text);
}

static void serve(struct dxf_arena *arena, struct llvm_request request, uint8_t *bitcode)
{
    adapt_layout(bitcode, request.size);
    LLVMContextRef context = create_context(on_diagnostic);
    LLVMModuleRef module = parse_module(context, (struct dxf_bytes){bitcode, request.size});
    if (!module)
        fail("it gives no cause");
    if (request.kind == LLVM_REQUEST_IR)
        respond_with_ir(arena, module);
    else
        respond_with_text(module, request);
    LLVMContextDispose(context);
}

int main(int argc, char **argv)
{
    if (argc > 1 || isatty(STDIN_FILENO)) {
        fprintf(stderr, "%s is the reader behind `dxflags --reader llvm`, with libLLVM %s\n",
                argv[0], LLVM_VERSION_STRING);
        return 2;
    }
    struct rlimit inherited;
    getrlimit(RLIMIT_DATA, &inherited);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    LLVMInstallFatalErrorHandler(fail);
    struct dxf_arena arena;
    dxf_arena_init(&arena, &(struct dxf_allocator){allocate, release, NULL});

    respond(false, "", 0);
    struct llvm_request request;
    while (fread(&request, sizeof request, 1, stdin) == 1) {
        set_limits(request.size, inherited);
        uint8_t *bitcode = dxf_arena_uninitialized(&arena, request.size, 1);
        if (fread(bitcode, 1, request.size, stdin) != request.size)
            break;
        serve(&arena, request, bitcode);
        dxf_arena_reset(&arena);
        alarm(0);
    }
    dxf_arena_release(&arena);
    return 0;
}
