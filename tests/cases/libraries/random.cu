#include <curand.h>
#include <curand_kernel.h>

struct curandStateXORWOW;

__global__ void roll(curandStateXORWOW_t *states, unsigned *out) {
    curand_init(1, threadIdx.x, 0, states + threadIdx.x); // expect: random-sequence
    skipahead(4, states + threadIdx.x);
    out[threadIdx.x] = curand(states + threadIdx.x);
}
