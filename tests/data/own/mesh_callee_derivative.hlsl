// A derivative in a callee of a mesh shader. At validator 1.7, only DXC 1.6 and 1.7 declare it.
// dxc: -T ms_6_6 -E main -validator-version 1.7

[noinline] float slope(float x) { return ddx(x); }
struct Vertex { float4 position : SV_Position; };
[outputtopology("triangle")] [numthreads(4, 1, 1)]
void main(uint i : SV_GroupIndex, out vertices Vertex v[4], out indices uint3 t[1]) {
  SetMeshOutputCounts(4, 1);
  v[i].position = slope(i);
  t[0] = uint3(0, 1, 2);
}
