// Written for a warp of any width, as code for `--warp native` must be. The host passes the width that it sees.
#include "check.cuh"

__global__ void any_width(Tally *tally, int width) {
    const int self = threadIdx.x, lane = self % width, first = self - lane;
    const unsigned long long every_lane = ~0ull >> (64 - width);
    int sum = self, same;
    for (int step = warpSize / 2; step; step /= 2)
        sum += __shfl_xor_sync(0xffffffff, sum, step);
    EXPECT(warpSize == width && sum == first * width + width * (width - 1) / 2);
    EXPECT(__reduce_add_sync(every_lane, self) == sum);
    EXPECT(__shfl_sync(every_lane, self, width - 1) == first + width - 1);
    EXPECT(__shfl_up_sync(every_lane, self, 1) == (lane ? self - 1 : self));
    EXPECT(__shfl_down_sync(every_lane, self, 1) == (lane < width - 1 ? self + 1 : self));
    EXPECT(__ballot_sync(0xffffffff, lane != 1) == (every_lane ^ 2));
    EXPECT(__any_sync(every_lane, lane == width - 1));
    EXPECT(!__all_sync(every_lane, lane != width - 1));
    EXPECT(__match_any_sync(every_lane, lane % 2) == (every_lane & 0x5555555555555555ull << lane % 2));
    EXPECT(__match_all_sync(every_lane, first, &same) == every_lane && same);
}

int main() {
    Tally *tally = new_tally();
    cudaDeviceProp device;
    cudaGetDeviceProperties(&device, 0);
    printf("%d lanes\n", device.warpSize);
    any_width<<<1, 128>>>(tally, device.warpSize);
    return verdict(tally);
}
