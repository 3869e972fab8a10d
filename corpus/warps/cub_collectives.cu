// CUB's warp and block classes, against scalar code written from CUB's documentation.
#include <cub/block/block_exchange.cuh>
#include <cub/block/block_load.cuh>
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/block/block_store.cuh>
#include <cub/util_ptx.cuh>
#include <cub/warp/warp_load.cuh>
#include <cub/warp/warp_merge_sort.cuh>
#include <cub/warp/warp_reduce.cuh>
#include <cub/warp/warp_scan.cuh>

#include "check.cuh"

constexpr int THREADS = 96, ITEMS = 3;

__device__ int input(int thread) { return noise(5, thread) % 1000; }
__device__ bool is_head(int thread) { return noise(6, thread) % 5 == 0; }

__device__ int sum_of(int first, int end) {
  int sum = 0;
  for (int thread = first; thread < end; thread++) sum += input(thread);
  return sum;
}

// Associative but not commutative, so it shows the order of the operands.
struct KeepLeft {
  __device__ int operator()(int left, int) const { return left; }
};

struct Ascending {
  __device__ bool operator()(int a, int b) const { return a < b; }
};

template <class Reduce, class Scan, int Width>
__device__ __forceinline__ void check_warp_classes(Tally *tally) {
  __shared__ typename Reduce::TempStorage reduce_memory[THREADS / Width];
  __shared__ typename Scan::TempStorage scan_memory[THREADS / Width];
  const int self = threadIdx.x, first = self / Width * Width, end = first + Width, mine = input(self);
  Reduce reduce(reduce_memory[self / Width]);
  const int sum = reduce.Sum(mine), some = reduce.Sum(mine, 5), left = reduce.Reduce(mine, KeepLeft());
  if (self == first) EXPECT(sum == sum_of(first, end) && some == sum_of(first, first + 5) && left == mine);

  int segment_end = self + 1;
  while (segment_end < end && !is_head(segment_end)) segment_end++;
  const int by_heads = reduce.HeadSegmentedSum(mine, is_head(self));
  const int by_tails = reduce.TailSegmentedSum(mine, is_head(self + 1));
  if (self == first || is_head(self)) EXPECT(by_heads == sum_of(self, segment_end) && by_tails == by_heads);

  Scan scan(scan_memory[self / Width]);
  int through, before, total;
  scan.InclusiveSum(mine, through);
  scan.ExclusiveSum(mine, before, total);
  EXPECT(through == sum_of(first, self + 1) && before == through - mine && total == sum_of(first, end));
  scan.InclusiveScan(mine, through, KeepLeft());
  scan.ExclusiveScan(mine, before, -1, KeepLeft(), total);
  EXPECT(through == input(first) && before == -1 && total == through);
  scan.Scan(mine, through, before, 100, [](int a, int b) { return a + b; });
  EXPECT(before == 100 + sum_of(first, self) && through == before + mine);
  EXPECT(scan.Broadcast(mine, 2) == input(first + 2));
}

__global__ void warp_classes(Tally *tally) {
  using namespace cub;
  check_warp_classes<WarpReduce<int>, WarpScan<int>, 32>(tally);
  check_warp_classes<cub::WarpReduce<int, 8>, cub::WarpScan<int, 8>, 8>(tally);
  const int self = threadIdx.x, lane = self % 32;
  EXPECT(ShuffleUp<32>(self, 2, 4, 0xffffffff) == (lane >= 6 ? self - 2 : self));
  EXPECT(ShuffleDown<32>(self, 2, 20, 0xffffffff) == (lane <= 18 ? self + 2 : self));
  EXPECT(ShuffleIndex<32>(self, 9, 0xffffffff) == self - lane + 9);
}

// counting[i] is i.
__global__ void layouts(Tally *tally, const int *counting, int *out) {
  using Exchange = cub::BlockExchange<int, THREADS, ITEMS>;
  using WarpLoad = cub::WarpLoad<int, ITEMS, cub::WARP_LOAD_STRIPED>;
  using Sort = cub::WarpMergeSort<int, ITEMS>;
  __shared__ Exchange::TempStorage exchange_memory;
  __shared__ WarpLoad::TempStorage load_memory[THREADS / 32];
  __shared__ Sort::TempStorage sort_memory[THREADS / 32];
  const int self = threadIdx.x, lane = self % 32, start = (self - lane) * ITEMS;
  int items[ITEMS], blocked[ITEMS];

  cub::LoadDirectWarpStriped(self, counting, items, 250, -1);
  for (int i = 0; i < ITEMS; i++) EXPECT(items[i] == (start + 32 * i + lane < 250 ? start + 32 * i + lane : -1));
  WarpLoad(load_memory[self / 32]).Load(counting + start, items);
  for (int i = 0; i < ITEMS; i++) EXPECT(items[i] == start + 32 * i + lane);
  Exchange(exchange_memory).WarpStripedToBlocked(items, blocked);
  for (int i = 0; i < ITEMS; i++) EXPECT(blocked[i] == self * ITEMS + i);
  __syncthreads();
  Exchange(exchange_memory).BlockedToWarpStriped(blocked, items);
  cub::StoreDirectWarpStriped(self, out, items);
  __syncthreads();
  for (int i = 0; i < ITEMS; i++) EXPECT(out[self * ITEMS + i] == self * ITEMS + i);

  Sort(sort_memory[self / 32]).Sort(items, Ascending());
  for (int i = 0; i < ITEMS; i++) EXPECT(items[i] == self * ITEMS + i);
}

__global__ void block_classes(Tally *tally, const int *counting) {
  using Load = cub::BlockLoad<int, THREADS, ITEMS, cub::BLOCK_LOAD_WARP_TRANSPOSE>;
  using Reduce = cub::BlockReduce<int, THREADS>;
  using Scan = cub::BlockScan<int, THREADS>;
  __shared__ Load::TempStorage load_memory;
  __shared__ Reduce::TempStorage reduce_memory;
  __shared__ Scan::TempStorage scan_memory;
  const int self = threadIdx.x;
  int items[ITEMS], before;
  Load(load_memory).Load(counting, items);
  for (int i = 0; i < ITEMS; i++) EXPECT(items[i] == self * ITEMS + i);
  const int sum = Reduce(reduce_memory).Sum(input(self));
  if (self == 0) EXPECT(sum == sum_of(0, THREADS));
  Scan(scan_memory).ExclusiveSum(input(self), before);
  EXPECT(before == sum_of(0, self));
}

int main() {
  Tally *tally = new_tally();
  int *counting, *out;
  CubDebugExit(cudaMallocManaged(&counting, THREADS * ITEMS * sizeof(int)));
  CubDebugExit(cudaMallocManaged(&out, THREADS * ITEMS * sizeof(int)));
  for (int i = 0; i < THREADS * ITEMS; i++) counting[i] = i;
  warp_classes<<<1, THREADS>>>(tally);
  layouts<<<1, THREADS>>>(tally, counting, out);
  block_classes<<<1, THREADS>>>(tally, counting);
  return verdict(tally);
}
