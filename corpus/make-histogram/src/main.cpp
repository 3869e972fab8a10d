#include "histogram.h"

#include <cstdio>

int main() {
    const size_t size = 1 << 20;
    unsigned char *bytes;
    unsigned *bins;
    cudaError_t status = allocate_shared(reinterpret_cast<void **>(&bytes), size);
    if (status == cudaSuccess)
        status = allocate_shared(reinterpret_cast<void **>(&bins), BIN_COUNT * sizeof *bins);
    if (status == cudaSuccess)
        status = count_bytes(bytes, size, bins);
    if (status == cudaSuccess)
        std::printf("%u of %zu bytes are zero\n", bins[0], size);
    std::puts(cudaGetErrorName(status));
}
