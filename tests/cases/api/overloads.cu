#include <cuda_runtime.h>

template <int A, int B> __global__ void work(float *data) { data[A] = B; }
__device__ float table[4];

void run(float *data, void **arguments, cudaGraph_t graph, cudaStream_t stream) {
    cudaEvent_t plain, blocking;
    cudaEventCreate(&plain);
    cudaEventCreate(&blocking, cudaEventBlockingSync);
    cudaMallocHost(&data, 64);
    cudaMallocHost(&data, 64, cudaHostAllocMapped);
    cudaFuncSetCacheConfig(work<1, 2>, cudaFuncCachePreferShared);
    cudaLaunchKernel(work<1, 2>, 1, 64, arguments);
    cudaMemcpyToSymbolAsync(table, data, sizeof table);
    cudaMemcpyToSymbolAsync(table, data, sizeof table, 0, cudaMemcpyDeviceToDevice, stream);
    cudaGraphExec_t exec;
    cudaGraphInstantiate(&exec, graph, 0);
    cudaGraphInstantiate(&exec, graph, NULL, NULL, 0);
    cudaThreadSynchronize();
}
