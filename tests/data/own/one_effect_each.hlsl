// Each function has one cause of a flag, a stage mask or a shader model, so none hides another.
// dxc: -T lib_6_9 -enable-16bit-types

Texture2D<float> depth : register(t0);
SamplerComparisonState compare : register(s0);
RWTexture2DMS<float> multisampled : register(u0);
RWByteAddressBuffer data : register(u1);

export void group_barrier() { GroupMemoryBarrierWithGroupSync(); }
export void node_barrier() { Barrier(NODE_INPUT_MEMORY, 0); }
export void reorder_barrier() { Barrier(UAV_MEMORY, REORDER_SCOPE); }
export void barrier_with_no_older_form() { Barrier(UAV_MEMORY, 0); }
export float compares_at_a_level() { return depth.SampleCmpLevel(compare, 0, 0, 1); }
export float loads_a_sample() { return multisampled.Load(0, 1); }
export void wide_atomic() { uint64_t old; data.InterlockedAdd64(0, 1, old); }
export uint geometry_index() { return GeometryIndex(); }
export uint ray_index() { return DispatchRaysIndex().x; }

int64_t external_count();
void external_half(half value);
export void passes_int64() { external_count(); }
export void passes_half(half value) { external_half(value); }

[shader("raygeneration")] void empty_ray_generation() {}
[shader("mesh")] [outputtopology("line")] [numthreads(1, 1, 1)] void empty_mesh() {}
[shader("compute")] [numthreads(1, 1, 1)] [WaveSize(32)] void fixed_wave_size() {}

[shader("pixel")]
float at_vertex(nointerpolation float value : VALUE) : SV_Target { return GetAttributeAtVertex(value, 1); }

struct Layered { uint layer : SV_RenderTargetArrayIndex; };
struct Vertex { float4 position : SV_Position; };
[shader("geometry")] [maxvertexcount(1)]
void layered(point Layered input[1], inout PointStream<Vertex> output) { output.Append((Vertex)input[0].layer); }

StateObjectConfig growable = {STATE_OBJECT_FLAG_ALLOW_STATE_OBJECT_ADDITIONS};
GlobalRootSignature samplers = {"RootFlags(SAMPLER_HEAP_DIRECTLY_INDEXED)"};
