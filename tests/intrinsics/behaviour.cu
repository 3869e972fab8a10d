// What is not a function of numbers alone: atomics, cache hints, copies, host overloads and constants.
#include <cuComplex.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_pipeline_primitives.h>
#include <math_constants.h>

#include <algorithm>
#include <cstdio>

__managed__ int failures;
#define CHECK(...) ((__VA_ARGS__) || (printf("line %d: %s\n", __LINE__, #__VA_ARGS__), ++failures))

constexpr int THREADS = 96;

struct Totals {
    __half halves[4];
    __half2 half_pair;
    __nv_bfloat16 bfloats[2];
    __nv_bfloat162 bfloat_pair;
    float4 vector;
    double real;
    long long bits;
    int least, most, down, lock;
    unsigned up_to_nine, down_from_nine;
    unsigned short tickets[2];
};

__global__ void add_up(Totals *t) {
    const uint3 index = threadIdx;
    const dim3 block = blockIdx;
    const int me = index.x + block.x;
    atomicAdd(&t->halves[me % 3], __half(1.0f));
    atomicAdd(&t->half_pair, __floats2half2_rn(1, -2));
    atomicAdd(&t->bfloats[1], __float2bfloat16_rn(2));
    atomicAdd(&t->bfloat_pair, __floats2bfloat162_rn(0.5f, 1));
    atomicAdd(&t->vector, make_float4(1, 2, 3, 4));
    atomicAdd_block(&t->real, 1);
    atomicOr(&t->bits, 1ll << me % 63);
    atomicMin_block(&t->least, -me);
    atomicMax_block(&t->most, me);
    atomicSub_block(&t->down, 2);
    atomicCAS_block(&t->lock, 0, 7);
    atomicInc_block(&t->up_to_nine, 9);
    atomicDec_system(&t->down_from_nine, 9);
    for (unsigned short seen = 0, expected = 1; seen != expected;)
        expected = seen, seen = atomicCAS(&t->tickets[1], expected, (unsigned short)(expected + 1));
}

__global__ void check_totals(Totals *t) {
    CHECK(__half2float(t->halves[1]) == THREADS / 3 && __half2float(t->halves[3]) == 0);
    CHECK(__low2float(t->half_pair) == THREADS && __high2float(t->half_pair) == -2 * THREADS);
    CHECK(float(t->bfloats[0]) == 0 && float(t->bfloats[1]) == 2 * THREADS);
    CHECK(__low2float(t->bfloat_pair) == THREADS / 2 && __high2float(t->bfloat_pair) == THREADS);
    CHECK(t->vector.x == THREADS && t->vector.y == 2 * THREADS && t->vector.w == 4 * THREADS);
    CHECK(t->real == THREADS && t->bits == 0x7fffffffffffffff);
    CHECK(t->least == 1 - THREADS && t->most == THREADS - 1 && t->down == -2 * THREADS);
    CHECK(t->up_to_nine == THREADS % 10 && t->down_from_nine == 10 - THREADS % 10);
    CHECK(t->tickets[0] == 0 && t->tickets[1] == THREADS);
    CHECK(atomicExch_block(&t->lock, 6) == 7 && atomicAnd_block(&t->lock, 3) == 6);
    CHECK(atomicXor_block(&t->lock, 3) == 2 && atomicOr_block(&t->lock, 4) == 1 && t->lock == 5);
    CHECK(__half2float(atomicAdd(&t->halves[0], __half(1.0f))) == THREADS / 3);
}

// Passes a value through every hint. The bytes after it must stay.
template <class T> __device__ bool survives_hints(unsigned char *bytes) {
    for (unsigned i = 0; i < 7 * sizeof(T); i++)
        bytes[i] = i < sizeof(T) ? i + 1 : 0;
    T *values = reinterpret_cast<T *>(bytes);
    __stcs(values + 1, __ldcs(values));
    __stcg(values + 2, __ldcg(values + 1));
    __stwt(values + 3, __ldcv(values + 2));
    __stwb(values + 4, __ldca(values + 3));
    __stcs(values + 5, __ldlu(values + 4));
    values[0] = __ldg(values + 5);
    for (unsigned i = 0; i < 7 * sizeof(T); i++)
        if (bytes[i] != (i < 6 * sizeof(T) ? i % sizeof(T) + 1 : 0))
            return false;
    return true;
}

