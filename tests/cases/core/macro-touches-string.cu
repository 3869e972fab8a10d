#include <cstdio>
#define WHERE "in "__FILE__
__device__ int operator""_size(const char *, size_t size) { return (int)size; }
extern "C"__global__ void sum(int *out) {
    *out = "four"_size;
    printf("\"__quoted " WHERE ", built "__DATE__"\n");
}
