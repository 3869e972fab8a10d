// 256-bit arithmetic on PTX's carry flag, in the three styles that cryptographic code uses: a chain in one
// statement, a macro for each instruction, and a function for each. The host checks it with plain arithmetic.
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <cuda_runtime.h>

constexpr int LIMBS = 8, THREADS = 96, BLOCKS = 2, COUNT = THREADS * BLOCKS;

struct alignas(8) Number {
    uint32_t limb[LIMBS];
};

struct Results {
    Number sum, difference, modular_sum;
    uint32_t product[2 * LIMBS];
    uint32_t bit_length, odd_lanes_below;
};

// 2^256 - 2^32 - 977
__host__ __device__ inline Number prime() {
    return {{0xfffffc2f, 0xfffffffe, ~0u, ~0u, ~0u, ~0u, ~0u, ~0u}};
}

__device__ uint32_t add(Number &sum, const Number &a, const Number &b) {
    uint64_t x[4], y[4], words[4];
    memcpy(x, a.limb, sizeof x);
    memcpy(y, b.limb, sizeof y);
    uint32_t carry;
    asm("add.cc.u64  %0, %5, %9;\n\t"
        "addc.cc.u64 %1, %6, %10;\n\t"
        "addc.cc.u64 %2, %7, %11;\n\t"
        "addc.cc.u64 %3, %8, %12;\n\t"
        "addc.u32    %4, 0, 0;"
        : "=l"(words[0]), "=l"(words[1]), "=l"(words[2]), "=l"(words[3]), "=r"(carry)
        : "l"(x[0]), "l"(x[1]), "l"(x[2]), "l"(x[3]), "l"(y[0]), "l"(y[1]), "l"(y[2]), "l"(y[3]));
    for (int i = 0, next = 0; i < 4; i++, next += 2)
        asm("mov.b64 {%0, %1}, %2;" : "=r"(sum.limb[next]), "=r"(sum.limb[next + 1]) : "l"(words[i]));
    return carry;
}

#define SUB_FIRST(d, a, b) asm volatile("sub.cc.u32 %0, %1, %2;" : "=r"(d) : "r"(a), "r"(b))
#define SUB_NEXT(d, a, b) \
    asm volatile("subc.cc.u32 %0, %1, %2;" \
                 : "=r"(d) : "r"(a), "r"(b))

// Returns all ones if it borrowed.
__device__ uint32_t subtract(Number &difference, const Number &a, const Number &b) {
    uint32_t borrow, *out = difference.limb;
#pragma unroll
    for (int i = 0; i < LIMBS; i++)
        if (i == 0)
            SUB_FIRST(*out++, a.limb[i], b.limb[i]);
        else
            SUB_NEXT(*out++, a.limb[i], b.limb[i]);
    SUB_NEXT(borrow, 0, 0);
    return borrow;
}

template <bool High> __device__ __forceinline__ void multiply_add(uint32_t &sum, uint32_t a, uint32_t b) {
    if (High)
        asm volatile("madc.hi.cc.u32 %0, %1, %2, %0;" : "+r"(sum) : "r"(a), "r"(b));
    else
        asm volatile("madc.lo.cc.u32 %0, %1, %2, %0;" : "+r"(sum) : "r"(a), "r"(b));
}

__device__ __forceinline__ void clear_carry() {
    asm volatile("{ .reg .u32 unused; add.cc.u32 unused, 0, 0; }");
}

__device__ void multiply(uint32_t *product, const Number &a, const Number &b) {
    memset(product, 0, 2 * sizeof(Number));
    for (int i = 0; i < LIMBS; i++) {
        clear_carry();
#pragma unroll
        for (int j = 0; j < LIMBS; j++)
            multiply_add<false>(product[i + j], a.limb[i], b.limb[j]);
        asm volatile("addc.cc.u32 %0, 0, 0;" : "=r"(product[i + LIMBS]));
#pragma unroll
        for (int j = 0; j < LIMBS; j++)
            multiply_add<true>(product[i + j + 1], a.limb[i], b.limb[j]);
    }
}

