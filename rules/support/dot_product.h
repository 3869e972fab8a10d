// Dot products of packed 8-bit and 16-bit integers.
// Written by cu2hip. Free for any use.
#ifndef CU2HIP_DOT_PRODUCT_H
#define CU2HIP_DOT_PRODUCT_H

#include "intrinsic.h"

#ifdef __NVCC__
CU2HIP_FORWARD(cu2hip_dp4a, __dp4a)
CU2HIP_FORWARD(cu2hip_dp2a_lo, __dp2a_lo)
CU2HIP_FORWARD(cu2hip_dp2a_hi, __dp2a_hi)
#elif defined(__cplusplus)
// The product of a's and b's parts. It cannot overflow, and sums of products wrap.
template <class A, class B> CU2HIP_INLINE unsigned cu2hip_part_product(unsigned a, int a_at, unsigned b, int b_at) {
    return unsigned(A(a >> a_at) * B(b >> b_at));
}

// The compiler turns this shape into one v_dot4 instruction on the GPUs that have it.
template <class Byte> CU2HIP_INLINE unsigned cu2hip_dot4(unsigned a, unsigned b, unsigned sum) {
    return sum + cu2hip_part_product<Byte, Byte>(a, 0, b, 0) + cu2hip_part_product<Byte, Byte>(a, 8, b, 8) +
           cu2hip_part_product<Byte, Byte>(a, 16, b, 16) + cu2hip_part_product<Byte, Byte>(a, 24, b, 24);
}

template <class Short, class Byte, int At> CU2HIP_INLINE unsigned cu2hip_dot2(unsigned a, unsigned b, unsigned sum) {
    return sum + cu2hip_part_product<Short, Byte>(a, 0, b, At) + cu2hip_part_product<Short, Byte>(a, 16, b, At + 8);
}

#define CU2HIP_DOT(name, A, B, Sum, ...) \
    CU2HIP_INLINE Sum name(Sum a, Sum b, Sum sum) { \
        return Sum(__VA_ARGS__(unsigned(a), unsigned(b), unsigned(sum))); \
    } \
    CU2HIP_INLINE Sum name(A a, B b, Sum sum) { \
        return name(cu2hip_reinterpret<Sum>(a), cu2hip_reinterpret<Sum>(b), sum); \
    }

CU2HIP_DOT(cu2hip_dp4a, char4, char4, int, cu2hip_dot4<signed char>)
CU2HIP_DOT(cu2hip_dp4a, uchar4, uchar4, unsigned, cu2hip_dot4<unsigned char>)
CU2HIP_DOT(cu2hip_dp2a_lo, short2, char4, int, cu2hip_dot2<short, signed char, 0>)
CU2HIP_DOT(cu2hip_dp2a_lo, ushort2, uchar4, unsigned, cu2hip_dot2<unsigned short, unsigned char, 0>)
CU2HIP_DOT(cu2hip_dp2a_hi, short2, char4, int, cu2hip_dot2<short, signed char, 16>)
CU2HIP_DOT(cu2hip_dp2a_hi, ushort2, uchar4, unsigned, cu2hip_dot2<unsigned short, unsigned char, 16>)
#undef CU2HIP_DOT
#endif

#endif
