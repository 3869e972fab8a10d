// A matrix of 4-bit weights times a vector that is quantised to 8 bits on the fly, as language models do.
// Each group of 32 values shares a half-precision scale. The host repeats the sums with plain integers.
#include <cuda_fp16.h>
#include <cuda_runtime.h>

#include <cmath>
#include <cstdint>
#include <cstdio>

constexpr int GROUP = 32, GROUPS = 40, COLUMNS = GROUP * GROUPS, ROWS = 6, ROWS_PER_BLOCK = 3;
constexpr unsigned ALL_LANES = 0xffffffff;

// Byte i holds weight i in its low four bits and weight i + 16 in its high four, each plus 8.
struct __align__(4) Weights {
    uint8_t nibbles[GROUP / 2];
    half scale;
};

struct __align__(4) Activations {
    int8_t values[GROUP];
    half scale;
};

// One warp for each group.
__global__ void quantise(const float *__restrict__ input, Activations *output) {
    const int column = blockIdx.x * blockDim.x + threadIdx.x;
    const float value = __ldcs(input + column);
    float largest = fabsf(value);
    for (int distance = warpSize / 2; distance > 0; distance /= 2)
        largest = fmaxf(largest, __shfl_xor_sync(ALL_LANES, largest, distance));
    // Rounding the scale up keeps every quotient within 127.
    const half scale = __float2half_ru(largest / 127);
    Activations &group = output[column / GROUP];
    group.values[column % GROUP] = __float2int_rn(value / __half2float(scale));
    if (column % GROUP == 0)
        group.scale = scale;
}

__device__ __forceinline__ int group_dot(const Weights &weights, const Activations &activations) {
    const int *packed = reinterpret_cast<const int *>(weights.nibbles);
    const int *values = reinterpret_cast<const int *>(activations.values);
    int sum = 0;
#pragma unroll
    for (int i = 0; i < 4; i++) {
        const int word = __ldg(packed + i);
        const int low = __vsubss4(word & 0x0f0f0f0f, 0x08080808);
        const int high = __vsub4(word >> 4 & 0x0f0f0f0f, 0x08080808);
        sum = __dp4a(high, values[i + 4], __dp4a(low, values[i], sum));
    }
    return sum;
}

// One warp for each row.
__global__ void multiply(const Weights *matrix, const Activations *vector, float *result) {
    const int row = blockIdx.x * blockDim.y + threadIdx.y;
    float sum = 0;
    for (int group = threadIdx.x; group < GROUPS; group += warpSize) {
        const Weights &weights = matrix[row * GROUPS + group];
        sum += __half2float(weights.scale) * __half2float(vector[group].scale) * group_dot(weights, vector[group]);
    }
    for (int distance = warpSize / 2; distance > 0; distance /= 2)
        sum += __shfl_down_sync(ALL_LANES, sum, distance);
    if (threadIdx.x == 0)
        __stcs(result + row, sum);
}

static uint32_t next_random() {
    static uint32_t state = 1;
    state = state * 1664525 + 1013904223;
    return state >> 8;
}

static int count_quantisation_errors(const float *input, const Activations *vector) {
    int errors = 0;
    for (int column = 0; column < COLUMNS; column++) {
        const Activations &group = vector[column / GROUP];
        errors += group.values[column % GROUP] != std::nearbyint(input[column] / __half2float(group.scale));
    }
    return errors;
}

static double expected_row(const Weights *row, const Activations *vector) {
    double sum = 0;
    for (int column = 0; column < COLUMNS; column++) {
        const int group = column / GROUP, i = column % GROUP;
        const int weight = (row[group].nibbles[i % 16] >> i / 16 * 4 & 15) - 8;
        sum += double(__half2float(row[group].scale)) * __half2float(vector[group].scale) * weight * vector[group].values[i];
    }
    return sum;
}

template <class T> static T *allocate(size_t count) {
    T *memory = nullptr;
    return cudaMallocManaged(&memory, count * sizeof(T)) == cudaSuccess ? memory : nullptr;
}

int main() {
    float *input = allocate<float>(COLUMNS), *result = allocate<float>(ROWS);
    Weights *matrix = allocate<Weights>(ROWS * GROUPS);
    Activations *vector = allocate<Activations>(GROUPS);
    if (!input || !result || !matrix || !vector)
        return 2;
    for (int column = 0; column < COLUMNS; column++)
        input[column] = (int(next_random() % 2001) - 1000) / 250.0f;
    for (int group = 0; group < ROWS * GROUPS; group++) {
        matrix[group].scale = __float2half((1 + next_random() % 64) / 256.0f);
        for (uint8_t &pair : matrix[group].nibbles)
            pair = next_random();
    }

    quantise<<<COLUMNS / 128, 128>>>(input, vector);
    multiply<<<ROWS / ROWS_PER_BLOCK, dim3(32, ROWS_PER_BLOCK)>>>(matrix, vector, result);
    if (cudaDeviceSynchronize() != cudaSuccess)
        return 2;

    int mismatches = count_quantisation_errors(input, vector);
    for (int row = 0; row < ROWS; row++)
        mismatches += !(std::fabs(result[row] - expected_row(matrix + row * GROUPS, vector)) < 1e-3);
    std::printf(mismatches ? "%d mismatches\n" : "all rows agree\n", mismatches);
    return mismatches != 0;
}
