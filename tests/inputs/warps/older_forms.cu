// What CUDA 13 no longer has: the maskless functions of CUDA 8, and the lane functions of CUB 2.
#include <cub/util_ptx.cuh>

#include "check.cuh"

__device__ int2 __shfl_down(int2 pair, unsigned delta, int width = 32) {
    return make_int2(__shfl_down(pair.x, delta, width), __shfl_down(pair.y, delta, width));
}

__global__ void older_forms(Tally *tally) {
    const int self = threadIdx.x, lane = self % 32;
    EXPECT(__shfl(self, 33) == self - lane + 1);
    EXPECT(__shfl_up(float(self), 2, 8) == (lane % 8 >= 2 ? self - 2 : self));
    EXPECT(__shfl_down(make_int2(0, self), 16).y == (lane < 16 ? self + 16 : self));
    EXPECT(__shfl_xor(self, 5) == (self ^ 5));
    EXPECT(__ballot(self >= 40) == (self < 32 ? 0 : self < 64 ? 0xffffff00 : 0xffffffff));
    EXPECT(__any(self == 40) == (self / 32 == 1));
    EXPECT(__all(self != 40) == (self / 32 != 1));

    EXPECT(cub::LaneId() == lane && cub::WarpId() == self / 32);
    EXPECT(cub::LaneMaskLt() == (1u << lane) - 1 && cub::LaneMaskGe() == 0xffffffffu << lane);
    EXPECT(cub::LaneMaskLe() == 0xffffffffu >> (31 - lane) && cub::LaneMaskGt() == 0xfffffffeu << lane);
    EXPECT(cub::WarpMask<8>(lane / 8) == 0xffu << (lane & 24) && cub::WarpMask<32>(self / 32) == 0xffffffff);
    EXPECT(cub::WARP_BALLOT(lane < 3, 0xffffffff) == 7);
}

int main() {
    Tally *tally = new_tally();
    older_forms<<<1, 96>>>(tally);
    return verdict(tally);
}
