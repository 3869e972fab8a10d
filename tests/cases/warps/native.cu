// flags: --warp native
#define WARP_SIZE 64

__global__ void kernel(int *out) {
  out[0] = __shfl_down_sync(0xffffffffffffffff, out[1], warpSize / 2) + __shfl(out[2], 63);
}

int lanes(const cudaDeviceProp &device, int *queried) {
  cudaDeviceGetAttribute(queried, cudaDevAttrWarpSize, 0);
  return device.warpSize;
}
