// The compiler gives the reads of these inputs no line of their own.
// dxc: -T ps_6_1 -Zi -Qembed_debug

float main(uint view : SV_ViewID, float3 weights : SV_Barycentrics,
           out uint stencil : SV_StencilRef) : SV_Target {
  stencil = 1;
  float layer = view * 0.5;
  return layer + weights.x;
}
