/* The driver API's oldest launches: each kernel keeps its own settings from one launch to the next. */
#include "mock.h"

#include <cuda.h>
#include <string.h>

#define OK(invocation) EXPECT((invocation) == CUDA_SUCCESS)
#define BECOMES(invocation, text) EXPECT((invocation) == CUDA_SUCCESS && !strcmp(mock.call, text))

int main(void) {
    CUfunction first = (CUfunction) "first", second = (CUfunction) "second";
    OK(cuFuncSetBlockShape(first, 2, 3, 4));
    OK(cuFuncSetBlockShape(second, 5, 1, 1));
    OK(cuFuncSetSharedSize(first, 64));
    OK(cuParamSetf(first, 4, 1));
    OK(cuParamSeti(first, 0, 7));
    OK(cuParamSetv(first, 8, "ab", 2));
    OK(cuParamSetSize(first, 10));
    EXPECT(cuParamSeti(first, 4093, 0) == CUDA_ERROR_INVALID_VALUE);
    BECOMES(cuLaunchGrid(first, 8, 9), "first 8,9,1 2,3,4 64 070000000000803f6162");
    BECOMES(cuLaunch(second), "second 1,1,1 5,1,1 0 ");
    mock.stream = &mock;
    BECOMES(cuLaunchGridAsync(first, 1, 2, (CUstream)mock.stream), "first 1,2,1 2,3,4 64 070000000000803f6162");
    return 0;
}
