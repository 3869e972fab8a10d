// The names stay, and headers bring the overloads that HIP lacks.
#include <cuda_fp16.h>

__global__ void add(half *sum, unsigned count) {
    const uint3 index = threadIdx;
    atomicAdd(sum + min(index.x, count), CUDART_ONE_FP16);
}

bool is_usable(float x) { return isfinite(x); }
