/* The legacy cuBLAS API from C. A C++ file starts the library and reads its errors, so the two must share state. */
#include "mock.h"

#include <cublas.h>
#include <string.h>

#define BECOMES(invocation, text) EXPECT(((invocation), !strcmp(mock.call, text)))

int start(void);
int last_error(void);

int main(void) {
    float a = 10, b = 20, c = 30;
    cuComplex x = {1, 2}, y = {3, 4}, dot;
    EXPECT(start() == CUBLAS_STATUS_SUCCESS);
    BECOMES(cublasSgemm('t', 'N', 1, 2, 3, 0.5f, &a, 4, &b, 5, 0.25f, &c, 6), "TN 1 2 3 0.5 A=10/4 B=20/5 0.25 C=30/6");
    BECOMES(cublasStrmm('R', 'l', 'C', 'u', 1, 2, 0.5f, &a, 3, &b, 4), "RLCU 1 2 0.5 A=10/3 B=20/4 C=20/4");
    BECOMES(cublasStrmm('l', 'U', 'n', 'N', 1, 2, 0.5f, &a, 3, &b, 4), "LUNN 1 2 0.5 A=10/3 B=20/4 C=20/4");
    EXPECT(last_error() == CUBLAS_STATUS_SUCCESS);

    cublasSgemm('x', 'n', 1, 2, 3, 0.5f, &a, 4, &b, 5, 0.25f, &c, 6);
    BECOMES(dot = cublasCdotc(7, &x, 8, &y, 9), "7 8 9");
    EXPECT(dot.x == 1 && dot.y == 4);
    EXPECT(last_error() != CUBLAS_STATUS_SUCCESS);
    EXPECT(last_error() == CUBLAS_STATUS_SUCCESS);

    EXPECT(cublasShutdown() == CUBLAS_STATUS_SUCCESS && mock.allocations == 1 && mock.live_allocations == 0);
    return 0;
}
