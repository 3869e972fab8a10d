#include "histogram.h"

cudaError_t allocate_shared(void **memory, size_t size) {
    cudaError_t status = cudaMallocManaged(memory, size, cudaMemAttachGlobal);
    return status == cudaSuccess ? cudaMemset(*memory, 0, size) : status;
}
