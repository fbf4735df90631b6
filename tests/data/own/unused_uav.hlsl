// A UAV that stays in the table though no code uses it.
// dxc: -T cs_6_7 -E main -fhlsl-unused-resource-bindings=keep-all -validator-version 1.7
// dxc: -T cs_6_7 -E main -fhlsl-unused-resource-bindings=keep-all -validator-version 1.8

RWBuffer<uint> unused : register(u0);
[numthreads(1, 1, 1)]
void main() {}
