/* What the cmocka tests share. */
#ifndef DXF_TESTS_SUPPORT_H
#define DXF_TESTS_SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <dxflags/dxflags.h>

/* cmocka's assertions return as far as an analyzer can tell. This one does not. */
#define require(condition) ((condition) ? (void)0 : require_failed(#condition, __FILE__, __LINE__))
_Noreturn void require_failed(const char *condition, const char *file, int line);

struct file {
    uint8_t *data; /* free() it */
    size_t size;
};

struct file read_whole_file(const char *path);
/* `path` starts at the root of the source tree. */
struct file read_source_file(const char *path);

/* An allocator that counts, and refuses its `fail_at`-th request if that is not zero. */
struct counting_allocator {
    struct dxf_allocator allocator;
    size_t requests, live, fail_at;
};
void counting_allocator_init(struct counting_allocator *counter, size_t fail_at);

#endif
