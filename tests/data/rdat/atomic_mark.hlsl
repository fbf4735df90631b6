// missing_atomic_mark.dxil: -T cs_6_6 -E atomic, assembled by dxa with the UAV's tag 3 taken away.
// linked_atomic_mark.dxil: -T lib_6_6, then linked with -T cs_6_6 -E plain, which keeps the mark.
// named_mesa.dxil: -T cs_6_6 -E plain, assembled by dxa with llvm.ident set to "Mesa version 22".

RWByteAddressBuffer buffer : register(u0);
[shader("compute")] [numthreads(1, 1, 1)] void atomic() { buffer.InterlockedAdd64(0, 1); }
[shader("compute")] [numthreads(1, 1, 1)] void plain() { buffer.Store(0, 1); }
