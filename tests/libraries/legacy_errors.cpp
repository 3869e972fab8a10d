#include <cublas.h>

extern "C" int start() {
    return cublasInit();
}

extern "C" int last_error() {
    return cublasGetError();
}
