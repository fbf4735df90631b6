// Several functions that reach one element of a resource array through the same constant.
// dxc: -T lib_6_3 -validator-version 1.5

Buffer<float> buffers[4];
export float first(uint i) { return buffers[1][i]; }
export float second(uint i) { return buffers[1][i + 1]; }
export float other_element(uint i) { return buffers[2][i]; }
export float any_element(uint i) { return buffers[i][0]; }
