#include <hip/hip_runtime.h>
__global__ void __launch_bounds__(256, 2) sum(int *v) {
    for (int step = warpSize / 2; step; step /= 2)
        v[0] += __shfl_down(v[0], step);
}
