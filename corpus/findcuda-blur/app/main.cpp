#include "blur.h"

#include <cstdio>

extern "C" void fill_stripes(float *samples, int count);

int main() {
    float samples[256];
    fill_stripes(samples, 256);
    std::printf("%s\n", blur(samples, 256));
}
