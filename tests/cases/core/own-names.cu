#include <cstdio>
#define cudaCheck(call) ((call) == cudaSuccess)
struct cuComplex {
    float r, i;
    __device__ cuComplex(float a, float b) : r(a), i(b) {}
};
struct Device {
    int lanes() const { return warpSize; }
    int twice() const;
    int warpSize, major;
};
int Device::twice() const { return 2 * warpSize; }
namespace cuda {
inline int helper() { return 1; }
}
enum class Mode { cudaSuccess, other };
template <typename half> __device__ half pass(half value) { return value; }
__global__ void julia(float *out, int warpSize) {
    cuComplex c(1.f, 2.f);
    out[warpSize] = c.r;
}
__global__ void builtin(int *out) { *out = 2 * warpSize; }
int run(Device device) {
    // cudaMalloc in a comment, and in a string:
    puts("cudaMalloc");
    return cudaCheck(cudaDeviceSynchronize()) + device.warpSize + device.major + cuda::helper() + (int)Mode::cudaSuccess;
}
