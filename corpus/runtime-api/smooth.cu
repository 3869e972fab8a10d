// Smooths a signal three ways: with streams, with a graph, and with a kernel that NVRTC compiles at run time.
#include <cuda.h>
#include <cuda_profiler_api.h>
#include <cuda_runtime.h>
#include <device_launch_parameters.h>
#include <nvrtc.h>

#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

#define COUNT 4096
#define CHECK(call) check((call), #call)
#define CHECK_DRIVER(call) checkDriver((call), #call)

static const char *hintFor(cudaError_t status) {
    switch (status) {
    case cudaErrorMemoryAllocation:
        return "try a shorter signal";
    case cudaErrorIllegalInstruction:
    case cudaErrorMisalignedAddress:
    case cudaErrorLaunchFailure:
        return "the kernel crashed";
    case cudaErrorNoKernelImageForDevice:
        return "build for this GPU";
    default:
        return "";
    }
}

static void check(cudaError_t status, const char *call) {
    if (status == cudaSuccess)
        return;
    fprintf(stderr, "%s: %s %s\n", call, cudaGetErrorString(status), hintFor(status));
    exit(1);
}

static void checkDriver(CUresult status, const char *call) {
    if (status == CUDA_SUCCESS)
        return;
    const char *text = nullptr;
    cuGetErrorString(status, &text);
    fprintf(stderr, "%s: %s\n", call, text);
    exit(1);
}

__constant__ float weights[3];
__device__ int passes;

template <typename T, int Stride> __global__ void smooth(const T *in, T *out, int count) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= Stride && i + Stride < count)
        out[i] = weights[0] * in[i - Stride] + weights[1] * in[i] + weights[2] * in[i + Stride];
    if (i == 0)
        passes++;
}

static void CUDART_CB announce(void *label) {
    puts(static_cast<const char *>(label));
}

static int tune() {
    struct cudaFuncAttributes attributes;
    CHECK(cudaDeviceSetCacheConfig(cudaFuncCachePreferL1));
    CHECK(cudaFuncGetAttributes(&attributes, smooth<float, 1>));
    CHECK(cudaFuncSetCacheConfig(smooth<float, 1>, cudaFuncCachePreferL1));
    CHECK(cudaFuncSetAttribute(smooth<float, 1>, cudaFuncAttributePreferredSharedMemoryCarveout,
                               cudaSharedmemCarveoutMaxL1));
    int grid = 0, block = 0;
    size_t limit = attributes.maxThreadsPerBlock;
    CHECK(cudaOccupancyMaxPotentialBlockSize(&grid, &block, smooth<float, 1>, 0, limit));
    return block;
}

static void runOnStream(float *in, float *out, int block, cudaStream_t stream) {
    static const float taps[3] = {0.25f, 0.5f, 0.25f};
    cudaEvent_t done;
    int count = COUNT, seen = 0;
    void *arguments[] = {&in, &out, &count};
    CHECK(cudaEventCreate(&done, cudaEventBlockingSync));
    CHECK(cudaMemcpyToSymbolAsync(weights, taps, sizeof taps));
    CHECK(cudaDeviceSynchronize());
    CHECK(cudaLaunchKernel(smooth<float, 1>, (count + block - 1) / block, block, arguments, 0, stream));
    CHECK(cudaLaunchHostFunc(stream, announce, const_cast<char *>("smoothed")));
    CHECK(cudaEventRecord(done, stream));
    CHECK(cudaEventSynchronize(done));
    CHECK(cudaMemcpyFromSymbol(&seen, passes, sizeof seen));
    CHECK(cudaEventDestroy(done));
}

static void runAsGraph(float *in, float *out, int block, cudaStream_t stream) {
    static const int zero = 0;
    cudaGraph_t graph;
    cudaGraphNode_t reset, kernel;
    cudaGraphExec_t exec;
    int count = COUNT;
    void *arguments[] = {&in, &out, &count};
    cudaKernelNodeParams params = {};
    params.func = (void *)smooth<float, 2>;
    params.gridDim = dim3((count + block - 1) / block);
    params.blockDim = dim3(block);
    params.kernelParams = arguments;
    CHECK(cudaGraphCreate(&graph, 0));
    CHECK(cudaGraphAddMemcpyNodeToSymbol(&reset, graph, nullptr, 0, passes, &zero, sizeof zero, 0, cudaMemcpyHostToDevice));
    CHECK(cudaGraphAddKernelNode(&kernel, graph, nullptr, 0, &params));
    CHECK(cudaGraphAddDependencies(graph, &reset, &kernel, nullptr, 1));
    CHECK(cudaGraphInstantiate(&exec, graph));
    cudaGraphExecUpdateResultInfo update;
    CHECK(cudaGraphExecUpdate(exec, graph, &update));
    if (update.result == cudaGraphExecUpdateSuccess)
        CHECK(cudaGraphLaunch(exec, stream));
    CHECK(cudaStreamSynchronize(stream));
    CHECK(cudaGraphExecDestroy(exec));
    CHECK(cudaGraphDestroy(graph));
}

