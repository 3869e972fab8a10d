// flags: --rocm 7.2
#include <cuda_runtime.h>

void start(cudaStream_t stream, unsigned long long *id, void *registers) {
    cudaStreamGetId(stream, id);
    cudaHostRegister(registers, 4096, cudaHostRegisterIoMemory);
}
