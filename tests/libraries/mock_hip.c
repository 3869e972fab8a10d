/* The few HIP runtime calls that the library helpers make. New memory reads as NaN, so a use of it shows. */
#include "mock.h"

#include <hip/hip_runtime_api.h>
#include <string.h>

struct mock mock = {.allocations_before_failure = -1};

hipError_t hipMallocAsync(void **memory, size_t size, hipStream_t stream) {
    EXPECT(stream == mock.stream);
    if (mock.allocations_before_failure-- == 0)
        return hipErrorOutOfMemory;
    *memory = memset(malloc(size), 0xff, size);
    mock.allocations++;
    mock.live_allocations++;
    return hipSuccess;
}

hipError_t hipFreeAsync(void *memory, hipStream_t stream) {
    EXPECT(stream == mock.stream);
    free(memory);
    mock.live_allocations--;
    return hipSuccess;
}

hipError_t hipMalloc(void **memory, size_t size) {
    return hipMallocAsync(memory, size, mock.stream);
}

hipError_t hipFree(void *memory) {
    return hipFreeAsync(memory, mock.stream);
}

hipError_t hipMemsetAsync(void *to, int value, size_t size, hipStream_t stream) {
    EXPECT(stream == mock.stream);
    memset(to, value, size);
    return hipSuccess;
}

hipError_t hipMemcpy2DAsync(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width, size_t height,
                            hipMemcpyKind kind, hipStream_t stream) {
    EXPECT(stream == mock.stream);
    for (size_t row = 0; row < height; row++)
        memcpy((char *)to + row * to_pitch, (const char *)from + row * from_pitch, width);
    return hipSuccess;
}

hipError_t hipMemcpyWithStream(void *to, const void *from, size_t size, hipMemcpyKind kind, hipStream_t stream) {
    return hipMemcpy2DAsync(to, size, from, size, size, 1, kind, stream);
}
