/* <dxflags/d3d12.h>, as a program includes it. */
#ifndef DXF_TESTS_LIVE_DEVICE_H
#define DXF_TESTS_LIVE_DEVICE_H

/* Outside MSVC, d3d12.h needs this first. */
#include <unknwn.h>

#include <directx/d3d12.h>

#include <dxflags/d3d12.h>

EXTERN_C enum dxf_status add_device_from_cpp(dxf_policy *policy, ID3D12Device *device);

#endif
