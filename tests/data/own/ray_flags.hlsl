// Ray flags that are put together at run time.
// dxc: -T lib_6_5

RaytracingAccelerationStructure scene : register(t0);
struct Payload { float t; };

void trace(uint flags) { Payload p = {0}; TraceRay(scene, flags, 1, 0, 0, 0, (RayDesc)0, p); }

export void added_to_a_variable(uint flags) { trace(flags | RAY_FLAG_SKIP_TRIANGLES); }
export void masked_off(uint flags) { trace((flags & 0xFF) | RAY_FLAG_FORCE_OPAQUE); }
export void let_through(uint flags) { trace(flags & 0x1FF); }

export void added_in_a_loop(uint flags, uint bounces) {
  for (uint i = 0; i < bounces; i++) {
    trace(flags);
    flags |= RAY_FLAG_SKIP_PROCEDURAL_PRIMITIVES;
  }
}

export void others_chosen(bool cull, bool shadow) {
  uint flags = RAY_FLAG_FORCE_OPAQUE;
  if (cull) flags |= RAY_FLAG_CULL_BACK_FACING_TRIANGLES;
  if (shadow) flags |= RAY_FLAG_SKIP_CLOSEST_HIT_SHADER;
  trace(flags);
}
