// Every shuffle, vote, match and reduce, against scalar code written from the PTX manual.
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <climits>
#include <type_traits>

#include "check.cuh"

constexpr unsigned FULL = 0xffffffff;

struct Place {
  int lane, first;   // `first` is the thread in lane 0
  unsigned present;  // the last warp of a block may be part-filled
  __device__ Place() : lane(flat_thread() % 32), first(flat_thread() - lane) {
    present = block_threads() - first >= 32 ? FULL : (1u << (block_threads() - first)) - 1;
  }
  __device__ unsigned input(unsigned seed, int of_lane) const { return noise(seed, first + of_lane); }
};

enum Mode { INDEX, UP, DOWN, BUTTERFLY };

// shfl.sync, with the clamp and the segment mask that a width stands for.
__device__ int source_lane(Mode mode, int lane, int operand, int width) {
  const int b = operand & 31, segment = 32 - width, clamp = mode == UP ? 0 : 31;
  const int lowest = lane & segment, bound = lowest | (clamp & ~segment);
  const int j = mode == UP ? lane - b : mode == DOWN ? lane + b : mode == BUTTERFLY ? lane ^ b : lowest | (b & ~segment);
  return (mode == UP ? j >= bound : j <= bound) ? j : lane;
}

__global__ void shuffles(Tally *tally) {
  const Place at;
  const unsigned mine = at.input(1, at.lane);
  for (int width = 1; width <= 32; width *= 2)
    for (int round = -2; round < 40; round++) {
      const int operand = round < 36 ? round : at.input(round, at.lane) % 64;
      const unsigned got[] = {__shfl_sync(at.present, mine, operand, width),
                              __shfl_up_sync(at.present, mine, operand, width),
                              __shfl_down_sync(at.present, mine, operand, width),
                              __shfl_xor_sync(at.present, mine, operand, width)};
      for (int mode = INDEX; mode <= BUTTERFLY; mode++) {
        const int from = source_lane(Mode(mode), at.lane, operand, width);
        if (at.present >> from & 1) EXPECT(got[mode] == at.input(1, from));
      }
    }
}

template <class T>
__device__ T wide(const Place &at, int lane) {
  return T(at.input(2, lane)) * T(65537) - T(at.input(3, lane));
}

template <class T>
__device__ void shuffle_type(Tally *tally, const Place &at) {
  static_assert(std::is_same<decltype(__shfl_sync(FULL, T(), 0)), T>::value, "the type is kept");
  EXPECT(__shfl_xor_sync(FULL, wide<T>(at, at.lane), 21) == wide<T>(at, at.lane ^ 21));
}

__global__ void operand_types(Tally *tally) {
  const Place at;
  shuffle_type<long>(tally, at);
  shuffle_type<unsigned long long>(tally, at);
  shuffle_type<double>(tally, at);
  const float mine = at.first + at.lane, fifth = at.first + 5;
  EXPECT(__shfl_sync(FULL, mine, 5) == fifth);
  EXPECT(__half2float(__shfl_sync(FULL, __float2half(mine), 5)) == fifth);
  EXPECT(__high2float(__shfl_sync(FULL, __floats2half2_rn(1, mine), 5)) == fifth);
  EXPECT(__bfloat162float(__shfl_sync(FULL, __float2bfloat16(mine), 5)) == fifth);
  EXPECT(__high2float(__shfl_sync(FULL, __float22bfloat162_rn(make_float2(1, mine)), 5)) == fifth);

  static_assert(std::is_same<decltype(__shfl_sync(FULL, short(), 0)), int>::value, "small types are promoted");
  EXPECT(__shfl_sync(FULL, (signed char)-at.lane, 7) == -7);
  volatile int kept = at.lane;
  EXPECT(__shfl_sync(FULL, kept, 31) == 31);
  int set_by_one;
  if (at.lane == 0) set_by_one = at.first;
  EXPECT(__shfl_sync(FULL, set_by_one, 0) == at.first);
}

