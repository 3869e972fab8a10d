// The runtime's kernels and variables: how the compiler registers them, and launches.
#include "runtime.h"

#include <cstring>
#include <dlfcn.h>
#include <map>
#include <string>

namespace sim {
namespace {

struct Registered {
    void *address;
    size_t size;
};

struct Configuration {
    dim3 grid, block;
    size_t shared;
    hipStream_t stream;
} pushed;

// By the address of the host's stand-in. Constructors fill it, so it is made on first use.
std::map<const void *, Registered> &registry() {
    static std::map<const void *, Registered> all;
    return all;
}

void *device_symbol(const char *prefix, const char *name) {
    return dlsym(RTLD_DEFAULT, (std::string(prefix) + name).c_str());
}

hipError_t launch_kernel(const void *stub, dim3 grid, dim3 block, void **arguments, size_t shared, bool cooperative) {
    const auto kernel = reinterpret_cast<void (*)(void **)>(registry()[stub].address);
    const Launch launch{kernel, arguments, {grid.x, grid.y, grid.z}, {block.x, block.y, block.z}, shared, cooperative};
    if (!kernel)
        return record(hipErrorInvalidDeviceFunction);
    if (!launch.grid.count() || !launch.block.count() || launch.block.count() > MAX_BLOCK_THREADS)
        return record(hipErrorInvalidConfiguration);
    if (shared > SHARED_BYTES)
        return record(hipErrorInvalidValue);
    run(launch);
    return hipSuccess;
}

} // namespace

char *find_variable(const void *symbol, size_t *size) {
    *size = registry()[symbol].size;
    return static_cast<char *>(registry()[symbol].address);
}

} // namespace sim

extern "C" {

char __hip_fatbin[8];

void **__hipRegisterFatBinary(void *) {
    static void *handle;
    return &handle;
}

void __hipUnregisterFatBinary(void **) {}

void __hipRegisterFunction(void **, const void *stub, char *name) {
    sim::registry()[stub] = {sim::device_symbol("thunk.", name), 0};
}

void __hipRegisterVar(void **, void *symbol, char *name, char *, int, size_t size) {
    sim::registry()[symbol] = {sim::device_symbol("device.", name), size};
}

// Both sides reach a __managed__ variable through a pointer.
void __hipRegisterManagedVar(void *, void **pointer, void *storage, const char *name) {
    *pointer = storage;
    if (void *device_pointer = sim::device_symbol("device.", name))
        memcpy(device_pointer, pointer, sizeof *pointer);
}

hipError_t __hipPushCallConfiguration(dim3 grid, dim3 block, size_t shared, hipStream_t stream) {
    sim::pushed = {grid, block, shared, stream};
    return hipSuccess;
}

hipError_t __hipPopCallConfiguration(dim3 *grid, dim3 *block, size_t *shared, hipStream_t *stream) {
    *grid = sim::pushed.grid;
    *block = sim::pushed.block;
    *shared = sim::pushed.shared;
    *stream = sim::pushed.stream;
    return hipSuccess;
}

hipError_t hipLaunchKernel(const void *stub, dim3 grid, dim3 block, void **arguments, size_t shared, hipStream_t) {
    return sim::launch_kernel(stub, grid, block, arguments, shared, false);
}

hipError_t hipLaunchCooperativeKernel(const void *stub, dim3 grid, dim3 block, void **arguments, unsigned shared,
                                      hipStream_t) {
    return sim::launch_kernel(stub, grid, block, arguments, shared, true);
}

hipError_t hipFuncSetAttribute(const void *, hipFuncAttribute, int) {
    return hipSuccess;
}

hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *, int, size_t) {
    *blocks = 1;
    return hipSuccess;
}
}
