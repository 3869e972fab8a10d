// Thrust on a stream, through the CUDA back end's own policy, with one of CUB's device-wide calls.
#include <thrust/device_vector.h>
#include <thrust/sequence.h>
#include <thrust/system/cuda/execution_policy.h>

#include <cstdio>
#include <cub/device/device_reduce.cuh>

int main() {
  const int n = 3000;
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  thrust::device_vector<int> numbers(n), total(1);
  thrust::sequence(thrust::cuda::par.on(stream), numbers.begin(), numbers.end(), 1);

  const int *in = thrust::raw_pointer_cast(numbers.data());
  int *out = thrust::raw_pointer_cast(total.data());
  size_t bytes = 0;
  void *scratch = nullptr;
  cub::DeviceReduce::Sum(scratch, bytes, in, out, n, stream);
  cudaMalloc(&scratch, bytes);
  cub::DeviceReduce::Sum(scratch, bytes, in, out, n, stream);
  cudaStreamSynchronize(stream);

  const int got = total[0];
  printf("got %d, want %d\n", got, n * (n + 1) / 2);
  return got != n * (n + 1) / 2;
}
