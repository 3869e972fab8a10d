// Warp-level algorithms as CUDA programs write them, full of the number 32, checked against loops on the host.
#include <cmath>
#include <cstdio>
#include <cstdlib>

#define FULL_MASK 0xffffffffu
constexpr int THREADS = 160, WARPS = THREADS / 32, N = 1000, BINS = 16, COLUMNS = 77;

template <class T>
__device__ T warp_sum(T value) {
  for (int offset = warpSize / 2; offset > 0; offset >>= 1) value += __shfl_down_sync(FULL_MASK, value, offset);
  return value;
}

__global__ void total(const int *in, unsigned long long *out) {
  extern __shared__ long long partial[];
  long long sum = 0;
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < N; i += gridDim.x * blockDim.x) sum += in[i];
  sum = warp_sum(sum);
  if ((threadIdx.x & 31) == 0) partial[threadIdx.x >> 5] = sum;
  __syncthreads();
  if (threadIdx.x < 32) {
    sum = warp_sum(threadIdx.x < blockDim.x / warpSize ? partial[threadIdx.x] : 0);
    if (threadIdx.x == 0) atomicAdd(out, sum);
  }
}

__global__ void prefix_sums(const int *in, int *out) {
  __shared__ int carried[WARPS];
  const int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
  int value = in[threadIdx.x];
  for (int step = 1; step < 32; step *= 2) {
    const int earlier = __shfl_up_sync(FULL_MASK, value, step);
    if (lane >= step) value += earlier;
  }
  if (lane == 31) carried[warp] = value;
  __syncthreads();
  for (int before = 0; before < warp; before++) value += carried[before];
  out[threadIdx.x] = value;
}

__global__ void keep_multiples_of_three(const int *in, int *out, int *count) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x, lane = threadIdx.x & 31;
  const unsigned keepers = __ballot_sync(FULL_MASK, i < N && in[i] % 3 == 0);
  if (!(keepers >> lane & 1)) return;
  const int leader = __ffs((int)keepers) - 1;
  int base;
  if (lane == leader) base = atomicAdd(count, __popc(keepers));
  out[__shfl_sync(keepers, base, leader) + __popc(keepers & ((1u << lane) - 1))] = in[i];
}

__global__ void histogram(const int *in, int *bins) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const unsigned in_range = __ballot_sync(FULL_MASK, i < N);
  if (i >= N) return;
  const unsigned peers = __match_any_sync(in_range, in[i] % BINS);
  if (threadIdx.x % 32 == 31 - __clz((int)peers)) atomicAdd(&bins[in[i] % BINS], __popc(peers));
}

__global__ void radix_sort(const int *in, int *out) {
  __shared__ int keys[THREADS], ones_in[WARPS];
  const int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
  int key = in[threadIdx.x];
  for (int bit = 0; bit < 20; bit++) {
    const unsigned ones = __ballot_sync(FULL_MASK, key >> bit & 1);
    if (lane == 0) ones_in[warp] = __popc(ones);
    __syncthreads();
    const int count = lane < WARPS ? ones_in[lane] : 0;
    const int all_ones = __reduce_add_sync(FULL_MASK, count);
    const int ones_before = __reduce_add_sync(FULL_MASK, lane < warp ? count : 0) + __popc(ones & ((1u << lane) - 1));
    keys[key >> bit & 1 ? THREADS - all_ones + ones_before : threadIdx.x - ones_before] = key;
    __syncthreads();
    key = keys[threadIdx.x];
  }
  out[threadIdx.x] = key;
}

// One warp for each row.
__global__ void softmax(const int *in, float *out) {
  const int start = threadIdx.y * COLUMNS;
  float top = -INFINITY, sum = 0;
  for (int c = threadIdx.x; c < COLUMNS; c += 32) top = fmaxf(top, in[start + c] * 1e-5f);
  for (int bit = 16; bit; bit /= 2) top = fmaxf(top, __shfl_xor_sync(FULL_MASK, top, bit));
  for (int c = threadIdx.x; c < COLUMNS; c += 32) sum += expf(in[start + c] * 1e-5f - top);
  sum = __shfl_sync(FULL_MASK, warp_sum(sum), 0);
  for (int c = threadIdx.x; c < COLUMNS; c += 32) out[start + c] = expf(in[start + c] * 1e-5f - top) / sum;
}

template <class T>
T *zeros(int count) {
  T *memory;
  cudaMallocManaged(&memory, count * sizeof(T));
  cudaMemset(memory, 0, count * sizeof(T));
  return memory;
}

static int failures;
static void expect(bool right, const char *what) {
  if (!right && failures++ < 10) printf("wrong: %s\n", what);
}

int main() {
  cudaDeviceProp device;
  int lanes = 0, units = 0;
  cudaGetDeviceProperties(&device, 0);
  cudaDeviceGetAttribute(&lanes, cudaDevAttrWarpSize, 0);
  cudaDeviceGetAttribute(&units, cudaDevAttrMultiProcessorCount, 0);
  expect(device.warpSize == 32 && lanes == 32, "the host's warp size");
  expect(units == device.multiProcessorCount, "another attribute");

  int *in = zeros<int>(N), *scanned = zeros<int>(THREADS), *kept = zeros<int>(N), *count = zeros<int>(1);
  int *bins = zeros<int>(BINS), *sorted = zeros<int>(THREADS);
  auto *sum = zeros<unsigned long long>(1);
  float *shares = zeros<float>(WARPS * COLUMNS);
  cudaDeviceSynchronize();
  for (int i = 0; i < N; i++) in[i] = (i * 2654435761u >> 7) % 1000000;

  const int blocks = (N + THREADS - 1) / THREADS;
  total<<<3, THREADS, THREADS / device.warpSize * sizeof(long long)>>>(in, sum);
  prefix_sums<<<1, THREADS>>>(in, scanned);
  keep_multiples_of_three<<<blocks, THREADS>>>(in, kept, count);
  histogram<<<blocks, THREADS>>>(in, bins);
  radix_sort<<<1, THREADS>>>(in, sorted);
  softmax<<<1, dim3(lanes, WARPS)>>>(in, shares);
  expect(cudaDeviceSynchronize() == cudaSuccess, "a launch");

  long long running = 0, unkept = 0;
  for (int i = 0; i < N; i++) {
    running += in[i];
    if (i < THREADS) expect(scanned[i] == running, "prefix sums");
    unkept += (in[i] % 3 == 0 ? in[i] : 0) - (i < *count ? kept[i] : 0);
    bins[in[i] % BINS]--;
  }
  expect((long long)*sum == running, "total");
  expect(unkept == 0, "compaction");
  for (int bin = 0; bin < BINS; bin++) expect(bins[bin] == 0, "histogram");
  for (int i = 0; i < WARPS * COLUMNS; i++) {
    double whole = 0;
    for (int c = 0; c < COLUMNS; c++) whole += exp((in[i / COLUMNS * COLUMNS + c] - in[i]) * 1e-5);
    expect(fabs(shares[i] * whole - 1) < 1e-4, "softmax");
  }
  qsort(in, THREADS, sizeof(int), [](const void *a, const void *b) { return *(const int *)a - *(const int *)b; });
  for (int i = 0; i < THREADS; i++) expect(sorted[i] == in[i], "radix sort");
  printf("%d failed\n", failures);
  return failures != 0;
}
