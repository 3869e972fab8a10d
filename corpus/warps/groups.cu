// Cooperative groups of every kind, against scalar code written from the CUDA programming guide.
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

#include "check.cuh"

namespace cg = cooperative_groups;

__device__ int input(int thread) { return int(noise(7, thread) % 2001) - 1000; }

// The threads of a group, in rank order.
struct Run {
  int first, count;
  __device__ int operator[](int rank) const { return first + rank; }
};

struct Lanes {
  int first, count;
  unsigned mask;
  __device__ explicit Lanes(unsigned mask) : first(flat_thread() / 32 * 32), mask(mask) { count = __popc(mask); }
  __device__ int operator[](int rank) const {
    int lane = 0;
    while (!(mask >> lane & 1) || rank--) lane++;
    return first + lane;
  }
};

template <class Test>
__device__ Lanes lanes_where(Test test) {
  unsigned mask = 0;
  for (int lane = 0; lane < 32; lane++) mask |= unsigned(test(flat_thread() / 32 * 32 + lane)) << lane;
  return Lanes(mask);
}

template <class Members>
__device__ void check_any_kind(Tally *tally, cg::thread_group group, Members members) {
  EXPECT(group.size() == members.count && members[group.thread_rank()] == flat_thread());
  group.sync();
}

template <class Group, class Members>
__device__ __forceinline__ void check_collectives(Tally *tally, const Group &group, Members members) {
  const int mine = input(flat_thread()), rank = group.thread_rank(), last = members.count - 1;
  int sum = 0, before = 0, high = -1000, parity = 0;
  for (int r = 0; r <= last; r++) {
    const int value = input(members[r]);
    sum += value, parity ^= value, before += r < rank ? value : 0, high = value > high ? value : high;
  }
  group.sync();
  EXPECT(group.num_threads() == members.count && members[rank] == flat_thread());
  EXPECT(group.shfl(mine, last) == input(members[last]));
  EXPECT(cg::reduce(group, mine, cg::plus<int>()) == sum);
  EXPECT(cg::reduce(group, double(mine), cg::greater<double>()) == high);
  EXPECT(cg::reduce(group, -mine, cg::less<int>()) == -high);
  EXPECT(cg::reduce(group, mine, cg::bit_xor<int>()) == parity);
  EXPECT(cg::inclusive_scan(group, mine) == before + mine);
  EXPECT(cg::exclusive_scan(group, mine, [](int a, int b) { return a + b; }) == before);
  EXPECT(group.any(rank == last));
  EXPECT(!group.any(mine > high));
  EXPECT(group.all(mine <= high));
  EXPECT(!group.all(rank != last));
}

template <class Group, class Members>
__device__ __forceinline__ void check_within_warp(Tally *tally, const Group &group, Members members) {
  const int mine = input(flat_thread()), rank = group.thread_rank();
  unsigned positive = 0, peers = 0;
  for (int r = 0; r < members.count; r++) {
    positive |= unsigned(input(members[r]) > 0) << r;
    peers |= unsigned((input(members[r]) & 3) == (mine & 3)) << r;
  }
  check_any_kind(tally, group, members);
  check_collectives(tally, group, members);
  EXPECT(group.ballot(mine > 0) == positive);
  EXPECT(group.match_any(mine & 3) == peers);
  int same;
  EXPECT(group.match_all(5, same) == 0xffffffffu >> (32 - members.count) && same);
  EXPECT(group.shfl_up(mine, 2) == input(members[rank >= 2 ? rank - 2 : rank]));
  EXPECT(group.shfl_down(make_float2(0, mine), 3).y == input(members[rank + 3 < members.count ? rank + 3 : rank]));
  EXPECT(cg::invoke_one_broadcast(group, [&] { return members[0] * 2; }) == members[0] * 2);
}

template <unsigned Size>
__device__ __forceinline__ void check_tile(Tally *tally, cg::thread_block_tile<Size> tile) {
  static_assert(decltype(tile)::size() == Size, "the size is a constant");
  check_within_warp(tally, tile, Run{flat_thread() / int(Size) * int(Size), Size});
  EXPECT(tile.shfl_xor(flat_thread(), Size - 1) == (flat_thread() ^ int(Size - 1)));
}

