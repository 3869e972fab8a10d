// CCCL 3 passes libcu++'s function objects to CUB and Thrust, and relies on their headers to declare them.
#include <cub/cub.cuh>
#include <thrust/copy.h>
#include <thrust/execution_policy.h>
#include <thrust/transform_reduce.h>

static_assert(cuda::maximum<>{}(1, 2.5) == 2.5 && cuda::minimum<>{}(1, 2.5) == 1, "");
static_assert(cuda::maximum<int>{}(3, 2) == 3 && cuda::minimum<int>{}(3, 2) == 2, "");

struct Tied {
    int place;
    constexpr __host__ __device__ bool operator<(const Tied &) const {
        return false;
    }
};
static_assert(cuda::maximum<>{}(Tied{1}, Tied{2}).place == 1 && cuda::minimum<>{}(Tied{1}, Tied{2}).place == 2, "");

struct Point {
    float x;
};
__device__ Point operator+(Point a, Point b) {
    return {a.x + b.x};
}

__global__ void collect(float *values, Point *points) {
    __shared__ cub::BlockReduce<float, 128>::TempStorage numbers;
    __shared__ cub::BlockScan<Point, 128>::TempStorage scan;
    __shared__ cub::WarpReduce<float>::TempStorage warp[4];
    float mine[2] = {values[threadIdx.x], values[threadIdx.x + 128]};
    float most = cub::BlockReduce<float, 128>(numbers).Reduce(cub::ThreadReduce(mine, cuda::maximum{}), cuda::maximum{});
    float least = cub::WarpReduce<float>(warp[threadIdx.x / 32]).Reduce(mine[0], ::cuda::minimum<float>{});
    cub::BlockScan<Point, 128>(scan).InclusiveScan(points[threadIdx.x], points[threadIdx.x], cuda::std::plus<>{});
    values[threadIdx.x] = thrust::not_fn(cuda::std::less<>{})(least, 0) ? most : least;
}

float sum_of_squares(float *values, size_t bytes) {
    cub::DeviceReduce::Reduce(nullptr, bytes, values, values, 8, cuda::minimum<>{}, 0.0f);
    auto square = cuda::proclaim_return_type<float>([] __device__(float x) { return x * x; });
    return thrust::transform_reduce(thrust::device, values, values + 8, square, 0.0f, cuda::std::plus{});
}

float *keep_flagged(float *values, int *flags, float *kept) {
    return thrust::copy_if(thrust::device, values, values + 8, flags, kept, cuda::std::identity());
}

#ifdef __CUDA_ARCH__
static_assert(CUB_PTX_ARCH == 800, "");
#else
static_assert(CUB_PTX_ARCH == 0, "");
#endif
