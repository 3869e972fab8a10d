#include <cuda_runtime.h>

__device__ unsigned reduce(unsigned x, unsigned limit) {
    asm("{ .reg .pred %big;");
    asm("setp.ge.u32 %big, %0, %1;" ::"r"(x), "r"(limit));
    const unsigned less = x - limit;
    asm("@%big mov.u32 %0, %1;" : "+r"(x) : "r"(less));
    asm("}");
    // The whole chain is in one statement, so there is nothing to note.
    asm("add.cc.u32 %0, %0, %1; addc.u32 %0, %0, 0;" : "+r"(x) : "r"(less));
    return x;
}

__device__ void declares() {
    asm(".reg .u32 kept;");
}

__device__ unsigned out_of_reach() {
    unsigned x;
    asm("mov.u32 %0, kept;" : "=r"(x)); // expect: ptx-unsupported
    return x;
}
