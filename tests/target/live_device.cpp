#include "live_device.h"

enum dxf_status add_device_from_cpp(dxf_policy *policy, ID3D12Device *device)
{
    return dxf_policy_add_d3d12_device(policy, "live", device, nullptr);
}
