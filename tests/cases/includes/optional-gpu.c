#include <stdio.h>
#ifdef WITH_GPU
#include <cuda_profiler_api.h>
#endif
void start(void) {
#ifdef WITH_GPU
    cudaProfilerStart(); // expect: behaviour-differs
#endif
    puts("started");
}
