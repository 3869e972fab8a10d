#include <cublas_v2.h>

void products(cublasHandle_t blas, cuComplex *z, __half *h, float *one) {
    cublasSetMathMode(blas, CUBLAS_TENSOR_OP_MATH); // expect: library-tuning
    cublasCgemm3m(blas, CUBLAS_OP_N, CUBLAS_OP_N, 1, 1, 1, z, z, 1, z, 1, z, z, 1);
    cublasHgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, 1, 1, 1, h, h + 1, 1, h, 1, h, h + 2, 1);
    cublasSgemmEx(blas, CUBLAS_OP_N, CUBLAS_OP_N, 1, 1, 1, one, h, CUDA_R_16F, 1, h, CUDA_R_16F, 1, one, h, CUDA_R_16F, 1);
}
