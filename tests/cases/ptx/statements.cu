#include <cuda_runtime.h>

template <int A, int B> struct Pair { static const int first = A; };

__global__ void shapes(unsigned *out, unsigned x) {
    asm("bfe.u32 %0, %1, 4, 8;" : "=r"(out[0]) : "r"(x));
    // Operands are evaluated once, and are still ported.
    asm("mul.hi.u32 %0, %1, %1;" : "=r"(*out++) : "r"(__shfl_xor_sync(~0u, x++, 1) + cudaSuccess));
    if (x)
        __asm__ __volatile__("{ .reg .pred p; /* odd? */ setp.ne.u32 p, %1, 0;\n\t"
                             "@p add.u32 %0, %0, %2; }" // a comment
                             : "+r"(x)
                             : "r"(x & 1), "n"(Pair<3, 4>::first));
    else
        asm(R"ptx(not.b32 %0, %1;)ptx" : "=r"(x) : "0"(x + 1));
    asm("or.b32\040%0,\x20%0, 1;" : "+r"(x));
#if 0
    asm volatile("membar.gl;" ::: "memory");
#endif
    asm volatile("exit;");
}

__device__ float opaque(float x) {
    asm volatile("" : "+f"(x)::"memory");
    return x;
}
