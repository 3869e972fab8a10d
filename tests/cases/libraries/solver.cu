#include <cusolverDn.h>

const char *describe(cusolverStatus_t status) {
    switch (status) {
    case CUSOLVER_STATUS_INVALID_LICENSE: return "licence";
    case CUSOLVER_STATUS_IRS_MATRIX_SINGULAR: return "singular";
    default: return "other";
    }
}

template <class T> struct Traits { static constexpr cusolverPrecType_t precision = CUSOLVER_R_64F; };

void solve(cusolverDnHandle_t solver, cusolverDnParams_t options, double *a, cusolver_int_t *pivots, int *info) {
    cusolverDnSetAdvOptions(options, CUSOLVERDN_GETRF, CUSOLVER_ALG_1); // expect: fails-at-run-time
    cusolverDnDSgesv(solver, 2, 1, a, 2, pivots, a + 4, 2, a + 6, 2, a + 8, 64, pivots, info); // expect: behaviour-differs
    cusolverDnIRSParamsSetRefinementSolver(nullptr, CUSOLVER_IRS_REFINE_GMRES); // expect: unsupported-name
}
