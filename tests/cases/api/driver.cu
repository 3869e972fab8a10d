#include <cuda.h>
#include <stdlib.h>

void load(CUdevice device, const float *host, CUmemAllocationProp *prop, CUDA_KERNEL_NODE_PARAMS *node) { // expect: behaviour-differs
    CUcontext context;
    CUmodule module;
    CUdeviceptr data;
    const char *text;
    cuCtxCreate(&context, 0, device);
    cuCtxCreate(&context, NULL, 0, device);
    cuGetErrorString(cuModuleLoad(&module, getenv("KERNELS")), &text); // expect: cuda-module
    cuModuleUnload(module);
    cuMemAlloc(&data, 64);
    cuMemcpyHtoD(data, host, 64);
    cuCtxSynchronize();
    prop->requestedHandleTypes = CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR;
    node->gridDimX = 4;
    node->ctx = context; // expect: unsupported-member
}
