// A hit group that names a closest-hit shader where the any-hit shader goes. DXC accepts it.
// dxc: -T lib_6_3

struct Payload { float distance; };
[shader("closesthit")]
void shade(inout Payload payload, BuiltInTriangleIntersectionAttributes hit) { payload.distance = RayTCurrent(); }
TriangleHitGroup solid = { "shade", "" };
