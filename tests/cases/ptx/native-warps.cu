// flags: --warp native
#include <cuda_runtime.h>

__global__ void kernel(unsigned *out) {
    asm("mov.u32 %0, %%lanemask_lt;" : "=r"(out[0])); // expect: ptx-unsupported
    asm("mov.u32 %0, %%tid.y;" : "=r"(out[1]));
}
