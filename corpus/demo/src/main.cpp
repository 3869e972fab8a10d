#include "stats.h"

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <vector>

static void check(cudaError_t status) {
    if (status != cudaSuccess) {
        std::fprintf(stderr, "%s\n", cudaGetErrorString(status));
        std::exit(1);
    }
}

int main() {
    if (!describe_device())
        return 0;
    std::vector<float> series(1 << 16);
    for (size_t i = 0; i < series.size(); i++)
        series[i] = std::sin(0.01f * i);

    void *device_series, *device_moments;
    Moments moments;
    check(cudaMalloc(&device_series, series.size() * sizeof(float)));
    check(cudaMalloc(&device_moments, sizeof moments));
    check(cudaMemcpy(device_series, series.data(), series.size() * sizeof(float), cudaMemcpyHostToDevice));
    check(cudaMemset(device_moments, 0, sizeof moments));
    check(stats_accumulate(static_cast<float *>(device_series), series.size(), static_cast<Moments *>(device_moments), 0));
    check(cudaMemcpy(&moments, device_moments, sizeof moments, cudaMemcpyDeviceToHost));
    std::printf("mean %.4f, %u values above zero\n", moments.sum / series.size(), moments.positive_count);
    check(cudaFree(device_series));
    check(cudaFree(device_moments));
}
