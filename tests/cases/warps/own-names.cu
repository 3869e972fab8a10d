struct Gpu {
  int warpSize;
};

__device__ int warps(int threads, int warpSize) { return threads / warpSize; }

int lanes(const Gpu &gpu) { return gpu.warpSize; }