// `mask` is what the caller passes, and `members` are the lanes in it that have not exited.
__device__ __forceinline__ void collectives(Tally *tally, const Place &at, unsigned mask, unsigned members, int seed) {
  const unsigned kinds = seed % 4 + 1;
  const unsigned mine = at.input(seed, at.lane);
  unsigned odd = 0, peers = 0, sum = 0, low = UINT_MAX, high = 0, all_bits = FULL, any_bits = 0, parity = 0;
  int signed_low = INT_MAX, signed_high = INT_MIN;
  for (int lane = 0; lane < 32; lane++) {
    if (!(members >> lane & 1)) continue;
    const unsigned value = at.input(seed, lane);
    odd |= (value % kinds & 1) << lane;
    peers |= unsigned(value % kinds == mine % kinds) << lane;
    sum += value, all_bits &= value | 0xf0f0, any_bits |= value & 0x7f00ff, parity ^= value;
    low = value < low ? value : low, high = value > high ? value : high;
    signed_low = int(value) < signed_low ? value : signed_low;
    signed_high = int(value) > signed_high ? value : signed_high;
  }
  const int vote = (mine % kinds & 1) * 6;
  EXPECT(__ballot_sync(mask, vote) == odd);
  EXPECT(__any_sync(mask, vote) == (odd != 0));
  EXPECT(__all_sync(mask, !vote) == (odd == 0));
  EXPECT(__uni_sync(mask, vote) == (odd == 0 || odd == members));
  EXPECT(__match_any_sync(mask, mine % kinds) == peers);
  EXPECT(__match_any_sync(mask, (unsigned long long)(mine % kinds) << 40) == peers);
  EXPECT(__match_any_sync(mask, double(mine % kinds)) == peers);
  int same;
  EXPECT(__match_all_sync(mask, float(mine % kinds), &same) == (peers == members ? members : 0));
  EXPECT(same == (peers == members));
  EXPECT(__reduce_add_sync(mask, mine) == sum);
  EXPECT(__reduce_add_sync(mask, int(mine)) == int(sum));
  EXPECT(__reduce_min_sync(mask, mine) == low);
  EXPECT(__reduce_max_sync(mask, mine) == high);
  EXPECT(__reduce_min_sync(mask, int(mine)) == signed_low);
  EXPECT(__reduce_max_sync(mask, int(mine)) == signed_high);
  EXPECT(__reduce_and_sync(mask, mine | 0xf0f0) == all_bits);
  EXPECT(__reduce_or_sync(mask, mine & 0x7f00ff) == any_bits);
  EXPECT(__reduce_xor_sync(mask, mine) == parity);
}

enum Masks { WHOLE, SOME, TWO_GROUPS, SOME_EXITED };

__global__ void masks(Tally *tally, Masks masks, int seed) {
  const Place at;
  const unsigned chosen = masks == WHOLE ? at.present : noise(seed, at.first) & at.present;
  const bool is_chosen = chosen >> at.lane & 1;
  if (masks == SOME_EXITED && !is_chosen) return;
  const unsigned members = is_chosen ? chosen : at.present & ~chosen;
  if (is_chosen || masks == TWO_GROUPS) collectives(tally, at, masks == SOME_EXITED ? FULL : members, members, seed);
}

// Neighbouring warps take different paths, and go round a loop a different number of times.
__global__ void paths(Tally *tally) {
  __shared__ int mailbox[128];
  const Place at;
  const int warp = at.first / 32;
  EXPECT(warpSize == 32);
  EXPECT(__activemask() >> at.lane & 1);
  if (warp % 2) {
    EXPECT(__shfl_sync(FULL, flat_thread(), 3) == at.first + 3);
  } else {
    EXPECT(__ballot_sync(FULL, at.lane < 4) == 15);
  }
  int value = at.lane;
  for (int turn = 0; turn <= warp; turn++) value = __shfl_sync(FULL, value, at.lane + 1);
  EXPECT(value == (at.lane + warp + 1) % 32);
  mailbox[flat_thread()] = at.input(4, at.lane);
  __syncwarp();
  EXPECT(mailbox[flat_thread() ^ 31] == int(at.input(4, at.lane ^ 31)));
}

int main() {
  Tally *tally = new_tally();
  shuffles<<<1, dim3(7, 5, 3)>>>(tally);
  operand_types<<<1, 96>>>(tally);
  for (int seed = 0; seed < 32; seed++)
    masks<<<1, seed < 16 ? dim3(16, 4, 2) : dim3(15, 5)>>>(tally, Masks(seed / 4 % 4), seed);
  paths<<<1, dim3(8, 16)>>>(tally);
  return verdict(tally);
}
