#include <cstdio>
extern "C" {
#include <cuda_runtime.h>
void wait(void) { cudaDeviceSynchronize(); }
}
