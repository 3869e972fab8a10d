#include "histogram.h"

// Each block counts in shared memory first, so that few atomics reach global memory.
__global__ void histogram(const unsigned char *bytes, size_t size, unsigned *bins) {
    __shared__ unsigned own_bins[BIN_COUNT];
    own_bins[threadIdx.x] = 0;
    __syncthreads();
    for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < size; i += gridDim.x * blockDim.x)
        atomicAdd(&own_bins[bytes[i]], 1u);
    __syncthreads();
    atomicAdd(&bins[threadIdx.x], own_bins[threadIdx.x]);
}

cudaError_t count_bytes(const unsigned char *bytes, size_t size, unsigned *bins) {
    histogram<<<64, BIN_COUNT>>>(bytes, size, bins);
    return cudaDeviceSynchronize();
}
