#include <cublas.h>

float length(const float *host, float *device, int count) {
    cublasStatus status = cublasInit();
    cublasSetVector(count, sizeof *host, host, 1, device, 1);
    cublasSscal(count, 0.5f, device, 1);
    return status == CUBLAS_STATUS_SUCCESS ? cublasSnrm2(count, device, 1) : -1;
}
