// Times a dense layer, gelu(W^T x + b), three ways: cuBLAS in half precision, cuBLAS with float accumulation, and
// cuBLASLt with the bias and activation fused. A complex product at the end checks the installation.
#include <cstdio>
#include <cstdlib>
#include <vector>

#include <cublasLt.h>
#include <cublas_v2.h>

static void check(cublasStatus_t status, int line)
{
    if (status == CUBLAS_STATUS_SUCCESS) return;
    fprintf(stderr, "line %d: %s\n", line, cublasGetStatusString(status));
    exit(status == CUBLAS_STATUS_LICENSE_ERROR ? 2 : 1);
}
#define BLAS(call) check(call, __LINE__)

constexpr int kInputs = 512, kOutputs = 256, kBatch = 64, kHeads = 4;
constexpr size_t kWorkspace = 4 << 20;

__global__ void fill(__half *values, int count)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) values[i] = __float2half((i % 17 - 8) / 64.0f);
}

static __half *matrix(int count)
{
    __half *values;
    cudaMalloc(&values, count * sizeof(__half));
    fill<<<(count + 255) / 256, 256>>>(values, count);
    return values;
}

template <class Work> static void timed(const char *name, cudaStream_t stream, Work work)
{
    cudaEvent_t start, stop;
    float milliseconds;
    cudaEventCreate(&start);
    cudaEventCreate(&stop);
    cudaEventRecord(start, stream);
    work();
    cudaEventRecord(stop, stream);
    cudaEventSynchronize(stop);
    cudaEventElapsedTime(&milliseconds, start, stop);
    printf("%-8s %.3f ms\n", name, milliseconds);
}

static void fused(const __half *w, const __half *x, const __half *bias, __half *y, void *workspace, cudaStream_t stream)
{
    cublasLtHandle_t lt;
    cublasLtMatmulDesc_t product;
    cublasLtMatrixLayout_t w_layout, x_layout, y_layout;
    cublasLtMatmulPreference_t preference;
    const cublasOperation_t transpose = CUBLAS_OP_T;
    const cublasLtEpilogue_t epilogue = CUBLASLT_EPILOGUE_GELU_BIAS;
    const cublasDataType_t scale_type = CUDA_R_32F;
    const uint32_t alignment = 16;
    const float one = 1, zero = 0;

    BLAS(cublasLtCreate(&lt));
    BLAS(cublasLtMatmulDescCreate(&product, CUBLAS_COMPUTE_32F, CUDA_R_32F));
    BLAS(cublasLtMatmulDescSetAttribute(product, CUBLASLT_MATMUL_DESC_TRANSA, &transpose, sizeof transpose));
    BLAS(cublasLtMatmulDescSetAttribute(product, CUBLASLT_MATMUL_DESC_EPILOGUE, &epilogue, sizeof epilogue));
    BLAS(cublasLtMatmulDescSetAttribute(product, CUBLASLT_MATMUL_DESC_BIAS_POINTER, &bias, sizeof bias));
    BLAS(cublasLtMatmulDescSetAttribute(product, CUBLASLT_MATMUL_DESC_SCALE_TYPE, &scale_type, sizeof scale_type));
    BLAS(cublasLtMatrixLayoutCreate(&w_layout, CUDA_R_16F, kInputs, kOutputs, kInputs));
    BLAS(cublasLtMatrixLayoutCreate(&x_layout, CUDA_R_16F, kInputs, kBatch, kInputs));
    BLAS(cublasLtMatrixLayoutCreate(&y_layout, CUDA_R_16F, kOutputs, kBatch, kOutputs));
    BLAS(cublasLtMatmulPreferenceCreate(&preference));
    BLAS(cublasLtMatmulPreferenceSetAttribute(preference, CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES, &kWorkspace,
                                              sizeof kWorkspace));
    BLAS(cublasLtMatmulPreferenceSetAttribute(preference, CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_A_BYTES, &alignment,
                                              sizeof alignment));

    cublasLtMatmulHeuristicResult_t best;
    int found = 0;
    BLAS(cublasLtMatmulAlgoGetHeuristic(lt, product, w_layout, x_layout, y_layout, y_layout, preference, 1, &best,
                                        &found));
    BLAS(found ? best.state : CUBLAS_STATUS_NOT_SUPPORTED);
    timed("fused", stream, [&] {
        BLAS(cublasLtMatmul(lt, product, &one, w, w_layout, x, x_layout, &zero, y, y_layout, y, y_layout, &best.algo,
                            workspace, best.workspaceSize, stream));
    });

    for (cublasLtMatrixLayout_t layout : {w_layout, x_layout, y_layout}) BLAS(cublasLtMatrixLayoutDestroy(layout));
    BLAS(cublasLtMatmulPreferenceDestroy(preference));
    BLAS(cublasLtMatmulDescDestroy(product));
    BLAS(cublasLtDestroy(lt));
}

