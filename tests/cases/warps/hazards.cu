#include <cooperative_groups.h>
namespace cg = cooperative_groups;
#define FULL_MASK 0xffffffff

__device__ void unrolled(volatile float *v, int t) {
  v[t] += v[t + 16];
  v[t] += v[t + 8]; // expect: warp-synchronous
  v[t] += v[t + 4];
}

__global__ void looped() {
  volatile __shared__ int v[64];
  for (int step = 1; step < 32; step *= 2) {
    v[threadIdx.x] += v[threadIdx.x - step]; // expect: warp-synchronous
  }
}

__device__ void lock(int *mutex) {
  while (atomicCAS(mutex, 0, 1) != 0); // expect: warp-spin
}

__global__ void spins(int *mutex) {
  __shared__ volatile int ready;
  const int lane = threadIdx.x % 32;
  if (lane == 0) {
    do {
    } while (atomicExch(mutex, 1)); // expect: warp-spin
  }
  while (!ready) {} // expect: warp-spin
}

__global__ void barriers(int *out, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  cg::thread_block block = cg::this_thread_block();
  auto wide = cg::tiled_partition<128>(block);
  if (i < n) {
    __syncthreads(); // expect: divergent-barrier
  }
  if (threadIdx.x / 32 == 0) out[0] = 0;
  else block.sync(); // expect: divergent-barrier
  if (wide.meta_group_rank() == 0) wide.sync(); // expect: divergent-barrier
}

__device__ int arms(int a, int b) {
  const int lane = threadIdx.x & 31;
  if (lane < 16) {
    return __shfl_xor_sync(FULL_MASK, a, 16);
  } else {
    return __shfl_xor_sync(FULL_MASK, b, 16); // expect: divergent-exchange
  }
}

__global__ void last_block(float *partial, unsigned *count) {
  partial[blockIdx.x] = 1;
  unsigned ticket = atomicInc(count, gridDim.x); // expect: missing-fence
  if (ticket == gridDim.x - 1) partial[0] += partial[1];
}
