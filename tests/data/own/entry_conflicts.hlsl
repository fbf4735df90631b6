// Entry points whose callees do not fit them. Validator 1.7 looks at no callee, and so misses most.
// dxc: -T lib_6_6 -validator-version 1.7 -D STAGE
// dxc: -T lib_6_6 -validator-version 1.7 -D GROUP -Vd
// dxc: -T lib_6_6 -validator-version 1.7 -D QUADS
// dxc: -T lib_6_5 -validator-version 1.7 -D MODEL

RWBuffer<float> result : register(u0);
groupshared float cache[4];

[noinline] export float slope(float x) { return ddx(x); }
[noinline] export float cached(uint i) { cache[i] = i; return cache[i ^ 1]; }
[noinline] export float outer(float x) { return slope(x) + 1; }

#if defined(STAGE)
[shader("vertex")] float4 main(float x : X) : SV_Position { return outer(x); }
#elif defined(GROUP)
[shader("pixel")] float4 main(uint i : I) : SV_Target { return cached(i); }
#elif defined(QUADS)
[shader("compute")] [numthreads(3, 1, 1)] void main(uint i : SV_GroupIndex) { result[i] = outer(i); }
#else
[shader("compute")] [numthreads(4, 1, 1)] void main(uint i : SV_GroupIndex) { result[i] = outer(i); }
#endif
