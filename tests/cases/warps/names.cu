#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
namespace cg = cooperative_groups;

#define SWAP(v) __shfl_xor_sync(0xffffffff, v, 1)

__global__ void kernel(int *out) {
  out[0] = SWAP(out[1]) + __shfl_down(out[2], warpSize / 2) + __any(out[3]);
  out[1] = cg::reduce(cg::coalesced_threads(), __reduce_add_sync(__activemask(), 1), cg::plus<int>());
  cg::this_cluster().sync(); // expect: unsupported-name
}

int lanes(const cudaDeviceProp *device, int *queried) {
  cudaDeviceGetAttribute(queried, cudaDevAttrWarpSize, 0);
  return device->warpSize;
}
