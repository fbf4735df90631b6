/* The path patterns of waivers. */
#ifndef DXF_TARGET_PATTERN_H
#define DXF_TARGET_PATTERN_H

#include <stdbool.h>

/* `?` and `*` match within one name, and `**` as a whole name matches any number of folders. The
 * pattern may start at any folder of the path, unless it starts with a slash or a dot and a slash,
 * and it covers all that lies below what it matches. Letter case and the kind of slash do not
 * matter. */
bool dxf_pattern_matches(const char *pattern, const char *path);

#endif
