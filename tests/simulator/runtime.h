// The part of the HIP runtime that programs under test call. Work is done at once, in the order of the calls.
// A call that is missing here is an undefined symbol when the program is linked.
#ifndef SIMULATOR_RUNTIME_H
#define SIMULATOR_RUNTIME_H

#include "machine.h"

#include <hip/hip_runtime_api.h>

namespace sim {

// Keeps a failure for hipGetLastError, and returns it.
hipError_t record(hipError_t error);
// The device's copy of a __device__ or __constant__ variable, or null.
char *find_variable(const void *symbol, size_t *size);

} // namespace sim

#endif
