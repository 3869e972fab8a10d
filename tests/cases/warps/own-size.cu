#define warpSize 32
__device__ int next(int v) { return __shfl_down_sync(0xffffffff, v, 1, warpSize); }
