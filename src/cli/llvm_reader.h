/* A client of the dxflags-llvm program, for one thread. The program starts on first use, and again
 * after a module has ended it. */
#ifndef DXF_CLI_LLVM_READER_H
#define DXF_CLI_LLVM_READER_H

#include <dxflags/dxflags.h>

struct llvm_reader;

/* NULL when memory ran out. */
struct llvm_reader *llvm_reader_create(void);
/* Accepts NULL. */
void llvm_reader_destroy(struct llvm_reader *reader);

/* For dxf_options.read_bitcode, with a struct llvm_reader as `user`. The status is DXF_E_DAMAGED if
 * libLLVM cannot read this module, and DXF_E_REFUSED if the program cannot be started. */
bool llvm_reader_read(void *user, struct dxf_bytes bitcode, struct dxf_bytes *ir,
                      struct dxf_error *error);

/* The cause's instruction as LLVM prints it, valid until the next call; or NULL. */
const char *llvm_reader_instruction(struct llvm_reader *reader, const struct dxf_cause *cause);

#endif
