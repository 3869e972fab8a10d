#include <nppi.h> // expect: unsupported-library
#include <nvml.h> // expect: unsupported-library

int nppish(int size) { return size; }

unsigned watts(nvmlDevice_t device) { // expect: unsupported-library
    unsigned milliwatts = 0;
    nvmlDeviceGetPowerUsage(device, &milliwatts); // expect: unsupported-library
    return milliwatts / 1000;
}

void clear(Npp8u *image, NppiSize size) {
    nppiSet_8u_C1R(0, image, nppish(size.width), size);
    nppiSet_8u_C1R(1, image, size.width, size);
}
