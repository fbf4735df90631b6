// Sampler feedback with a LOD clamp, and ray flags that are not known before the shader runs.
// dxc: -T lib_6_5

FeedbackTexture2D<SAMPLER_FEEDBACK_MIN_MIP> feedback : register(u0);
Texture2D<float4> image : register(t0);
SamplerState smp : register(s0);
RaytracingAccelerationStructure scene : register(t1);
struct Payload { float t; };

export void clamped(float2 uv) { feedback.WriteSamplerFeedback(image, smp, uv, 2); }
export void trace(uint flags, RayDesc ray) { Payload p = {0}; TraceRay(scene, flags, 1, 0, 0, 0, ray, p); }