static bool i_squared_is_minus_one(cublasHandle_t blas)
{
    const cuComplex i = make_cuComplex(0, 1), one = make_cuComplex(1, 0), zero = make_cuComplex(0, 0);
    cuComplex *cells, square;
    cudaMalloc(&cells, 2 * sizeof(cuComplex));
    BLAS(cublasSetVector(1, sizeof i, &i, 1, cells, 1));
    BLAS(cublasCgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, 1, 1, 1, &one, cells, 1, cells, 1, &zero, cells + 1, 1));
    cudaDeviceSynchronize();
    BLAS(cublasGetVector(1, sizeof square, cells + 1, 1, &square, 1));
    cudaFree(cells);
    return cuCrealf(square) == -1;
}

int main()
{
    __half *w = matrix(kInputs * kOutputs), *x = matrix(kInputs * kBatch);
    __half *bias = matrix(kOutputs), *y = matrix(kOutputs * kBatch);
    void *workspace;
    cudaStream_t stream;
    cublasHandle_t blas;
    cudaMalloc(&workspace, kWorkspace);
    cudaStreamCreate(&stream);
    BLAS(cublasCreate(&blas));
    BLAS(cublasSetStream(blas, stream));
    BLAS(cublasSetWorkspace(blas, workspace, kWorkspace));
    BLAS(cublasSetMathMode(blas, CUBLAS_TF32_TENSOR_OP_MATH));

    const __half half_scales[] = {__float2half(1), __float2half(0)};
    const float one = 1, zero = 0;
    timed("half", stream, [&] {
        BLAS(cublasHgemm(blas, CUBLAS_OP_T, CUBLAS_OP_N, kOutputs, kBatch, kInputs, half_scales, w, kInputs, x, kInputs,
                         half_scales + 1, y, kOutputs));
    });
    timed("mixed", stream, [&] {
        BLAS(cublasGemmEx(blas, CUBLAS_OP_T, CUBLAS_OP_N, kOutputs, kBatch, kInputs, &one, w, CUDA_R_16F, kInputs, x,
                          CUDA_R_16F, kInputs, &zero, y, CUDA_R_16F, kOutputs, CUDA_R_32F,
                          CUBLAS_GEMM_DEFAULT_TENSOR_OP));
    });
    timed("by head", stream, [&] {
        const int rows = kOutputs / kHeads;
        BLAS(cublasGemmStridedBatchedEx(blas, CUBLAS_OP_T, CUBLAS_OP_N, rows, kBatch, kInputs, &one, w, CUDA_R_16F,
                                        kInputs, rows * kInputs, x, CUDA_R_16F, kInputs, 0, &zero, y, CUDA_R_16F, rows,
                                        rows * kBatch, kHeads, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT));
    });
    fused(w, x, bias, y, workspace, stream);

    const bool sound = i_squared_is_minus_one(blas);
    BLAS(cublasDestroy(blas));
    return sound ? 0 : 1;
}
