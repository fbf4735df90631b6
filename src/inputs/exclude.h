/* The globs of --exclude. */
#ifndef DXF_INPUTS_EXCLUDE_H
#define DXF_INPUTS_EXCLUDE_H

#include "inputs/inputs.h"

/* Whether a glob matches the last parts of `path`, or those of a folder on its way whose name ends
 * past the offset `from`. */
bool is_excluded(const struct input_request *request, const char *path, size_t from);

/* The same for the name of a shader, "a/b.pak@3" or "a/b.h#g_main": a glob meets only its file. */
bool is_name_excluded(const struct input_request *request, const char *name);

#endif
