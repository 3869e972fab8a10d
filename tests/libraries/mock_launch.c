/* Writes a launch to mock.call, with its arguments in hexadecimal. */
#include "mock.h"

#include <hip/hip_runtime_api.h>

hipError_t hipModuleLaunchKernel(hipFunction_t function, unsigned grid_x, unsigned grid_y, unsigned grid_z, unsigned x,
                                 unsigned y, unsigned z, unsigned shared, hipStream_t stream, void **parameters,
                                 void **extra) {
    EXPECT(stream == mock.stream && !parameters);
    char *end = mock.call + sprintf(mock.call, "%s %u,%u,%u %u,%u,%u %u ", (const char *)function, grid_x, grid_y,
                                    grid_z, x, y, z, shared);
    for (size_t i = 0; extra && i < *(size_t *)extra[3]; i++)
        end += sprintf(end, "%02x", ((unsigned char *)extra[1])[i]);
    return hipSuccess;
}
