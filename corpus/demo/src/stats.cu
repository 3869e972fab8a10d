// Each warp reduces its values with shuffles, and its first lane adds the result to the totals.
#include "stats.h"

constexpr unsigned FULL_MASK = 0xffffffffu;
constexpr int BLOCK_SIZE = 256;

__device__ float warp_sum(float value) {
    for (int offset = warpSize / 2; offset > 0; offset /= 2)
        value += __shfl_down_sync(FULL_MASK, value, offset);
    return value;
}

__device__ unsigned lane_id() {
    unsigned lane;
    asm("mov.u32 %0, %%laneid;" : "=r"(lane));
    return lane;
}

__global__ void accumulate(const float *__restrict__ series, int count, Moments *moments) {
    int index = blockIdx.x * blockDim.x + threadIdx.x;
    float value = index < count ? __ldg(series + index) : 0.0f;
    unsigned positive = __ballot_sync(FULL_MASK, value > 0.0f);
    float sum = warp_sum(value);
    float sum_of_squares = warp_sum(value * value);
    if (lane_id() == 0) {
        atomicAdd(&moments->sum, sum);
        atomicAdd(&moments->sum_of_squares, sum_of_squares);
        atomicAdd(&moments->positive_count, __popc(positive));
    }
}

cudaError_t stats_accumulate(const float *series, int count, Moments *moments, cudaStream_t stream) {
    cudaFuncSetCacheConfig((const void *)accumulate, cudaFuncCachePreferL1);
    accumulate<<<(count + BLOCK_SIZE - 1) / BLOCK_SIZE, BLOCK_SIZE, 0, stream>>>(series, count, moments);
    return cudaGetLastError();
}
