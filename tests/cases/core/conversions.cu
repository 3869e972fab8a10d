#include <cuda.h>
#include <cuda_bf16.h>
#include <map>
#include <stdint.h>
struct Pool {
    CUdeviceptr base;
    size_t address() { return base; }
};
typedef CUdeviceptr Address;
void reset(Address &address, CUdeviceptr &other);
void addresses(CUdeviceptr pointer, CUdeviceptr *out, const float *data, uint64_t number, size_t alignment) {
    CUdeviceptr made = number, none = 0, copy = pointer;
    uintptr_t back = pointer + 4;
    size_t distance = pointer - made;
    *out = number;
    number = out[1];
    made = (uintptr_t)data;
    made = (pointer + alignment - 1) & ~(alignment - 1);
    made = static_cast<CUdeviceptr>(number) + 8;
    made = reinterpret_cast<CUdeviceptr>(data);
    unsigned low = (unsigned)pointer, high = pointer >> 32;
    auto next = pointer + 1;
    cuMemFree(next + 1);
    ++made;
}
size_t padded(std::map<CUdeviceptr, size_t> &sizes, CUdeviceptr pointer) { return sizes[pointer] + 1; }
__global__ void narrow(half *halves, __nv_bfloat16 *brains, size_t count, float scale) {
    brains[0] = (__nv_bfloat16)halves[0];
    halves[1] = static_cast<half>(brains[1]);
    brains[2] = __nv_bfloat16(count);
    brains[3] = (__nv_bfloat16)scale;
    uint3 size = blockDim;
}
void launch(uint3 size) {
    dim3 grid = size, block(make_uint3(1, 2, 3)), same = grid;
    size = grid;
    narrow<<<size, {8, 8}>>>(0, 0, 0, 0);
    cudaMemcpy(0, 0, 0, cudaMemcpyKind::cudaMemcpyDefault);
}
