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

/* For main: refuses options that the library would, such as a validator too new for a release. */
enum exit_status session_check(const struct invocation *invocation);

#endif
