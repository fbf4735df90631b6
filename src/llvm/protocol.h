/* What dxflags and dxflags-llvm say to each other: a request and its bitcode on standard input, a
 * response and its content on standard output. The program greets with an empty response,
 * which shows that libLLVM could be loaded, and ends after a failure. */
#ifndef DXF_LLVM_PROTOCOL_H
#define DXF_LLVM_PROTOCOL_H

#include <stdint.h>

#define LLVM_PROGRAM "dxflags-llvm"

enum llvm_request_kind {
    LLVM_REQUEST_IR,         /* answered as in loader/reply.h */
    LLVM_REQUEST_INSTRUCTION /* answered with text */
};

struct llvm_request {
    uint32_t kind, size;
    uint32_t function_index, instruction_index; /* as in struct dxf_cause */
};

struct llvm_response {
    uint32_t failed; /* then the content is the cause */
    uint32_t size;
};

/* The limits for a module of `size` bytes. libLLVM needs a small fraction of each. */
static inline unsigned llvm_time_limit_seconds(uint32_t size)
{
    return 10 + (size >> 20);
}

static inline uint64_t llvm_memory_limit(uint32_t size)
{
    return ((uint64_t)256 << 20) + (uint64_t)size * 256;
}

#endif
