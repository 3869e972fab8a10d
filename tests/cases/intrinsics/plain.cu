// What HIP has with the same meaning needs no support header.
#include <algorithm>

__global__ void __maxnreg__(64) count(const __grid_constant__ int limit, int *total, const float *in) {
    if (threadIdx.x < limit && __expf(__ldg(in)) > 1)
        atomicAdd(total, __clz(std::min(limit, 8)));
}
