// Kernels as they are written in CUDA. native.hip has the same ones as they are written in HIP.
extern "C" __global__ void warp_sum(const float *in, float *out) {
    float sum = in[blockIdx.x * blockDim.x + threadIdx.x];
    for (int step = warpSize / 2; step; step /= 2)
        sum += __shfl_down_sync(0xffffffff, sum, step);
    if (threadIdx.x % warpSize == 0)
        out[threadIdx.x / warpSize] = sum;
}

extern "C" __global__ void ballot_compaction(const int *in, int *out, int *count) {
    const int value = in[blockIdx.x * blockDim.x + threadIdx.x], lane = threadIdx.x % warpSize;
    const unsigned keepers = __ballot_sync(0xffffffff, value > 0);
    int base = 0;
    if (lane == 0)
        base = atomicAdd(count, __popc(keepers));
    base = __shfl_sync(0xffffffff, base, 0);
    if (value > 0)
        out[base + __popc(keepers & ((1u << lane) - 1))] = value;
}

extern "C" __global__ void dp4a_loop(const int *a, const int *b, int *out, int n) {
    int sum = 0;
    for (int i = threadIdx.x; i < n; i += blockDim.x)
        sum = __dp4a(a[i], b[i], sum);
    out[threadIdx.x] = sum;
}
