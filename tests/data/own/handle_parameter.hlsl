// Loads from UAVs that come as parameters. Only the wide one is certain to need additional formats.
// dxc: -T lib_6_x

export float4 wide(RWTexture2D<float4> t, uint2 p) { return t[p]; }
export float narrow(RWTexture2D<float> t, uint2 p) { return t[p]; }
export float4 read_only(Texture2D<float4> t, uint2 p) { return t[p]; }
