/* Hints that mean nothing on AMD GPUs. HIP's own calls return hipErrorNotSupported, which would stop a program that
 * checks every result. */
// Written by cu2hip. Free for any use.
#ifndef CU2HIP_HINTS_H
#define CU2HIP_HINTS_H

/* Percentages for hipFuncAttributePreferredSharedMemoryCarveout. */
#define CU2HIP_CARVEOUT_DEFAULT (-1)
#define CU2HIP_CARVEOUT_MAX_L1 0
#define CU2HIP_CARVEOUT_MAX_SHARED 100

#ifdef __NVCC__
#include <cuda_profiler_api.h>
#define cu2hip_profiler_start cudaProfilerStart
#define cu2hip_profiler_stop cudaProfilerStop
#define cu2hip_set_cache_config cudaDeviceSetCacheConfig
#define cu2hip_set_function_cache_config cuFuncSetCacheConfig
#else
#include <hip/hip_runtime_api.h>

static inline hipError_t cu2hip_profiler_start(void) {
    return hipSuccess;
}

static inline hipError_t cu2hip_profiler_stop(void) {
    return hipSuccess;
}

static inline hipError_t cu2hip_set_cache_config(hipFuncCache_t config) {
    (void)config;
    return hipSuccess;
}

static inline hipError_t cu2hip_set_function_cache_config(hipFunction_t function, hipFuncCache_t config) {
    (void)function;
    return cu2hip_set_cache_config(config);
}
#endif

#endif
