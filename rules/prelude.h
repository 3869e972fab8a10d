// Read before a file that is parsed for an AST question: just enough for CUDA to pass as host C++.
#undef __global__
#undef __device__
#undef __host__
#undef __shared__
#undef __constant__
#undef __managed__
#undef __forceinline__
#undef __launch_bounds__
#undef __align__
#define __global__
#define __device__
#define __host__
#define __shared__
#define __constant__
#define __managed__
#define __grid_constant__
#define __forceinline__ inline
#define __launch_bounds__(...)
#define __align__(bytes)

typedef __SIZE_TYPE__ size_t;
typedef __PTRDIFF_TYPE__ ptrdiff_t;
typedef __INT8_TYPE__ int8_t;
typedef __INT16_TYPE__ int16_t;
typedef __INT32_TYPE__ int32_t;
typedef __INT64_TYPE__ int64_t;
typedef __UINT8_TYPE__ uint8_t;
typedef __UINT16_TYPE__ uint16_t;
typedef __UINT32_TYPE__ uint32_t;
typedef __UINT64_TYPE__ uint64_t;
typedef unsigned int uint;

#ifndef __VECTOR_TYPES_H__
#define VECTORS(name, type) \
    struct name##2 { \
        type x, y; \
    }; \
    struct name##3 { \
        type x, y, z; \
    }; \
    struct name##4 { \
        type x, y, z, w; \
    };
VECTORS(int, int)
VECTORS(uint, unsigned)
VECTORS(uchar, unsigned char)
VECTORS(float, float)
VECTORS(double, double)
#undef VECTORS
struct dim3 {
    unsigned x, y, z;
    dim3(unsigned = 1, unsigned = 1, unsigned = 1);
};
#endif

extern const uint3 threadIdx, blockIdx;
extern const dim3 blockDim, gridDim;
extern const int warpSize;
