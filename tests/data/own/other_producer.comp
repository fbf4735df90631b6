// Compiled with glslang, and then to DXIL with Mesa 22.3's spirv2dxil, which does not sign.
#version 450
layout(local_size_x = 8) in;
layout(std430, binding = 0) buffer Values { double values[]; };
void main() { values[gl_GlobalInvocationID.x] *= 3.0lf; }
