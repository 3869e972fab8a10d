// The runtime's one device, with its errors, streams and events.
#include "runtime.h"

#include <cstring>

struct ihipStream_t {};
struct ihipEvent_t {
    unsigned recorded_at;
};

static hipError_t last_error = hipSuccess;
static unsigned events_recorded;

hipError_t sim::record(hipError_t error) {
    return last_error = error;
}

template <class T, class Value> static hipError_t answer(T *result, Value value) {
    if (!result)
        return sim::record(hipErrorInvalidValue);
    *result = value;
    return hipSuccess;
}

extern "C" {

hipError_t hipPeekAtLastError() {
    return last_error;
}

hipError_t hipGetLastError() {
    const hipError_t error = last_error;
    last_error = hipSuccess;
    return error;
}

const char *hipGetErrorName(hipError_t error) {
    return error == hipSuccess ? "hipSuccess" : "hipError";
}
const char *hipGetErrorString(hipError_t error) {
    return error == hipSuccess ? "no error" : "simulated error";
}

hipError_t hipInit(unsigned) {
    return hipSuccess;
}
hipError_t hipGetDeviceCount(int *count) {
    return answer(count, 1);
}
hipError_t hipGetDevice(int *device) {
    return answer(device, 0);
}
hipError_t hipSetDevice(int device) {
    return device == 0 ? hipSuccess : sim::record(hipErrorInvalidDevice);
}
hipError_t hipDeviceGet(hipDevice_t *device, int ordinal) {
    return answer(device, ordinal);
}
hipError_t hipDeviceSynchronize() {
    return hipSuccess;
}
hipError_t hipDeviceReset() {
    return hipSuccess;
}

hipError_t hipGetDeviceProperties(hipDeviceProp_t *properties, int device) {
    *properties = {};
    strcpy(properties->name, "Wavefront simulator");
    strcpy(properties->gcnArchName, sim_lanes == 64 ? "gfx942" : "gfx1100");
    properties->major = sim_lanes == 64 ? 9 : 11;
    properties->minor = sim_lanes == 64 ? 4 : 0;
    properties->warpSize = int(sim_lanes);
    properties->totalGlobalMem = size_t(1) << 30;
    properties->sharedMemPerBlock = sim::SHARED_BYTES;
    properties->multiProcessorCount = sim::COMPUTE_UNITS;
    properties->maxThreadsPerBlock = sim::MAX_BLOCK_THREADS;
    properties->maxThreadsPerMultiProcessor = 2 * sim::MAX_BLOCK_THREADS;
    properties->cooperativeLaunch = properties->managedMemory = 1;
    for (int axis = 0; axis < 3; axis++) {
        properties->maxThreadsDim[axis] = sim::MAX_BLOCK_THREADS;
        properties->maxGridSize[axis] = INT32_MAX;
    }
    return hipSetDevice(device);
}

hipError_t hipDeviceGetAttribute(int *value, hipDeviceAttribute_t attribute, int device) {
    hipDeviceProp_t properties;
    if (const hipError_t error = hipGetDeviceProperties(&properties, device))
        return error;
    switch (attribute) {
    case hipDeviceAttributeWarpSize:
        return answer(value, properties.warpSize);
    case hipDeviceAttributeComputeCapabilityMajor:
        return answer(value, properties.major);
    case hipDeviceAttributeComputeCapabilityMinor:
        return answer(value, properties.minor);
    case hipDeviceAttributeMultiprocessorCount:
        return answer(value, properties.multiProcessorCount);
    case hipDeviceAttributeMaxThreadsPerBlock:
        return answer(value, properties.maxThreadsPerBlock);
    case hipDeviceAttributeMaxSharedMemoryPerBlock:
        return answer(value, int(properties.sharedMemPerBlock));
    case hipDeviceAttributeMaxGridDimX:
        return answer(value, properties.maxGridSize[0]);
    case hipDeviceAttributeCooperativeLaunch:
        return answer(value, properties.cooperativeLaunch);
    default:
        sim::fail("this device attribute is not modelled");
    }
}

hipError_t hipStreamCreate(hipStream_t *stream) {
    return answer(stream, stream ? new ihipStream_t : nullptr);
}
hipError_t hipStreamCreateWithFlags(hipStream_t *stream, unsigned) {
    return hipStreamCreate(stream);
}
hipError_t hipStreamSynchronize(hipStream_t) {
    return hipSuccess;
}
hipError_t hipStreamQuery(hipStream_t) {
    return hipSuccess;
}
hipError_t hipStreamWaitEvent(hipStream_t, hipEvent_t, unsigned) {
    return hipSuccess;
}
int hipGetStreamDeviceId(hipStream_t) {
    return 0;
}

hipError_t hipStreamDestroy(hipStream_t stream) {
    delete stream;
    return hipSuccess;
}

hipError_t hipEventCreate(hipEvent_t *event) {
    return answer(event, event ? new ihipEvent_t() : nullptr);
}
hipError_t hipEventCreateWithFlags(hipEvent_t *event, unsigned) {
    return hipEventCreate(event);
}
hipError_t hipEventRecord(hipEvent_t event, hipStream_t) {
    return answer(&event->recorded_at, ++events_recorded);
}
hipError_t hipEventSynchronize(hipEvent_t) {
    return hipSuccess;
}

// A millisecond passes with each event, so that runs repeat.
hipError_t hipEventElapsedTime(float *milliseconds, hipEvent_t start, hipEvent_t stop) {
    if (!start->recorded_at || !stop->recorded_at)
        return sim::record(hipErrorInvalidHandle);
    return answer(milliseconds, float(stop->recorded_at) - float(start->recorded_at));
}

hipError_t hipEventDestroy(hipEvent_t event) {
    delete event;
    return hipSuccess;
}
}