// Subtracts the prime once, unless that would go below zero. The predicate outlives its asm statement.
__device__ void add_modulo(Number &sum, const Number &a, const Number &b) {
    Number reduced;
    const uint32_t carry = add(sum, a, b), borrow = subtract(reduced, sum, prime());
    asm volatile("{ .reg .pred %reduce;");
    asm volatile("setp.eq.u32 %reduce, %0, 0; setp.ne.or.u32 %reduce, %1, 0, %reduce;" ::"r"(borrow), "r"(carry));
    for (int i = 0; i < LIMBS; i++)
        asm volatile("@%reduce mov.b32 %0, %1;" : "+r"(sum.limb[i]) : "r"(reduced.limb[i]));
    asm volatile("}");
}

__global__ void compute(const Number *left, const Number *right, Results *all, int count) {
    const int index = blockIdx.x * blockDim.x + threadIdx.x;
    asm volatile("{ .reg .pred past; setp.ge.s32 past, %0, %1; @past exit; }" ::"r"(index), "r"(count));
    const Number &a = left[index], &b = right[index];
    Results &results = all[index];
    add(results.sum, a, b);
    subtract(results.difference, a, b);
    add_modulo(results.modular_sum, a, b);
    multiply(results.product, a, b);

    results.bit_length = 0;
    for (int i = 0; i < LIMBS; i++)
        asm("{ .reg .s32 top; .reg .pred found; bfind.u32 top, %1; setp.ge.s32 found, top, 0;"
            "  @found add.u32 %0, top, %2; }"
            : "+r"(results.bit_length)
            : "r"(a.limb[i]), "r"(32 * i + 1));

    uint32_t below;
    asm("mov.u32 %0, %%lanemask_lt;" : "=r"(below));
    asm("popc.b32 %0, %1;" : "=r"(results.odd_lanes_below) : "r"(__ballot_sync(~0u, a.limb[0] & 1) & below));
}

static int64_t host_add(Number &out, const Number &a, const Number &b, int sign) {
    int64_t carry = 0;
    for (int i = 0; i < LIMBS; i++, carry >>= 32)
        out.limb[i] = uint32_t(carry += a.limb[i] + sign * int64_t(b.limb[i]));
    return carry;
}

static Results host_results(const Number *left, const Number *right, int index) {
    const Number &a = left[index], &b = right[index];
    Results results = {};
    const int64_t carry = host_add(results.sum, a, b, 1);
    host_add(results.difference, a, b, -1);
    if (host_add(results.modular_sum, results.sum, prime(), -1) + carry < 0)
        results.modular_sum = results.sum;
    for (int i = 0; i < LIMBS; i++) {
        uint64_t partial = 0;
        for (int j = 0; j < LIMBS; j++, partial >>= 32)
            results.product[i + j] = uint32_t(partial += uint64_t(a.limb[i]) * b.limb[j] + results.product[i + j]);
        results.product[i + LIMBS] = uint32_t(partial);
    }
    for (int bit = 0; bit < 32 * LIMBS; bit++)
        if (a.limb[bit / 32] >> bit % 32 & 1)
            results.bit_length = bit + 1;
    for (int lane = index / 32 * 32; lane < index; lane++)
        results.odd_lanes_below += left[lane].limb[0] & 1;
    return results;
}

int main() {
    Number *numbers;
    Results *results;
    if (cudaMallocManaged(&numbers, 2 * COUNT * sizeof(Number)) != cudaSuccess ||
        cudaMallocManaged(&results, COUNT * sizeof(Results)) != cudaSuccess)
        return 2;
    memset(results, 0, COUNT * sizeof(Results));
    // Limbs of all zeros and all ones make long carries.
    uint64_t state = 1;
    for (int i = 0; i < 2 * COUNT; i++)
        for (uint32_t &limb : numbers[i].limb) {
            state = state * 6364136223846793005u + 1442695040888963407u;
            limb = state >> 62 == 0 ? 0 : state >> 62 == 1 ? ~0u : uint32_t(state >> 24);
        }

    const int count = COUNT - 32;
    compute<<<BLOCKS, THREADS>>>(numbers, numbers + COUNT, results, count);
    if (cudaDeviceSynchronize() != cudaSuccess)
        return 2;
    int wrong = 0;
    for (int i = 0; i < COUNT; i++) {
        const Results wanted = i < count ? host_results(numbers, numbers + COUNT, i) : Results{};
        wrong += memcmp(&wanted, &results[i], sizeof wanted) != 0;
    }
    printf("%d of %d wrong\n", wrong, COUNT);
    return wrong != 0;
}
