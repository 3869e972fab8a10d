#include <cuComplex.h>
#include <cuda_fp16.h>
typedef float4 Colour;
struct Ray {
    float3 origin;
    int depth;
};
#if CUDART_VERSION < 3000
struct double3 {
    double x, y, z;
};
#endif
struct Cell {
    int2 place;
    __device__ Cell(int) {}
};
struct Plain {
    int depth;
};
__constant__ int2 steps[3] = {1, 0, -1, 0, 1};
__device__ float3 up(float height) {
    return {0, height};
}
__global__ void fill(float4 *out, float level, float4 other) {
    float4 zero = {0}, first{level}, copy{other}, full = {1, 2, 3, 4};
    Colour sums[4] = {0}, pairs[2] = {{1, 2}, {3}};
    struct float2 named = {.x = 1, .y = 2};
    cuComplex one = {1};
    out[0] = {level};
    out[1] = float4{1.0f};
    half2 pair = {level, level};
    pair = {pair.y, pair.x};
    Ray ray = {0};
    Cell cell = {0};
    Plain plain = {0};
    float levels[4] = {0};
}
void nodes(void *data) {
    cudaMemsetParams empty = {0}, copy{empty}; // expect: behaviour-differs
    cudaMemsetParams listed = {data, 0, 7, 4, 1, 1}; // expect: member-order
}
