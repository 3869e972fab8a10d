#ifndef HISTOGRAM_H
#define HISTOGRAM_H

#include <cuda_runtime.h>

enum { BIN_COUNT = 256 };

#ifdef __cplusplus
extern "C" {
#endif

/* Memory that both the host and the GPU can use, set to zero. */
cudaError_t allocate_shared(void **memory, size_t size);
cudaError_t count_bytes(const unsigned char *bytes, size_t size, unsigned *bins);

#ifdef __cplusplus
}
#endif

#endif
