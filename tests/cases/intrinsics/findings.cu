#include <cuda_fp8.h> // expect: behaviour-differs

__device__ double dadd(double a, double b) { return a + b; }

__global__ void __cluster_dims__(2) step(double *v) { // expect: unsupported-name
    v[0] = fma(v[0], v[1], v[2], cudaRoundZero);      // expect: unsupported-name
    v[1] = fma(v[0], v[1], dadd(v[2], 1));
    v[2] = __isConstant(v); // expect: unsupported-name
}
