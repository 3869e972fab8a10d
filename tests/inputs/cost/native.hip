// The kernels of kernels.cu, with HIP's own functions.
#include <hip/hip_runtime.h>

// Sums 32 lanes, so that it does the same work.
extern "C" __global__ void warp_sum(const float *in, float *out) {
  float sum = in[blockIdx.x * blockDim.x + threadIdx.x];
  for (int step = 16; step; step /= 2) sum += __shfl_down(sum, step, 32);
  if (threadIdx.x % 32 == 0) out[threadIdx.x / 32] = sum;
}

// Uses the whole wavefront, which is the natural way in HIP.
extern "C" __global__ void ballot_compaction(const int *in, int *out, int *count) {
  const int value = in[blockIdx.x * blockDim.x + threadIdx.x], lane = threadIdx.x % warpSize;
  const unsigned long long keepers = __ballot(value > 0);
  int base = 0;
  if (lane == 0) base = atomicAdd(count, __popcll(keepers));
  base = __shfl(base, 0);
  if (value > 0) out[base + __popcll(keepers & ((1ull << lane) - 1))] = value;
}

extern "C" __global__ void dp4a_loop(const int *a, const int *b, int *out, int n) {
  int sum = 0;
  for (int i = threadIdx.x; i < n; i += blockDim.x) sum = __builtin_amdgcn_sdot4(a[i], b[i], sum, false);
  out[threadIdx.x] = sum;
}
