/* Host code for a C compiler, which has no overloads and no default arguments, and needs its tags. */
#include <cuda.h>
#include <cuda_profiler_api.h>
#include <cuda_runtime_api.h>
#include <nvtx3/nvToolsExt.h>

static void CUDART_CB done(void *data) {
    nvtxMarkA((const char *)data);
}

enum cudaError stage(CUstream stream, CUdeviceptr flag, CUlimit limit,
                     const struct cudaExternalMemoryBufferDesc *buffer) {
    struct cudaDeviceProp properties;
    struct cudaMemLocation location = {cudaMemLocationTypeDevice, 0};
    void *data;
    cudaProfilerStart();
    cudaGetDeviceProperties(&properties, 0);
    cudaMallocHost(&data, buffer->size);
    cudaMemAdvise(data, buffer->size, cudaMemAdviseSetAccessedBy, location);
    cudaMemPrefetchAsync(data, buffer->size, location, 0, stream);
    cuCtxSetLimit(limit, properties.sharedMemPerBlock);
    cuStreamWaitValue32(stream, flag, 1, CU_STREAM_WAIT_VALUE_GEQ);
    return cudaLaunchHostFunc(stream, done, data);
}
