// dxc: -T rootsig_1_1 -E HEAP -Fo heap_root_signature.dxil
#define HEAP "RootFlags(CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED)"
