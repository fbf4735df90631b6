/* Trimming a SPIR-V module. Include <dxflags/dxflags.h>. */
#ifndef DXFLAGS_TRIM_H
#define DXFLAGS_TRIM_H

#include <dxflags/common.h>

#endif
