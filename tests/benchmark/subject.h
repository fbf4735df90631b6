/* Something to time on containers in memory. Each is linked with passes.c into a program. */
#ifndef DXF_TESTS_SUBJECT_H
#define DXF_TESTS_SUBJECT_H

#include <dxflags/common.h>

/* Ends the program if it cannot start. */
void subject_start(const char *argument);

/* Works on each container, with the clock running for what is to count. Returns how many it finds
 * fault with. */
size_t subject_pass(const struct dxf_bytes *containers, size_t count);

/* Each costs a system call. */
void clock_start(void);
void clock_stop(void);

/* For a subject that can count what it allocates. */
void count_memory(size_t bytes);

/* Of the DXIL part. */
struct dxf_bytes find_bitcode(struct dxf_bytes container);

_Noreturn void give_up(const char *cause);

#endif
