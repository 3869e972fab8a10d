#include <cuda_runtime.h>

#define ASM asm volatile
#define LANE(lane) ASM("mov.u32 %0, %%laneid;" : "=r"(lane))
#define SWAP_HALVES(x) \
    asm("{ .reg .b16 low, high;" \
        "mov.b32 {low, high}, %0; mov.b32 %0, {high, low}; }" \
        : "+r"(x))
#define ADD_FIRST(d, a, b) asm volatile("add.cc.u32 %0, %1, %2;" : "=r"(d) : "r"(a), "r"(b));
#define ADD_LAST(d, a, b) asm volatile("addc.u32 %0, %1, %2;" : "=r"(d) : "r"(a), "r"(b)); // expect: ptx-carry
#define ROW(y) asm("mov.u32 %0, %%tid.y;" : "=r"(y))
#ifdef __LP64__
#define POINTER "l"
#else
#define POINTER "r"
#endif
#define ONCE(statement) statement

__global__ void kernel(unsigned *out) {
    LANE(out[0]);
    ROW(out[6]);
    SWAP_HALVES(out[1]);
    ADD_FIRST(out[2], out[2], 1)
    ADD_LAST(out[3], out[3], 0)
    ONCE(asm("ld.global.v2.u32 {%0, %1}, [%2+8];" : "=r"(out[4]), "=r"(out[5]) : POINTER(out)));
}
