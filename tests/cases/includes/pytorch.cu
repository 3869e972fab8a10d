#include <torch/extension.h> // expect: pytorch-extension
#include <ATen/cuda/CUDAContext.h>
void wait() {
    cudaStream_t stream = at::cuda::getCurrentCUDAStream();
    C10_CUDA_CHECK(cudaStreamSynchronize(stream));
}
