#include <cuda_runtime.h>
#include <vector>
#define BOUNDS 256, 4
#define LAUNCH(kernel, n) \
    kernel << <((n) + 63) / 64, 64 >> > \
        (nullptr)
template <int A, int B> struct Tile { static const int size = A * B; };
template <typename T> __global__ void __launch_bounds__(128) one(T *v) {}
__global__ void __launch_bounds__(Tile<16, 16>::size, 2) two(int *v) {}
__global__ void __launch_bounds__(BOUNDS) three(int *v) {}
struct Log {};
template <typename T> Log &operator<<(Log &log, const T &) { return log; }
template Log &operator<< <int>(Log &, const int &);
constexpr int kilobyte = 1024;
void go(int n) {
    std::vector<std::vector<std::vector<int>> > nested;
    LAUNCH(two, n);
    one<int><<<1, 1, 96 * kilobyte>>>(nullptr); // expect: shared-memory-size
    one<int><<<1, 1, 64 * kilobyte>>>(nullptr);
    cudaFuncSetAttribute(two, cudaFuncAttributeMaxDynamicSharedMemorySize, n); // expect: shared-memory-size
    dim3 grid{n, n};
}
