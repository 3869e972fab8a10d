#define WARP_SIZE warpSize

constexpr __device__ int physical_warp_size() { // expect: warp-already-wide
#ifdef __GFX9__
  return 64;
#else
  return 32;
#endif
}

__device__ int last(int v) { return __shfl_sync(0xffffffff, v, physical_warp_size() - 1); }
