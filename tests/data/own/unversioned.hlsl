// Built by DXC 1.6.2106, which then pads no signature part. No stamp or name tells the release.
// dxc: -T ps_6_0 -validator-version 0.0 -Vd

float main(float x : A) : SV_Target { return x; }
