// An entry point of each stage that has a table in RDAT, and group-shared memory of odd layouts
// in more variables than one 64-bit mask holds.
// dxc: -T lib_6_x

struct Padded { min16float a; double b; bool c; float3 d; };
groupshared Padded padded[3];
groupshared float2x3 matrices[5];
groupshared uint in_callee[7];
#define FOUR(F, n) F(n##0) F(n##1) F(n##2) F(n##3)
#define TWENTY(F, n) FOUR(F, n##0) FOUR(F, n##1) FOUR(F, n##2) FOUR(F, n##3) FOUR(F, n##4)
#define EIGHTY(F) TWENTY(F, a) TWENTY(F, b) TWENTY(F, c) TWENTY(F, d)
#define DECLARE(name) groupshared uint name;
#define WRITE(name) name = i;
EIGHTY(DECLARE)
RWStructuredBuffer<float> results;
struct Payload { uint id; float4 tint; };
struct Vertex { float4 position : SV_Position; float2 uv[2] : TEXCOORD3; };
struct Primitive { uint layer : SV_RenderTargetArrayIndex; bool culled : SV_CullPrimitive; };
struct Factors { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; };

[noinline] export uint count(uint i) { return in_callee[i]++; }

[shader("compute")] [numthreads(8, 4, 1)] [WaveSize(16, 64)]
void compute(uint i : SV_GroupIndex)
{
    padded[i].b += padded[i + 1].a + padded[i].c + padded[i].d.y;
    matrices[i][1][2] = i;
    EIGHTY(WRITE)
    results[i] = (float)padded[2].b + matrices[i + 1][1][2] + count(i);
}

[shader("amplification")] [numthreads(2, 1, 1)]
void amplify(uint i : SV_GroupIndex)
{
    Payload payload = {count(i), 1.0.xxxx};
    DispatchMesh(1, 1, 1, payload);
}

[shader("mesh")] [numthreads(3, 1, 1)] [outputtopology("triangle")]
void mesh(uint i : SV_GroupIndex, in payload Payload payload, out vertices Vertex vertices[3],
          out indices uint3 triangles[1], out primitives Primitive primitives[1])
{
    SetMeshOutputCounts(3, 1);
    vertices[i] = (Vertex)payload.tint.x;
    triangles[0] = uint3(0, 1, 2);
    primitives[0] = (Primitive)payload.id;
}

[shader("vertex")]
Vertex vertex(uint id : SV_VertexID, uint view : SV_ViewID) { return (Vertex)(id + view); }

Factors factors(InputPatch<Vertex, 3> patch) { return (Factors)patch[0].position.x; }

[shader("hull")] [domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")]
[outputcontrolpoints(3)] [patchconstantfunc("factors")]
Vertex hull(InputPatch<Vertex, 3> patch, uint i : SV_OutputControlPointID) { return patch[i]; }

[shader("domain")] [domain("tri")]
Vertex domain(Factors constants, const OutputPatch<Vertex, 3> patch) { return patch[1]; }

[shader("geometry")] [maxvertexcount(5)]
void geometry(point Vertex input[1], inout PointStream<Vertex> first, inout PointStream<Vertex> second)
{
    first.Append(input[0]);
    second.Append(input[0]);
}

[shader("pixel")]
float4 pixel(sample float2 uv[2] : TEXCOORD3, uint i : INDEX, out float depth : SV_Depth) : SV_Target
{
    depth = uv[i].x;
    return 1;
}
