/* What the tests of baselines share. */
#ifndef DXF_TESTS_DIFF_BASELINES_H
#define DXF_TESTS_DIFF_BASELINES_H

#include "support.h"

#include <stdio.h>
#include <string.h>

/* From the lines between the first and the last of a lock file. */
static inline enum dxf_status read_lock_body(const char *body, dxf_baseline **out,
                                             struct dxf_error *error)
{
    char text[2048];
    int size = snprintf(text, sizeof text, "dxflags-lock 1\n%s\nend\n", body);
    require(size > 0 && (size_t)size < sizeof text);
    require(dxf_baseline_create(NULL, out, NULL) == DXF_OK);
    return dxf_baseline_read_lock(*out, text, (size_t)size, error);
}

#endif
