/* RDAT, and repairing a container. Include <dxflags/dxflags.h>. */
#ifndef DXFLAGS_RDAT_H
#define DXFLAGS_RDAT_H

#include <dxflags/common.h>

#endif