static std::vector<char> compile(const std::string &source) {
    nvrtcProgram program;
    const char *const options[] = {"-DGAIN=2.0f"};
    size_t size = 0;
    nvrtcResult status = nvrtcCreateProgram(&program, source.c_str(), "filter", 0, nullptr, nullptr);
    if (status == NVRTC_SUCCESS)
        status = nvrtcCompileProgram(program, 1, options);
    if (status != NVRTC_SUCCESS) {
        fprintf(stderr, "%s\n", nvrtcGetErrorString(status));
        exit(1);
    }
    nvrtcGetPTXSize(program, &size);
    std::vector<char> code(size);
    nvrtcGetPTX(program, code.data());
    nvrtcDestroyProgram(&program);
    return code;
}

static void runFilter(const std::string &source, const float *signal, float *result) {
    CUdevice device;
    CUcontext context;
    CUctxCreateParams settings = {};
    CUmodule module;
    CUfunction filter;
    CUdeviceptr data;
    CUstream stream;
    int grid = 0, block = 0;
    CHECK_DRIVER(cuInit(0));
    CHECK_DRIVER(cuDeviceGet(&device, 0));
    CHECK_DRIVER(cuCtxCreate(&context, &settings, CU_CTX_SCHED_BLOCKING_SYNC, device));
    CHECK_DRIVER(cuStreamCreate(&stream, CU_STREAM_NON_BLOCKING));
    CHECK_DRIVER(cuModuleLoadData(&module, compile(source).data()));
    CHECK_DRIVER(cuModuleGetFunction(&filter, module, "filter"));
    CHECK_DRIVER(cuOccupancyMaxPotentialBlockSize(&grid, &block, filter, nullptr, 0, 256));
    CHECK_DRIVER(cuMemAlloc(&data, COUNT * sizeof(float)));
    CHECK_DRIVER(cuMemcpyHtoD(data, signal, COUNT * sizeof(float)));
    void *arguments[] = {&data};
    CHECK_DRIVER(cuLaunchKernel(filter, COUNT / block, 1, 1, block, 1, 1, 0, stream, arguments, nullptr));
    CHECK_DRIVER(cuCtxSynchronize());
    CHECK_DRIVER(cuMemcpyDtoH(result, data, COUNT * sizeof(float)));
    CHECK_DRIVER(cuMemFree(data));
    CHECK_DRIVER(cuModuleUnload(module));
    CHECK_DRIVER(cuCtxDestroy(context));
}

int main(int argc, char **argv) {
    float *signal, *mapped, *result;
    cudaStream_t stream;
    CHECK(cudaMallocHost(&signal, COUNT * sizeof(float)));
    CHECK(cudaHostGetDevicePointer(&mapped, signal, 0));
    CHECK(cudaMallocManaged(&result, COUNT * sizeof(float)));
    CHECK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    for (int i = 0; i < COUNT; i++)
        signal[i] = float(i % 7);

    cudaMemLocation gpu = {cudaMemLocationTypeDevice, 0}, host = {cudaMemLocationTypeHost, 0};
    CHECK(cudaMemAdvise(result, COUNT * sizeof(float), cudaMemAdviseSetPreferredLocation, gpu));
    CHECK(cudaMemPrefetchAsync(result, COUNT * sizeof(float), gpu, 0, stream));

    int block = tune();
    CHECK(cudaProfilerStart());
    runOnStream(mapped, result, block, stream);
    runAsGraph(mapped, result, block, stream);
    CHECK(cudaProfilerStop());
    CHECK(cudaMemPrefetchAsync(result, COUNT * sizeof(float), host, 0));
    if (argc > 1)
        runFilter(argv[1], signal, result);
    printf("%g\n", result[COUNT / 2]);

    CHECK(cudaFreeHost(signal));
    CHECK(cudaFree(result));
    return 0;
}
