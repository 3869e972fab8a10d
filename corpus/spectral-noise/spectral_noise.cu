// Makes a random field with a power-law spectrum: white noise from cuRAND is shaped between two FFTs, and then
// sampled at random points by generators that run on the device.
#include <cstdio>
#include <stdexcept>
#include <string>

#include <cufft.h>
#include <curand.h>
#include <curand_kernel.h>

constexpr int kSide = 256, kHalf = kSide / 2 + 1, kWalkers = 1024;

static void check(cufftResult result)
{
    switch (result) {
    case CUFFT_SUCCESS: return;
    case CUFFT_ALLOC_FAILED: throw std::bad_alloc();
    case CUFFT_NVRTC_FAILURE: throw std::runtime_error("the FFT kernels did not compile");
    default: throw std::runtime_error("FFT error " + std::to_string(result));
    }
}

static void check(curandStatus_t status)
{
    if (status != CURAND_STATUS_SUCCESS) throw std::runtime_error("generator error " + std::to_string(status));
}

__global__ void shape(cufftComplex *spectrum, float exponent)
{
    int column = blockIdx.x * blockDim.x + threadIdx.x, row = blockIdx.y;
    if (column >= kHalf) return;
    float wavenumber = hypotf(column, row < kHalf ? row : row - kSide);
    float gain = wavenumber > 0 ? powf(wavenumber, exponent / 2) / (kSide * kSide) : 0;
    cufftComplex &mode = spectrum[row * kHalf + column];
    mode = cuCmulf(mode, make_cuFloatComplex(gain, 0));
}

__global__ void seed(curandState *states, unsigned long long value)
{
    int walker = blockIdx.x * blockDim.x + threadIdx.x;
    curand_init(value, walker, 0, &states[walker]);
}

__device__ int random_cell(curandStateXORWOW_t *state) { return curand(state) % (kSide * kSide); }

__global__ void sample(const cufftReal *field, curandState *states, float *mean_square)
{
    int walker = blockIdx.x * blockDim.x + threadIdx.x;
    curandStatePhilox4_32_10_t instrument;
    curand_init(99, walker, 0, &instrument);
    float2 error = curand_normal2(&instrument);
    float reading = field[random_cell(&states[walker])] * (1 + 0.01f * error.x) + 0.001f * error.y;
    if (curand_uniform(&states[walker]) > 0.5f) atomicAdd(mean_square, 2 * reading * reading / kWalkers);
}

int main()
{
    cufftReal *field;
    cufftComplex *spectrum;
    curandState *states;
    float *mean_square;
    cudaMalloc(&field, kSide * kSide * sizeof *field);
    cudaMalloc(&spectrum, kSide * kHalf * sizeof *spectrum);
    cudaMalloc(&states, kWalkers * sizeof *states);
    cudaMallocManaged(&mean_square, sizeof *mean_square);
    *mean_square = 0;

    curandGenerator_t generator;
    check(curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_MRG32K3A));
    check(curandSetPseudoRandomGeneratorSeed(generator, 2024));
    check(curandGenerateNormal(generator, field, kSide * kSide, 0, 1));

    cufftHandle forward, backward, columns;
    int length = kSide;
    check(cufftPlan2d(&forward, kSide, kSide, CUFFT_R2C));
    check(cufftPlan1d(&backward, kSide, CUFFT_C2R, kSide));
    check(cufftPlanMany(&columns, 1, &length, &length, kHalf, 1, &length, kHalf, 1, CUFFT_C2C, kHalf));
    check(cufftExecR2C(forward, field, spectrum));
    shape<<<dim3((kHalf + 63) / 64, kSide), 64>>>(spectrum, -3);
    // The inverse goes one axis at a time: down the columns in place, then along the rows.
    check(cufftExecC2C(columns, spectrum, spectrum, CUFFT_INVERSE));
    check(cufftExecC2R(backward, spectrum, field));

    seed<<<kWalkers / 128, 128>>>(states, 7);
    sample<<<kWalkers / 128, 128>>>(field, states, mean_square);
    cudaDeviceSynchronize();
    printf("mean square %g\n", *mean_square);

    for (cufftHandle plan : {forward, backward, columns}) check(cufftDestroy(plan));
    check(curandDestroyGenerator(generator));
}
