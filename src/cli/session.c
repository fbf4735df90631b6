#include "cli/session.h"

#include "cli/llvm_reader.h"
#include "cli/output.h"

#include <zlib.h>

static bool inflate_exactly(void *user, struct dxf_bytes packed, void *out, size_t size)
{
    (void)user;
    uLongf produced = (uLongf)size;
    return uncompress(out, &produced, packed.data, (uLong)packed.size) == Z_OK && produced == size;
}

static struct dxf_options options_for(const struct invocation *invocation)
{
    return (struct dxf_options){.size = sizeof(struct dxf_options),
                                .validator = invocation->validator,
                                .release = invocation->release,
                                .reader = invocation->reader,
                                .read_bitcode = llvm_reader_read,
                                .inflate = inflate_exactly,
                                .skip_advice = invocation->skip_advice,
                                .detail = invocation->detail};
}

bool session_open(struct session *session, const struct invocation *invocation,
                  const dxf_policy *policy)
{
    *session = (struct session){.llvm = llvm_reader_create()};
    struct dxf_options options = options_for(invocation);
    options.policy = policy;
    options.user = session->llvm;
    return session->llvm && dxf_shader_create(&options, &session->shader, NULL) == DXF_OK;
}

void session_close(struct session *session)
{
    dxf_shader_close(session->shader);
    llvm_reader_destroy(session->llvm);
    *session = (struct session){0};
}

enum exit_status session_check(const struct invocation *invocation)
{
    struct dxf_options options = options_for(invocation);
    struct dxf_error error;
    dxf_shader *shader;
    if (dxf_shader_create(&options, &shader, &error) != DXF_OK)
        return fail("%s", error.message);
    dxf_shader_close(shader);
    return STATUS_CLEAN;
}
