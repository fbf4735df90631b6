/* Fills baselines from what a command line names. What keeps these from their work is reported
 * here, as STATUS_USAGE. A damaged shader is not: it goes into the baseline as such. */
#ifndef DXF_CLI_COMPARE_GATHER_H
#define DXF_CLI_COMPARE_GATHER_H

#include "cli/cli.h"

/* What an operand turned out to be. */
enum origin {
    ORIGIN_FOLDER,
    ORIGIN_COLLECTION, /* an archive or a list, whose names may start above or below a folder's */
    ORIGIN_FILE,
    ORIGIN_LOCK
};

/* The shaders or the lock file at `path`. */
enum exit_status gather_side(const struct invocation *invocation, const char *path,
                             dxf_baseline *baseline, enum origin *origin);

/* The shaders at `path` twice: as they are stamped, and as --validator and --release ask. */
enum exit_status gather_forecast(const struct invocation *invocation, const char *path,
                                 dxf_baseline *today, dxf_baseline *upgraded);

/* Whether there is a file at `path` that a compiler wrote: a shader, bitcode or a PDB. */
bool is_shader_file(const char *path);

/* The shaders under all operands. Each damaged one is reported, and gives STATUS_FINDINGS. */
enum exit_status gather_for_lock(const struct invocation *invocation, dxf_baseline *baseline);

#endif
