// flags: --arch gfx1100
#include <cuda_runtime.h>

__global__ void copy(cudaTextureObject_t in, float *out) { *out = tex2D<float>(in, 0.5f, 0.5f); }

__device__ int clamped(int texture) { return texture < 4 ? texture : 4; }
