#define BLAS <cublas_v2.h>
#define FFT "cufft.h"
#define LABEL "curand.h"
#include BLAS
#include FFT
#include <CUDA_fp16.h>
#include "/usr/local/cuda-11.0/include/cuComplex.h"
#if defined(__NVCC__) && !defined(__clang__) // expect: guard-undefined
#define ON_DEVICE __device__
#endif
#if defined(__NVCC__) && !defined(__clang__)
#pragma nv_diag_suppress 177
#endif
