/* Comparing shaders, and lock files. Include <dxflags/dxflags.h>. */
#ifndef DXFLAGS_DIFF_H
#define DXFLAGS_DIFF_H

#include <dxflags/common.h>

#endif
