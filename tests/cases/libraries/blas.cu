#include <cublas_v2.h>

void plain(cublasHandle_t blas, float *x, const float *alpha) {
    cublasSscal_v2(blas, 8, alpha, x, 1);
    cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_T, 2, 2, 2, alpha, x, 2, x, 2, alpha, x + 4, 2);
    cublasSetVector_64(8, 4, alpha, 1, x, 1); // expect: unsupported-name
}
