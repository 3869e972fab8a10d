// Solves the one-dimensional Poisson equation three ways and compares the answers: conjugate gradients over
// cuSPARSE, a sparse Cholesky solve, and a dense one. cuBLAS and cuSPARSE come in through cuSOLVER's headers.
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <vector>

#include <cuda_runtime.h>
#include <cusolverDn.h>
#include <cusolverSp.h>

#define CHECK(call)                                                      \
    do {                                                                 \
        if (int status = (call)) {                                       \
            fprintf(stderr, "line %d: error %d\n", __LINE__, status);    \
            exit(1);                                                     \
        }                                                                \
    } while (0)

const int N = 128;
const double one = 1, zero = 0, minus_one = -1;

template <class T> T *upload(const std::vector<T> &values)
{
    T *copy;
    CHECK(cudaMalloc(&copy, values.size() * sizeof(T)));
    CHECK(cudaMemcpy(copy, values.data(), values.size() * sizeof(T), cudaMemcpyHostToDevice));
    return copy;
}

double *filled(double value, int count = N) { return upload(std::vector<double>(count, value)); }

struct Laplacian {
    int entries, *rows, *columns;
    double *values;
    cusparseSpMatDescr_t matrix;

    Laplacian()
    {
        std::vector<int> starts{0}, indices;
        std::vector<double> weights;
        for (int i = 0; i < N; i++) {
            for (int j = i ? i - 1 : 0; j <= i + 1 && j < N; j++) {
                indices.push_back(j);
                weights.push_back(i == j ? 2 : -1);
            }
            starts.push_back(entries = indices.size());
        }
        rows = upload(starts), columns = upload(indices), values = upload(weights);
        CHECK(cusparseCreateCsr(&matrix, N, N, entries, rows, columns, values, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I,
                                CUSPARSE_INDEX_BASE_ZERO, CUDA_R_64F));
    }
    ~Laplacian() { cusparseDestroySpMat(matrix); }
};

double *conjugate_gradients(cublasHandle_t blas, cusparseHandle_t sparse, const Laplacian &a)
{
    double *x = filled(0), *r = filled(1), *p = filled(1), *q = filled(0), residual = N;
    cusparseDnVecDescr_t p_vector, q_vector;
    size_t bytes;
    CHECK(cusparseCreateDnVec(&p_vector, N, p, CUDA_R_64F));
    CHECK(cusparseCreateDnVec(&q_vector, N, q, CUDA_R_64F));
    CHECK(cusparseSpMV_bufferSize(sparse, CUSPARSE_OPERATION_NON_TRANSPOSE, &one, a.matrix, p_vector, &zero, q_vector,
                                  CUDA_R_64F, CUSPARSE_SPMV_ALG_DEFAULT, &bytes));
    void *buffer = filled(0, bytes / sizeof(double) + 1);
    for (int step = 0; step < N && residual > 1e-20; step++) {
        double curvature, previous = residual;
        CHECK(cusparseSpMV(sparse, CUSPARSE_OPERATION_NON_TRANSPOSE, &one, a.matrix, p_vector, &zero, q_vector,
                           CUDA_R_64F, CUSPARSE_SPMV_ALG_DEFAULT, buffer));
        CHECK(cublasDdot(blas, N, p, 1, q, 1, &curvature));
        const double alpha = residual / curvature, minus_alpha = -alpha;
        CHECK(cublasDaxpy(blas, N, &alpha, p, 1, x, 1));
        CHECK(cublasDaxpy(blas, N, &minus_alpha, q, 1, r, 1));
        CHECK(cublasDdot(blas, N, r, 1, r, 1, &residual));
        const double beta = residual / previous;
        CHECK(cublasDscal(blas, N, &beta, p, 1));
        CHECK(cublasDaxpy(blas, N, &one, r, 1, p, 1));
    }
    CHECK(cusparseDestroyDnVec(p_vector));
    CHECK(cusparseDestroyDnVec(q_vector));
    return x;
}

double *sparse_cholesky(const Laplacian &a)
{
    cusolverSpHandle_t solver;
    cusparseMatDescr_t general;
    double *x = filled(0);
    int singular;
    CHECK(cusolverSpCreate(&solver));
    CHECK(cusparseCreateMatDescr(&general));
    CHECK(cusolverSpDcsrlsvchol(solver, N, a.entries, general, a.values, a.rows, a.columns, filled(1), 1e-12, 0, x,
                                &singular));
    CHECK(singular >= 0);
    CHECK(cusparseDestroyMatDescr(general));
    CHECK(cusolverSpDestroy(solver));
    return x;
}

double *dense_cholesky(cusparseHandle_t sparse, const Laplacian &a)
{
    double *dense = filled(0, N * N), *x = filled(1);
    int *info = upload(std::vector<int>(1)), work;
    cusparseDnMatDescr_t matrix;
    size_t bytes;
    CHECK(cusparseCreateDnMat(&matrix, N, N, N, dense, CUDA_R_64F, CUSPARSE_ORDER_COL));
    CHECK(cusparseSparseToDense_bufferSize(sparse, a.matrix, matrix, CUSPARSE_SPARSETODENSE_ALG_DEFAULT, &bytes));
    CHECK(cusparseSparseToDense(sparse, a.matrix, matrix, CUSPARSE_SPARSETODENSE_ALG_DEFAULT,
                                filled(0, bytes / sizeof(double) + 1)));

    cusolverDnHandle_t solver;
    CHECK(cusolverDnCreate(&solver));
    CHECK(cusolverDnDpotrf_bufferSize(solver, CUBLAS_FILL_MODE_LOWER, N, dense, N, &work));
    CHECK(cusolverDnDpotrf(solver, CUBLAS_FILL_MODE_LOWER, N, dense, N, filled(0, work + 1), work, info));
    CHECK(cusolverDnDpotrs(solver, CUBLAS_FILL_MODE_LOWER, N, 1, dense, N, x, N, info));
    CHECK(cusolverDnDestroy(solver));
    CHECK(cusparseDestroyDnMat(matrix));
    return x;
}

int main()
{
    cublasHandle_t blas;
    cusparseHandle_t sparse;
    CHECK(cublasCreate(&blas));
    CHECK(cusparseCreate(&sparse));
    Laplacian a;
    double *iterated = conjugate_gradients(blas, sparse, a), worst = 0;
    for (double *direct : {sparse_cholesky(a), dense_cholesky(sparse, a)}) {
        double distance;
        CHECK(cublasDaxpy(blas, N, &minus_one, iterated, 1, direct, 1));
        CHECK(cublasDnrm2(blas, N, direct, 1, &distance));
        worst = fmax(worst, distance);
    }
    printf("largest difference %g\n", worst);
    CHECK(cusparseDestroy(sparse));
    CHECK(cublasDestroy(blas));
    return worst > 1e-6;
}
