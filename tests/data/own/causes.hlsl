// Features that are rightly declared, though the validator does not count their first cause.
// dxc: -T ps_6_9

RWByteAddressBuffer data : register(u0);
RasterizerOrderedBuffer<uint> ordered : register(u1);
Texture2D<float> depth : register(t0);
SamplerComparisonState compare : register(s0);

float main(float2 uv : UV) : SV_Target {
  data.Store(64, data.Load<vector<double, 8> >(0));
  data.Store(128, data.Load<double>(136));
  ordered[0] = 1;
  return depth.SampleCmpBias(compare, uv, 0.5, 1);
}
