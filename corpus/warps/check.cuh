// Kernels check themselves: every thread can work out any other thread's input, so it needs no help to know the
// right answer. A failure is reported with its line.
#pragma once
#include <cstdio>

struct Tally {
  int checks, failures, line, thread;
};

__device__ inline int flat_thread() { return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x; }
__device__ inline int block_threads() { return blockDim.x * blockDim.y * blockDim.z; }

__host__ __device__ inline unsigned noise(unsigned seed, unsigned index) {
  unsigned x = seed * 0x9e3779b9u + index * 0x85ebca6bu + 1;
  x = (x ^ x >> 15) * 0x2c1b3c6du;
  x = (x ^ x >> 12) * 0x297a2d39u;
  return x ^ x >> 15;
}

__device__ inline void record(Tally *tally, bool right, int line) {
  atomicAdd(&tally->checks, 1);
  if (!right && atomicAdd(&tally->failures, 1) == 0) {
    tally->line = line;
    tally->thread = flat_thread();
  }
}
#define EXPECT(condition) record(tally, (condition), __LINE__)

inline Tally *new_tally() {
  Tally *tally;
  cudaMallocManaged(&tally, sizeof(Tally));
  *tally = Tally{};
  return tally;
}

inline int verdict(Tally *tally) {
  const bool ran = cudaDeviceSynchronize() == cudaSuccess && cudaGetLastError() == cudaSuccess;
  printf("%d checks, %d failed\n", tally->checks, tally->failures);
  if (tally->failures) printf("the first at line %d, in thread %d\n", tally->line, tally->thread);
  return !ran || tally->failures || !tally->checks;
}
