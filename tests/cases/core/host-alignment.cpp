#include <cuda_runtime.h>
struct __align__(16) Particle {
    float mass;
};