__global__ void move_memory(const __grid_constant__ int4 pattern, unsigned char *bytes) {
    CHECK(survives_hints<char>(bytes) && survives_hints<int>(bytes) && survives_hints<double>(bytes));
    CHECK(survives_hints<int4>(bytes) && survives_hints<ushort4>(bytes) && survives_hints<uchar2>(bytes));
    CHECK(survives_hints<__half>(bytes) && survives_hints<__nv_bfloat16>(bytes));
    CHECK(survives_hints<__nv_bfloat162>(bytes));

    __shared__ __align__(16) int staged[8];
    *reinterpret_cast<int4 *>(bytes) = pattern;
    staged[6] = staged[7] = -1;
    __pipeline_memcpy_async(staged, bytes, 16);
    __pipeline_memcpy_async(staged + 4, bytes, 16, 8);
    __pipeline_commit();
    __nanosleep(100);
    __pipeline_wait_prior(0);
    CHECK(staged[3] == pattern.w && staged[5] == pattern.y && staged[6] == 0 && staged[7] == 0);
    const unsigned offset = __cvta_generic_to_shared(staged);
    CHECK(*static_cast<int *>(__cvta_shared_to_generic(offset + sizeof(int))) == pattern.y);
}

__host__ __device__ bool near(double value, double expected, double tolerance = 1e-15) {
    return fabs(value - expected) <= tolerance * fabs(expected);
}

__host__ __device__ void check_overloads() {
    const size_t large = 1ull << 40;
    CHECK(min(large, large + 1) == large && max(1.25f, 1.5f) == 1.5f && max(NAN, 2.0) == 2);
    CHECK(isfinite(1.0f) && signbit(-0.0) && !isnan(1.0));
    CHECK(min(-1, 2u) == 2 && sizeof(min(-1, 2u)) == sizeof(unsigned) && sizeof(rsqrt(4.0f)) == sizeof(float));
    CHECK(near(cuCabsf(make_cuComplex(3e30f, 4e30f)), 5e30, 1e-6) &&
          near(cuCabs(make_cuDoubleComplex(3e-200, 4e-200)), 5e-200));
    const cuComplex quotient = cuCdivf(make_cuComplex(-5e30f, 1e31f), make_cuComplex(1e30f, 2e30f));
    CHECK(near(cuCrealf(quotient), 3, 1e-6) && near(cuCimagf(quotient), 4, 1e-6));
    CHECK(near(cuCimag(cuCdiv(make_cuDoubleComplex(-5e200, 1e201), make_cuDoubleComplex(1e200, 2e200))), 4));
}

__global__ void check_overloads_on_device() {
    check_overloads();
    CHECK(isinf(CUDART_INF_F) && isnan(CUDART_NAN) && float(CUDART_MAX_NORMAL_FP16) == 65504);
}

void check_host_maths() {
    using namespace std;
    CHECK(min(2ul, 3ul) == 2 && max(2.5, 3.5) == 3.5 && max(2.5f, 1.0) == 2.5);
    CHECK(rsqrtf(4) == 0.5f && rcbrt(8.0) == 0.5 && sinpi(1e15 + 1) == 0 && near(cospi(2 / 3.0), -0.5));
    float sine, cosine;
    sincospif(-0.5f, &sine, &cosine);
    CHECK(sine == -1 && cosine == 0);
    for (double x : {1e-200, -0.01, 0.4, 0.6, -0.9})
        CHECK(near(erfinv(erf(x)), x));
    for (double x : {-0.7, 0.5, 3.0, 25.0})
        CHECK(near(erfcinv(erfc(x)), x) && near(erfcx(x), exp(x * x) * erfc(x), 1e-14));
    CHECK(near(normcdfinv(0.975), 1.959963984540054) && near(normcdf(-1.959963984540054), 0.025, 1e-14));
    CHECK(erfinv(1.0) == INFINITY && std::isnan(erfinv(2.0)) && erfcinv(1.0) == 0 && erfcinv(2.0) == -INFINITY);
}

int main() {
    Totals *totals;
    unsigned char *bytes;
    cudaMallocManaged(&totals, sizeof *totals);
    cudaMallocManaged(&bytes, 256);
    cudaMemset(totals, 0, sizeof *totals);
    add_up<<<1, THREADS>>>(totals);
    check_totals<<<1, 1>>>(totals);
    move_memory<<<1, 1>>>(make_int4(1, 2, 3, 4), bytes);
    check_overloads_on_device<<<1, 1>>>();
    cudaDeviceSynchronize();
    check_overloads();
    check_host_maths();
    printf("%d failures\n", failures);
    return failures != 0;
}
