// A division that is inlined twice, from another file and out of a nested scope.
// dxc: -T cs_6_0 -Zi -Qembed_debug
#include "inner.hlsli"
RWStructuredBuffer<double> values;
groupshared uint visits[4];
void outer(uint index)
{
    for (uint i = 0; i < index; i++) {
        values[i] = inner(values[index]);
        visits[i & 3] += 1;
    }
}

[numthreads(1, 1, 1)]
void main(uint index : SV_DispatchThreadID)
{
    outer(index);
}
