/* What a fuzz target defines, and what the targets share. To add one, write NAME.c with the two
 * functions below and list NAME in meson.build. */
#ifndef DXF_TESTS_FUZZ_H
#define DXF_TESTS_FUZZ_H

#include "base/bytes.h"

#include <dxflags/dxflags.h>

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Turns a sample file into an input for this target; empty if it gives none. */
struct dxf_bytes fuzz_seed(struct dxf_arena *arena, struct dxf_bytes file);

/* Both are empty unless `file` is a container with that part. */
struct dxf_bytes fuzz_part(struct dxf_arena *arena, struct dxf_bytes file, const char *code);
struct dxf_bytes fuzz_bitcode(struct dxf_arena *arena, struct dxf_bytes file, const char *code);

/* Signs a copy of the container, loads it and asks all that the library can answer about it. */
void fuzz_shader(struct dxf_bytes container, const struct dxf_options *options);

/* Asks why the module has its requirements. Returns how many causes have a line of source text. */
size_t fuzz_why(dxf_shader *shader);

/* Reads a string, or NULL, to its end, for a sanitizer to see. */
void fuzz_touch(const char *text);

/* A broken promise is a finding, as a crash is. */
#define FUZZ_REQUIRE(condition) ((condition) ? (void)0 : fuzz_fail(#condition, __FILE__, __LINE__))
_Noreturn void fuzz_fail(const char *condition, const char *file, int line);

#endif
