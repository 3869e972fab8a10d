constexpr int kMaxWarpSize = 64;
constexpr int kWarpSize = 32;

__device__ int narrow(int v) { return __shfl_sync(0xffffffff, v, 64, kWarpSize); }
__device__ int wide(int v) { return __shfl_xor_sync(0xffffffff, v, 32, 64); } // expect: warp-already-wide
