/* A shader handle set up as the command line asks. Each thread needs its own. */
#ifndef DXF_CLI_SESSION_H
#define DXF_CLI_SESSION_H

#include "cli/cli.h"

struct session {
    dxf_shader *shader;
    struct llvm_reader *llvm; /* starts its process on first use */
};

/* `policy` may be NULL. False when memory runs out. Close the session either way. */
bool session_open(struct session *session, const struct invocation *invocation,
                  const dxf_policy *policy);
void session_close(struct session *session);

#endif