__global__ void tiles(Tally *tally) {
  const cg::thread_block block = cg::this_thread_block();
  const int self = flat_thread();
  check_any_kind(tally, block, Run{0, block_threads()});
  EXPECT(block.group_index().x == blockIdx.x && block.thread_index().y == threadIdx.y && block.dim_threads().z == 2);
  auto warp = cg::tiled_partition<32>(block);
  auto eight = cg::tiled_partition<8>(warp);
  EXPECT(warp.meta_group_rank() == self / 32 && warp.meta_group_size() == block_threads() / 32);
  EXPECT(eight.meta_group_rank() == self % 32 / 8 && eight.meta_group_size() == 4);
  check_tile<32>(tally, warp);
  if (self / 8 % 3) check_tile<8>(tally, eight);
  check_any_kind(tally, cg::this_thread(), Run{self, 1});
  check_any_kind(tally, cg::tiled_partition(block, 16), Run{self / 16 * 16, 16});
}

// A name that the library must not hide or clash with.
namespace detail {
__device__ int label(int thread) { return input(thread) & 3; }
}  // namespace detail

__global__ void partitions(Tally *tally) {
  using namespace cooperative_groups;
  const int self = flat_thread();
  auto warp = tiled_partition<32>(this_thread_block());
  const auto sign = [](int thread) { return input(thread) > 0; };
  const auto label = [](int thread) { return detail::label(thread); };

  const coalesced_group side = binary_partition(warp, sign(self));
  const Lanes same_side = lanes_where([&](int thread) { return sign(thread) == sign(self); });
  check_within_warp(tally, side, same_side);
  EXPECT(side.meta_group_size() == 2 && side.meta_group_rank() == sign(self));

  const int start = side.thread_rank() / 4 * 4;
  const int low = same_side[start], high = start + 4 < same_side.count ? same_side[start + 4] : 1024;
  check_any_kind(tally, tiled_partition(side, 4),
                 lanes_where([&](int thread) { return sign(thread) == sign(self) && thread >= low && thread < high; }));

  const coalesced_group part = labeled_partition(warp, label(self));
  check_any_kind(tally, part, lanes_where([&](int thread) { return label(thread) == label(self); }));
  EXPECT(part.meta_group_size() == 4 && (warp.thread_rank() != 0 || part.meta_group_rank() == 0));

  // Which lanes run together is up to the hardware, but they are always of one warp.
  if (sign(self)) {
    const coalesced_group active = coalesced_threads();
    check_any_kind(tally, active, Lanes(reduce(active, 1u << self % 32, bit_or<unsigned>())));
  }
}

__global__ void wide_tiles(Tally *tally) {
  __shared__ cg::block_tile_memory<256> memory;
  const cg::thread_block block = cg::this_thread_block(memory);
  auto wide = cg::tiled_partition<128>(block);
  check_collectives(tally, wide, Run{flat_thread() / 128 * 128, 128});
  check_collectives(tally, cg::tiled_partition<64>(wide), Run{flat_thread() / 64 * 64, 64});
}

__global__ void copies(Tally *tally, const int *in, int *visits) {
  __shared__ alignas(16) int staged[200];
  const cg::thread_block block = cg::this_thread_block();
  cg::memcpy_async(block, staged, in, 100 * sizeof(int));
  cg::memcpy_async(block, staged + 100, 97, in + 1, 500);
  cg::memcpy_async(block, (char *)(staged + 197), (const char *)in + 1, 3);
  cg::wait(block);
  for (int i = block.thread_rank(); i < 197; i += block.size()) EXPECT(staged[i] == in[i < 100 ? i : i - 99]);
  EXPECT((staged[197] & 0xffffff) == int(unsigned(in[0]) >> 8));
  cg::invoke_one(block, [&](int step) { *visits += step; }, 2);
  cg::sync(block);
  EXPECT(*visits == 2);
}

__global__ void whole_grid(Tally *tally, int *slots) {
  const cg::grid_group grid = cg::this_grid();
  EXPECT(grid.is_valid() && grid.size() == 3 * 96 && grid.block_rank() == blockIdx.x);
  slots[grid.thread_rank()] = input(grid.thread_rank());
  grid.sync();
  const int opposite = grid.num_threads() - 1 - grid.thread_rank();
  EXPECT(slots[opposite] == input(opposite));
}

int main() {
  Tally *tally = new_tally();
  int *numbers;
  cudaMallocManaged(&numbers, 512 * sizeof(int));
  for (int i = 0; i < 512; i++) numbers[i] = i < 511 ? noise(8, i) : 0;
  tiles<<<2, dim3(16, 3, 2)>>>(tally);
  partitions<<<1, dim3(8, 12)>>>(tally);
  wide_tiles<<<1, dim3(64, 4)>>>(tally);
  copies<<<1, 70>>>(tally, numbers, numbers + 511);
  void *arguments[] = {&tally, &numbers};
  cudaLaunchCooperativeKernel((void *)whole_grid, 3, 96, arguments);
  return verdict(tally);
}
