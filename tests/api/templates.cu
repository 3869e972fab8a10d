// Each function template of the runtime API that is mapped, with each count of arguments, and some of libcu++.
#include <cuda/std/array>
#include <cuda/std/functional>
#include <cuda/std/limits>
#include <cuda_runtime.h>

template <int A, int B> __global__ void work(float *data) {
    data[A] = B;
}
__device__ float scalar;
__device__ float *pointer;

void kernels(void **arguments, cudaStream_t stream, size_t limit) {
    int grid = 0, block = 0;
    cudaFuncAttributes attributes;
    auto shared = [](int size) { return size_t(size) * 4; };
    cudaLaunchKernel(work<1, 2>, 1, 64, arguments);
    cudaLaunchKernel(&work<1, 2>, 1, 64, arguments, 0);
    cudaLaunchKernel(grid ? work<1, 2> : work<2, 1>, 1, 64, arguments, 0, stream);
    cudaLaunchCooperativeKernel(work<1, 2>, 1, 64, arguments);
    cudaLaunchCooperativeKernel((void *)work<1, 2>, 1, 64, arguments, limit);
    cudaLaunchCooperativeKernel(work<1, 2>, 1, 64, arguments, limit, stream);
    cudaFuncGetAttributes(&attributes, work<1, 2>);
    cudaFuncSetAttribute(work<1, 2>, cudaFuncAttributeMaxDynamicSharedMemorySize, 1024);
    cudaFuncSetCacheConfig(work<1, 2>, cudaFuncCachePreferL1);
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(&grid, work<1, 2>, 64, 0);
    cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(&grid, work<1, 2>, 64, 0, cudaOccupancyDefault);
    cudaOccupancyMaxPotentialBlockSize(&grid, &block, work<1, 2>);
    cudaOccupancyMaxPotentialBlockSize(&grid, &block, work<1, 2>, 0, limit);
    cudaOccupancyMaxPotentialBlockSizeWithFlags(&grid, &block, work<1, 2>);
    cudaOccupancyMaxPotentialBlockSizeVariableSMem(&grid, &block, work<1, 2>, shared);
    cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(&grid, &block, work<1, 2>, shared, 256);
}

void memory(float *data, cudaMemPool_t pool, cudaStream_t stream) {
    size_t size;
    cudaMalloc(&data, 4);
    cudaMalloc<float>(&data, 4);
    cudaMallocHost(&data, 4);
    cudaMallocHost<float>(&data, 4);
    cudaMallocHost(&data, 4, cudaHostAllocMapped);
    cudaHostAlloc(&data, 4, cudaHostAllocPortable);
    cudaHostGetDevicePointer(&data, data, 0);
    cudaMallocManaged(&data, 4);
    cudaMallocPitch(&data, &size, 4, 4);
    cudaMallocAsync(&data, 4, stream);
    cudaMallocAsync(&data, 4, pool, stream);
    cudaMallocFromPoolAsync(&data, 4, pool, stream);
    cudaStreamAttachMemAsync(stream, data);
    cudaMemcpyToSymbol(pointer, &data, sizeof data);
    cudaMemcpyFromSymbol(data, scalar, 4);
    cudaMemcpyToSymbolAsync(scalar, data, 4);
    cudaMemcpyToSymbolAsync(scalar, data, 4, 0);
    cudaMemcpyFromSymbolAsync(data, scalar, 4);
    cudaMemcpyFromSymbolAsync(data, scalar, 4, 0, cudaMemcpyDeviceToHost);
    cudaGetSymbolAddress((void **)&data, scalar);
    cudaGetSymbolSize(&size, scalar);
    cudaCreateChannelDesc<float4>();
}

void graphs(cudaGraph_t graph, cudaGraphExec_t exec, float *data) {
    cudaGraphNode_t node;
    cudaUserObject_t object;
    cudaGraphAddMemcpyNodeToSymbol(&node, graph, nullptr, 0, scalar, data, 4, 0, cudaMemcpyDefault);
    cudaGraphAddMemcpyNodeFromSymbol(&node, graph, nullptr, 0, data, scalar, 4, 0, cudaMemcpyDefault);
    cudaGraphMemcpyNodeSetParamsToSymbol(node, scalar, data, 4, 0, cudaMemcpyDefault);
    cudaGraphMemcpyNodeSetParamsFromSymbol(node, data, scalar, 4, 0, cudaMemcpyDefault);
    cudaGraphExecMemcpyNodeSetParamsToSymbol(exec, node, scalar, data, 4, 0, cudaMemcpyDefault);
    cudaGraphExecMemcpyNodeSetParamsFromSymbol(exec, node, data, scalar, 4, 0, cudaMemcpyDefault);
    cudaUserObjectCreate(&object, new int, 1, cudaUserObjectNoDestructorSync);
}

__global__ void standard(float *out) {
    cuda::std::array<float, 2> values = {*out, cuda::std::numeric_limits<float>::max()};
    *out = cuda::std::plus<float>()(values[0], cuda::std::identity()(values[1]));
}

__global__ void images(cudaTextureObject_t in, cudaSurfaceObject_t out) {
    float value = tex1Dfetch<float>(in, 0) + tex2D<float>(in, 0, 0) + tex3D<float>(in, 0, 0, 0);
    value += tex2DLayered<float>(in, 0, 0, 0) + tex2DLod<float>(in, 0, 0, 0) + texCubemap<float>(in, 0, 0, 1);
    value += surf1Dread<float>(out, 0) + surf2Dread<float>(out, 0, 0, cudaBoundaryModeZero);
    value +=
        surf3Dread<float>(out, 0, 0, 0) + surf1DLayeredread<float>(out, 0, 0) + surf2DLayeredread<float>(out, 0, 0, 0);
    value += surfCubemapread<float>(out, 0, 0, 0) + surfCubemapLayeredread<float>(out, 0, 0, 7);
    surf2Dread(&value, out, 0, 0, cudaBoundaryModeTrap);
    surf1Dwrite(value, out, 0);
    surf2Dwrite<float>(value, out, 0, 0, cudaBoundaryModeTrap);
    surf3Dwrite(make_float4(value, 0, 0, 0), out, 0, 0, 0);
    surf1DLayeredwrite(value, out, 0, 0);
    surf2DLayeredwrite(value, out, 0, 0, 0);
    surfCubemapwrite(value, out, 0, 0, 0);
}
