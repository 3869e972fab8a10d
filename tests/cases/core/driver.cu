#include <cuda.h>
#include <cuda_runtime.h>
const char *describe(cudaError_t status) { return cudaGetErrorString(status); }
const char *describe(CUresult status) { return status ? "failed" : "fine"; } // expect: merged-overloads
const char *describe(cudaStream_t) { return "stream"; }
struct Pool {
    CUdeviceptr base;
    size_t used;
};
size_t carve(Pool *pool, CUdeviceptr end, CUdeviceptr *out, void *raw, size_t size) {
    CUdeviceptr next = pool->base + pool->used;
    next += size * 2;
    next++;
    *(out + 1) = *out + size;
    out[2] = (CUdeviceptr)raw + 16;
    return next % 256 + (end - next);
}
