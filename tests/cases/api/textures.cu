#include <cuda_runtime.h>

texture<int, 1, cudaReadModeElementType> table; // expect: texture-reference

__global__ void copy(cudaTextureObject_t in, cudaSurfaceObject_t out, int texture_count) {
    float value = tex2D<float>(in, 0.5f, 0.5f); // expect: texture-unsupported
    surf2Dwrite(value, out, 0, texture_count, cudaBoundaryModeTrap); // expect: texture-unsupported
}

void attach(int *data) { cudaBindTexture(0, table, data, 64); }
