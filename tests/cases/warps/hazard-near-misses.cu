#include <cooperative_groups.h>
namespace cg = cooperative_groups;

__device__ void unrolled(volatile float *v, int t) {
  float sum = v[t] + v[t + 16];
  __syncwarp();
  v[t] = sum;
  __syncwarp();
  sum += v[t + 8];
  for (int step = 4; step; step /= 2) {
    if (t < step) v[t] += v[t + step];
    __syncthreads();
  }
}

__device__ void lock(int *mutex) {
  while (atomicCAS(mutex, 0, 1) != 0);
}

__global__ void spins(int *mutex, int *top, volatile int *arrived) {
  const int tid = threadIdx.x;
  if (tid == 0) lock(mutex);
  if (threadIdx.x == 0 && blockIdx.x > 0) {
    while (atomicExch(mutex, 1)) {}
    while (*arrived < gridDim.x);
  }
  int seen = *top;
  while (atomicCAS(top, seen, seen * 2) != seen) seen = *top;
}

__global__ void barriers(int *out, int n) {
  __shared__ int shared_limit;
  auto warp = cg::tiled_partition<32>(cg::this_thread_block());
  if (threadIdx.x >= n) return;
  if (threadIdx.x == 0) shared_limit = n;
  __syncthreads();
  if (blockIdx.x < shared_limit && blockDim.x > 64) __syncthreads();
  if (__syncthreads_or(threadIdx.x < n)) __syncthreads();
  if (warp.meta_group_rank() == 0) warp.sync();
}

__device__ int arms(int a, int b) {
  const int warp = threadIdx.x / 32, lane = threadIdx.x % 32;
  if (warp % 2) a = __shfl_xor_sync(0xffffffff, a, 1);
  else a = __shfl_xor_sync(0xffffffff, b, 1);
  if (threadIdx.x < 64) a = __shfl_xor_sync(0xffffffff, a, 1);
  else a = __shfl_xor_sync(0xffffffff, b, 1);
  if (lane < 16) return __shfl_xor_sync(0x0000ffff, a, 1);
  else return __shfl_xor_sync(0xffff0000, b, 1);
}

__global__ void last_block(float *partial, unsigned *count) {
  partial[blockIdx.x] = 1;
  __threadfence();
  if (atomicInc(count, gridDim.x) == gridDim.x - 1) partial[0] += partial[1];
}

template <bool TWO_PASSES = false>
__global__ void planes(volatile float *points, int count) {
  const int i = threadIdx.x;
  points[i] += 1;
  points[i + count] += 1;
  if (!TWO_PASSES) __syncthreads();
}
