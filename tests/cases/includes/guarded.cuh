// A licence.
#ifndef GUARDED_CUH
#define GUARDED_CUH

#define width 4

namespace tools {
__device__ inline int first(int v) { return __shfl_sync(0xffffffff, v, 0); }
}
#endif
