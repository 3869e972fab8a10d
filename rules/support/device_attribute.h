// hipDeviceGetAttribute, but with the warp size that ported kernels use. Valid C.
// Written by cu2hip. Free for any use.
#ifndef CU2HIP_DEVICE_ATTRIBUTE_H
#define CU2HIP_DEVICE_ATTRIBUTE_H

#include "warp_size.h"

#ifdef __NVCC__
#define cu2hip_device_get_attribute hipDeviceGetAttribute
#else
#include <hip/hip_runtime_api.h>

static inline hipError_t cu2hip_device_get_attribute(int *value, hipDeviceAttribute_t attribute, int device) {
    const hipError_t status = hipDeviceGetAttribute(value, attribute, device);
    if (status == hipSuccess && attribute == hipDeviceAttributeWarpSize)
        *value = CU2HIP_WARP_SIZE;
    return status;
}
#endif

#endif
