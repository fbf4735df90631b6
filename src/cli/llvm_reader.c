#include "cli/llvm_reader.h"

#include "host/error.h"
#include "host/file.h"
#include "host/process.h"
#include "host/system.h"
#include "llvm/location.h"
#include "llvm/protocol.h"

#include <stdlib.h>

struct llvm_reader {
    struct host_process process;
    bool running;
    char *content; /* of the last response, with a NUL after it */
    size_t size;
};

struct llvm_reader *llvm_reader_create(void)
{
    return calloc(1, sizeof(struct llvm_reader));
}

static void stop(struct llvm_reader *reader)
{
    if (reader->running)
        host_process_stop(&reader->process);
    reader->running = false;
}

void llvm_reader_destroy(struct llvm_reader *reader)
{
    if (!reader)
        return;
    stop(reader);
    free(reader->content);
    free(reader);
}

/* Never from PATH or the working folder, where someone else's program could be. */
static bool find_program(struct text *path)
{
    static const char *const folders[] = {LLVM_PROGRAM_FOLDERS};
    if (!host_executable_path(path))
        return false;
    size_t own_folder = (size_t)(host_base_name(path->data) - path->data);
    for (size_t i = 0; i < DXF_COUNT(folders); i++) {
        struct host_status status;
        struct dxf_error absent;
        text_truncate(path, own_folder);
        text_printf(path, "%s/" LLVM_PROGRAM HOST_EXECUTABLE_SUFFIX, folders[i]);
        if (!path->failed && host_status(path->data, &status, &absent))
            return true;
    }
    return false;
}

/* Without it, a program that cannot run would make every shader look damaged. */
static bool is_greeted(const struct llvm_reader *reader, struct dxf_error *error)
{
    struct llvm_response greeting;
    return host_process_read(&reader->process, &greeting, sizeof greeting,
                             llvm_time_limit_seconds(0)) == HOST_REPLY_COMPLETE ||
           host_fail(error, DXF_E_REFUSED,
                     LLVM_PROGRAM " did not start: libLLVM is missing or does not fit in memory");
}

static bool start(struct llvm_reader *reader, struct dxf_error *error)
{
    struct text path = {0};
    struct dxf_error cause;
    if (!find_program(&path))
        host_fail(error, DXF_E_REFUSED,
                  "the llvm reader needs " LLVM_PROGRAM
                  ", which is not installed with this dxflags; build with -Dllvm=enabled");
    else if (host_process_start(path.data, &reader->process, &cause))
        reader->running = true;
    else
        host_fail(error, DXF_E_REFUSED, "cannot start %s: %s", path.data, cause.message);
    text_free(&path);
    return reader->running && is_greeted(reader, error);
}

static bool receive(struct llvm_reader *reader, void *buffer, size_t size, unsigned seconds,
                    struct dxf_error *error)
{
    enum host_reply reply = host_process_read(&reader->process, buffer, size, seconds);
    if (reply == HOST_REPLY_TIMED_OUT)
        return host_fail(error, DXF_E_DAMAGED, "libLLVM did not read the bitcode within %u seconds",
                         seconds);
    return reply == HOST_REPLY_COMPLETE ||
           host_fail(error, DXF_E_DAMAGED,
                     LLVM_PROGRAM " ended with no answer: libLLVM crashed on the bitcode or ran "
                                  "out of memory");
}

static bool exchange(struct llvm_reader *reader, struct llvm_request request, const void *bitcode,
                     struct dxf_error *error)
{
    /* A write that fails shows as a response that is missing. */
    if (host_process_write(&reader->process, &request, sizeof request))
        host_process_write(&reader->process, bitcode, request.size);
    unsigned seconds = llvm_time_limit_seconds(request.size);
    struct llvm_response response;
    if (!receive(reader, &response, sizeof response, seconds, error))
        return false;
    if (response.size > llvm_memory_limit(request.size))
        return host_fail(error, DXF_E_DAMAGED, LLVM_PROGRAM " gave an invalid answer");
    free(reader->content);
    reader->size = response.size;
    reader->content = calloc(reader->size + 1, 1);
    if (!reader->content)
        return host_fail_memory(error);
    return receive(reader, reader->content, reader->size, seconds, error) &&
           (!response.failed || host_fail(error, DXF_E_DAMAGED, "%s", reader->content));
}

/* A module that libLLVM took may still have harmed the process, so only the failure of a new one
 * counts. That also keeps the result of a file apart from the files before it. */
static bool ask(struct llvm_reader *reader, struct llvm_request request, struct dxf_bytes bitcode,
                struct dxf_error *error)
{
    request.size = (uint32_t)bitcode.size;
    struct dxf_error ignored;
    if (reader->running && exchange(reader, request, bitcode.data, &ignored))
        return true;
    stop(reader);
    if (start(reader, error) && exchange(reader, request, bitcode.data, error))
        return true;
    stop(reader);
    return false;
}

bool llvm_reader_read(void *user, struct dxf_bytes bitcode, struct dxf_bytes *ir,
                      struct dxf_error *error)
{
    struct llvm_reader *reader = user;
    if (!ask(reader, (struct llvm_request){.kind = LLVM_REQUEST_IR}, bitcode, error))
        return false;
    *ir = (struct dxf_bytes){(const uint8_t *)reader->content, reader->size};
    return true;
}

const char *llvm_reader_instruction(struct llvm_reader *reader, const struct dxf_cause *cause)
{
    struct llvm_request request = {.kind = LLVM_REQUEST_INSTRUCTION,
                                   .function_index = cause->function_index,
                                   .instruction_index = cause->instruction_index};
    struct dxf_error ignored;
    return ask(reader, request, cause->bitcode, &ignored) ? reader->content : NULL;
}
