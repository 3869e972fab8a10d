/* What the checks can see of the stand-ins for HIP, MIOpen and hipBLAS. Device memory is host memory. */
#ifndef CU2HIP_TESTS_MOCK_H
#define CU2HIP_TESTS_MOCK_H

#include <stdio.h>
#include <stdlib.h>

#define EXPECT(condition) \
    ((condition) ? (void)0 : (fprintf(stderr, "%s:%d: expected %s\n", __FILE__, __LINE__, #condition), exit(1)))

#ifdef __cplusplus
extern "C" {
#endif

struct mock {
    int allocations, live_allocations;
    int allocations_before_failure; /* negative: never fail */
    void *stream;                   /* the one that all work must use */
    unsigned long solution;         /* of the last convolution */
    void *workspace;
    int slow_solution_needs_workspace;
    char call[256]; /* the last hipBLAS call or launch, with its arguments */
};

extern struct mock mock;

#ifdef __cplusplus
}
#endif

#endif
