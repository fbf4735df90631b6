// With no validator version, DXC 1.9.2607 writes layouts that its own validator does not know yet.
// dxc: -T ps_6_0 -validator-version 0.0 -Vd
// dxc: -T lib_6_5 -validator-version 0.0 -Vd

[shader("pixel")]
float main(float x : A) : SV_Target { return x; }
