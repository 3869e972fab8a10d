// The runtime's memory calls. Host and device share one address space.
#include "runtime.h"

#include <cstdlib>
#include <cstring>

namespace {

// The bytes of a device variable from `offset` on, or null if there are fewer than `size`.
char *variable_bytes(const void *symbol, size_t offset, size_t size) {
    size_t whole;
    char *start = sim::find_variable(symbol, &whole);
    return start && offset + size <= whole ? start + offset : nullptr;
}

} // namespace

extern "C" {

// New memory is not zero, so that a program that counts on that fails.
hipError_t hipMalloc(void **memory, size_t size) {
    constexpr size_t ALIGNMENT = 256;
    *memory = aligned_alloc(ALIGNMENT, (size / ALIGNMENT + 1) * ALIGNMENT);
    return *memory ? hipMemset(*memory, 0xA5, size) : sim::record(hipErrorOutOfMemory);
}

hipError_t hipMallocManaged(void **memory, size_t size, unsigned) {
    return hipMalloc(memory, size);
}
hipError_t hipMallocAsync(void **memory, size_t size, hipStream_t) {
    return hipMalloc(memory, size);
}
hipError_t hipHostMalloc(void **memory, size_t size, unsigned) {
    return hipMalloc(memory, size);
}
hipError_t hipHostAlloc(void **memory, size_t size, unsigned) {
    return hipMalloc(memory, size);
}

hipError_t hipFree(void *memory) {
    free(memory);
    return hipSuccess;
}

hipError_t hipFreeAsync(void *memory, hipStream_t) {
    return hipFree(memory);
}
hipError_t hipHostFree(void *memory) {
    return hipFree(memory);
}

hipError_t hipMemcpy(void *to, const void *from, size_t size, hipMemcpyKind) {
    if (size && (!to || !from))
        return sim::record(hipErrorInvalidValue);
    memmove(to, from, size);
    return hipSuccess;
}

hipError_t hipMemcpyAsync(void *to, const void *from, size_t size, hipMemcpyKind kind, hipStream_t) {
    return hipMemcpy(to, from, size, kind);
}

hipError_t hipMemcpyWithStream(void *to, const void *from, size_t size, hipMemcpyKind kind, hipStream_t) {
    return hipMemcpy(to, from, size, kind);
}

hipError_t hipMemset(void *memory, int byte, size_t size) {
    memset(memory, byte, size);
    return hipSuccess;
}

hipError_t hipMemsetAsync(void *memory, int byte, size_t size, hipStream_t) {
    return hipMemset(memory, byte, size);
}

hipError_t hipMemcpyToSymbol(const void *symbol, const void *from, size_t size, size_t offset, hipMemcpyKind kind) {
    char *to = variable_bytes(symbol, offset, size);
    return to ? hipMemcpy(to, from, size, kind) : sim::record(hipErrorInvalidSymbol);
}

hipError_t hipMemcpyFromSymbol(void *to, const void *symbol, size_t size, size_t offset, hipMemcpyKind kind) {
    const char *from = variable_bytes(symbol, offset, size);
    return from ? hipMemcpy(to, from, size, kind) : sim::record(hipErrorInvalidSymbol);
}

hipError_t hipGetSymbolAddress(void **address, const void *symbol) {
    *address = variable_bytes(symbol, 0, 0);
    return *address ? hipSuccess : sim::record(hipErrorInvalidSymbol);
}
}
