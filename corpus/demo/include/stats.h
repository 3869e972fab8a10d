/* Summary statistics of a series, computed on the GPU. */
#ifndef STATS_H
#define STATS_H

#include <cuda_runtime_api.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    float sum, sum_of_squares;
    unsigned positive_count;
} Moments;

/* Both pointers are to device memory. `moments` must start at zero. */
cudaError_t stats_accumulate(const float *series, int count, Moments *moments, cudaStream_t stream);

/* Prints the GPU's name. Returns 0 if there is none. */
int describe_device(void);

#ifdef __cplusplus
}
#endif

#endif
