// Written for CUDA 10: today's nvcc rejects most of it.
#include <cuda.h>
#include <cuda_gl_interop.h>

texture<float, cudaTextureType2D, cudaReadModeElementType> image;

__global__ void sample(float *out) {
    *out = tex2D(image, 0.5f, 0.5f);
}

int run(cudaArray *array, GLuint buffer, float *out, cudaGraph_t graph, cudaGraphNode_t *nodes, cudaStream_t stream) {
    struct cudaGraphicsResource *resource;
    cudaGLSetGLDevice(0);
    cudaGraphicsGLRegisterBuffer(&resource, buffer, cudaGraphicsMapFlagsWriteDiscard);
    image.filterMode = cudaFilterModeLinear;
    cudaBindTextureToArray(image, array);
    cudaMemAdvise(out, 4, cudaMemAdviseSetReadMostly, 0);
    cudaMemPrefetchAsync(out, 4, cudaCpuDeviceId, stream);
    sample<<<1, 1>>>(out);
    cudaThreadSynchronize();
    cudaUnbindTexture(image);

    cudaGraphExec_t exec;
    cudaGraphExecUpdateResult result;
    cudaGraphAddDependencies(graph, nodes, nodes + 1, 1);
    cudaGraphInstantiate(&exec, graph, NULL, NULL, 0);
    cudaGraphExecUpdate(exec, graph, nodes, &result);

    CUcontext context;
    cudaPointerAttributes where;
    cuCtxCreate(&context, 0, 0);
    cudaPointerGetAttributes(&where, out);
    switch (cudaThreadExit()) {
    case cudaErrorInvalidTexture:
    case cudaErrorTextureNotBound:
    case cudaErrorExternalDevice:
    case cudaErrorInvalidChannelDescriptor:
    case cudaErrorApiFailureBase:
        return -1;
    default:
        return where.memoryType == cudaMemoryTypeDevice;
    }
}
