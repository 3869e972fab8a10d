#include "blur.h"

// The build sets both.
#ifndef BLUR_RADIUS
#define BLUR_RADIUS 1
#endif
#ifndef TILE
#define TILE 64
#endif

__global__ void box_filter(const float *input, float *output, int count) {
    __shared__ float tile[TILE + 2 * BLUR_RADIUS];
    int first = blockIdx.x * TILE - BLUR_RADIUS;
    for (int i = threadIdx.x; i < TILE + 2 * BLUR_RADIUS; i += TILE)
        tile[i] = input[min(max(first + i, 0), count - 1)];
    __syncthreads();

    float sum = 0;
    for (int i = 0; i <= 2 * BLUR_RADIUS; i++)
        sum += tile[threadIdx.x + i];
    int index = blockIdx.x * TILE + threadIdx.x;
    if (index < count)
        output[index] = sum / (2 * BLUR_RADIUS + 1);
}

const char *blur(float *samples, int count) {
    float *buffer;
    cudaError_t status = cudaMalloc(&buffer, 2 * count * sizeof(float));
    if (status != cudaSuccess)
        return cudaGetErrorName(status);
    cudaMemcpy(buffer, samples, count * sizeof(float), cudaMemcpyHostToDevice);
    box_filter<<<(count + TILE - 1) / TILE, TILE>>>(buffer, buffer + count, count);
    status = cudaMemcpy(samples, buffer + count, count * sizeof(float), cudaMemcpyDeviceToHost);
    cudaFree(buffer);
    return cudaGetErrorName(status);
}
