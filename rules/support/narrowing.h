// nvcc lets a braced initialiser narrow a value, as in dim3{n, n} with an int n. This lets clang do the same.
// Written by cu2hip. Free for any use.
#ifndef CU2HIP_NARROWING_H
#define CU2HIP_NARROWING_H

#if defined(__clang__) && defined(__cplusplus)
#pragma clang diagnostic ignored "-Wc++11-narrowing"
#endif

#endif
