/* The parts of libcu++'s cuda::std that the C++ library can stand in for, since clang lets device code call whatever is
 * constexpr. libhipcxx is used instead where it is installed. */
// Written by cu2hip. Free for any use.
#ifndef CU2HIP_CUDA_STD_H
#define CU2HIP_CUDA_STD_H

#ifdef __cplusplus
#if __has_include(<cuda/std/type_traits>)
#include <cuda/std/array>
#include <cuda/std/cfloat>
#include <cuda/std/climits>
#include <cuda/std/cstddef>
#include <cuda/std/cstdint>
#include <cuda/std/functional>
#include <cuda/std/limits>
#include <cuda/std/tuple>
#include <cuda/std/type_traits>
#include <cuda/std/utility>
#else
#include <array>
#include <cfloat>
#include <climits>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <tuple>
#include <type_traits>
#include <utility>

namespace cuda {
namespace std {
using namespace ::std;

#if __cplusplus < 202002L
// libcu++ offers this before C++20 does.
struct identity {
    template <class T> constexpr T &&operator()(T &&value) const noexcept {
        return static_cast<T &&>(value);
    }
};
#endif
} // namespace std
} // namespace cuda
#endif
#endif

#endif
