// Only the second buffer needs shader model 6.6.
// dxc: -T cs_6_6

RWBuffer<uint> bound : register(u0);

[numthreads(1, 1, 1)]
void main() {
  RWBuffer<uint> from_heap = ResourceDescriptorHeap[bound[0]];
  from_heap[0] = 1;
}
