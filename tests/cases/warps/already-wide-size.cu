#ifdef __HIP_PLATFORM_AMD__
#define WARP_SIZE 64 // expect: warp-already-wide
#else
#define WARP_SIZE 32
#endif

__device__ int half_sum(int v) { return v + __shfl_down_sync(~0u, v, WARP_SIZE / 2); }
