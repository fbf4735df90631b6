/* Targets, and what to allow or deny. Include <dxflags/dxflags.h>. */
#ifndef DXFLAGS_POLICY_H
#define DXFLAGS_POLICY_H

#include <dxflags/common.h>

#endif
