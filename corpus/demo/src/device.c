#include "stats.h"

#include <stdio.h>

int describe_device(void) {
    struct cudaDeviceProp properties;
    cudaError_t status = cudaGetDeviceProperties(&properties, 0);
    if (status != cudaSuccess) {
        printf("no GPU: %s\n", cudaGetErrorName(status));
        return 0;
    }
    printf("%s, %d lanes in a warp\n", properties.name, properties.warpSize);
    if (properties.major < 7)
        puts("this GPU is older than the ones that the library is tuned for");
    return 1;
}
