// A 64-bit atomic on a node record, which is no group-shared memory.
// dxc: -T lib_6_8

struct Record { uint64_t total; };
[Shader("node")] [NodeLaunch("broadcasting")] [NodeDispatchGrid(1, 1, 1)] [NumThreads(4, 1, 1)]
void add(RWDispatchNodeInputRecord<Record> input) { InterlockedAdd(input.Get().total, 1); }
