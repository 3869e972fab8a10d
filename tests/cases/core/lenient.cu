#include <cinttypes>
#include <cstdio>
__global__ void total(const int *in, uint64_t *out) {
    register int value = *in;
    *out = value;
    printf("%"PRIu64"\n", *out);
}
