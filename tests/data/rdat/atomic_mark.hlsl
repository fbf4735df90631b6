// The source of spurious_atomic_mark.dxil and missing_atomic_mark.dxil: its disassembly, with the
// metadata tag of `counted` also given to `plain`, or taken away, and then assembled by dxa.
// dxc: -T cs_6_6

RWByteAddressBuffer counted : register(u0);
RWByteAddressBuffer plain : register(u1);
[numthreads(1, 1, 1)]
void main() { counted.InterlockedAdd64(0, 1); plain.Store(0, 1); }
