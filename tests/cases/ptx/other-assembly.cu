int renamed(int) asm("other_name");
#define BARRIER() asm volatile("" ::: "memory")
#define PAUSE "pause"

unsigned host(unsigned x, unsigned long long wide) {
    register long frame asm("rsp");
    asm volatile(PAUSE);
    asm("bswap %0" : "+r"(x));
    asm volatile("" : "+r"(x));
    asm("mulq %2;" : "=a"(wide), "=d"(frame) : "rm"(wide) : "cc");
    asm("add.w %0, %0, #1; vadd.f32 q0, q1, q2;" : "+r"(x));
    return x;
}

__device__ unsigned device(unsigned x) {
    BARRIER();
    asm volatile("// a mark in the listing");
    asm("v_add_u32 %0, %0, 1" : "+v"(x));
    asm volatile("s_waitcnt lgkmcnt(0);");
    return x;
}
