#include <cuda.h>
#include <cuda_runtime.h>
template <typename T> void check(T);
template <> void check(cudaError_t) {}
template <> void check(CUresult) {} // expect: merged-overloads
bool is_bad_value(int status) {
    switch (status) {
    case cudaErrorInvalidValue:
    case CUDA_ERROR_INVALID_VALUE: // expect: merged-cases
    case CUDA_ERROR_OUT_OF_MEMORY:
        return true;
    }
    return false;
}
void align(CUdeviceptr &base) {
    base &= ~255ull; // expect: device-pointer-arithmetic
}
