/* The three convolution passes against cuDNN's formulas, and the choice of algorithms and workspaces. */
#include "dnn_checks.h"

typedef struct {
    cudnnHandle_t handle;
    Tensor x, w, y;
    cudnnFilterDescriptor_t filter;
    cudnnConvolutionDescriptor_t desc;
    cudnnConvolutionMode_t mode;
} Layer;

/* Two groups, and a padding, stride and dilation that differ between the axes. */
static Layer layer_make(cudnnHandle_t handle, enum layout layout, cudnnConvolutionMode_t mode) {
    Layer l = {.handle = handle,
               .x = tensor(layout, 2, 4, 5, 6),
               .w = tensor(layout == NHWC ? NHWC : NCHW, 6, 2, 3, 2),
               .mode = mode};
    int n, c, h, w;
    OK(cudnnCreateFilterDescriptor(&l.filter));
    OK(cudnnSetFilter4dDescriptor(l.filter, CUDNN_DATA_FLOAT, layout == NHWC ? CUDNN_TENSOR_NHWC : CUDNN_TENSOR_NCHW, 6,
                                  2, 3, 2));
    OK(cudnnCreateConvolutionDescriptor(&l.desc));
    OK(cudnnSetConvolutionGroupCount(l.desc, 2));
    OK(cudnnSetConvolution2dDescriptor(l.desc, 1, 0, 2, 1, 1, 2, mode, CUDNN_DATA_FLOAT));
    OK(cudnnGetConvolution2dForwardOutputDim(l.desc, l.x.desc, l.filter, &n, &c, &h, &w));
    EXPECT(n == 2 && c == 6 && h == 3 && w == 4);
    l.y = tensor(layout, n, c, h, w);
    return l;
}

static void layer_release(Layer *l) {
    RELEASE(&l->x, &l->w, &l->y);
    OK(cudnnDestroyFilterDescriptor(l->filter));
    OK(cudnnDestroyConvolutionDescriptor(l->desc));
}

/* x, w and y become what the pass that writes each should leave there. */
static Layer reference(Layer l, float alpha, float beta) {
    Layer want = {.x = scaled(l.x, beta), .w = scaled(l.w, beta), .y = scaled(l.y, beta)};
    EACH(l.y, n, k, p, q) {
        for (int tap = 0; tap < 12; tap++) {
            int c = tap / 6, r = tap / 2 % 3, s = tap % 2, channel = k / 3 * 2 + c;
            int h = 2 * p - 1 + (l.mode == CUDNN_CONVOLUTION ? 2 - r : r);
            int w = q + 2 * (l.mode == CUDNN_CONVOLUTION ? 1 - s : s);
            if (h < 0 || h >= 5)
                continue;
            float input = *at(&l.x, n, channel, h, w), weight = *at(&l.w, k, c, r, s), output = *at(&l.y, n, k, p, q);
            *at(&want.y, n, k, p, q) += alpha * input * weight;
            *at(&want.x, n, channel, h, w) += alpha * output * weight;
            *at(&want.w, k, c, r, s) += alpha * output * input;
        }
    }
    return want;
}

static void check_passes(Layer l, float alpha, float beta) {
    Layer want = reference(l, alpha, beta), got = l;
    if (beta == 0)
        got = (Layer){.x = filled(l.x, NAN), .w = filled(l.w, NAN), .y = filled(l.y, NAN)};
    OK(cudnnConvolutionForward(l.handle, &alpha, l.x.desc, l.x.data, l.filter, l.w.data, l.desc,
                               CUDNN_CONVOLUTION_FWD_ALGO_FFT, NULL, 0, &beta, l.y.desc, got.y.data));
    OK(cudnnConvolutionBackwardData(l.handle, &alpha, l.filter, l.w.data, l.y.desc, l.y.data, l.desc,
                                    CUDNN_CONVOLUTION_BWD_DATA_ALGO_0, NULL, 0, &beta, l.x.desc, got.x.data));
    OK(cudnnConvolutionBackwardFilter(l.handle, &alpha, l.x.desc, l.x.data, l.y.desc, l.y.data, l.desc,
                                      CUDNN_CONVOLUTION_BWD_FILTER_ALGO_1, NULL, 0, &beta, l.filter, got.w.data));
    EXPECT(same(got.y, want.y) && same(got.x, want.x) && same(got.w, want.w));
}

static void check_bias(Layer l, int z_is_y) {
    const float alpha1 = 2, alpha2 = 3;
    Tensor bias = tensor(NCHW, 1, 6, 1, 1), z = l.y, want = reference(l, alpha1, alpha2).y, gradient = bias;
    Tensor got = z_is_y ? z : filled(z, NAN);
    cudnnActivationDescriptor_t relu;
    OK(cudnnCreateActivationDescriptor(&relu));
    OK(cudnnSetActivationDescriptor(relu, CUDNN_ACTIVATION_RELU, CUDNN_NOT_PROPAGATE_NAN, 0));
    EACH(want, n, c, h, w) {
        *at(&want, n, c, h, w) = fmaxf(0, *at(&want, n, c, h, w) + bias.data[c]);
        gradient.data[c] += *at(&z, n, c, h, w);
    }
    OK(cudnnConvolutionBiasActivationForward(
        l.handle, &alpha1, l.x.desc, l.x.data, l.filter, l.w.data, l.desc, CUDNN_CONVOLUTION_FWD_ALGO_GEMM, NULL, 0,
        &alpha2, z.desc, z_is_y ? got.data : z.data, bias.desc, bias.data, relu, got.desc, got.data));
    OK(cudnnConvolutionBackwardBias(l.handle, &one, z.desc, z.data, &one, bias.desc, bias.data));
    EXPECT(same(got, want) && same(bias, gradient));
    OK(cudnnDestroyActivationDescriptor(relu));
    RELEASE(&bias);
}

static cudnnStatus_t forward(Layer *l, const float *beta, void *workspace, size_t size) {
    return cudnnConvolutionForward(l->handle, &one, l->x.desc, l->x.data, l->filter, l->w.data, l->desc,
                                   CUDNN_CONVOLUTION_FWD_ALGO_GEMM, workspace, size, beta, l->y.desc, l->y.data);
}

static void check_search(Layer l) {
    cudnnConvolutionFwdAlgoPerf_t found[8];
    cudnnConvolutionBwdFilterAlgo_t algorithm;
    char workspace[64];
    size_t size;
    int count;
    OK(cudnnFindConvolutionForwardAlgorithm(l.handle, l.x.desc, l.filter, l.desc, l.y.desc, 8, &count, found));
    EXPECT(count == 2 && found[0].memory == 64 && found[1].memory == 0 && found[0].time < found[1].time);
    OK(cudnnGetConvolutionForwardWorkspaceSize(l.handle, l.x.desc, l.filter, l.desc, l.y.desc, found[0].algo, &size));
    EXPECT(size == 64 && found[0].status == CUDNN_STATUS_SUCCESS);
    OK(cudnnFindConvolutionForwardAlgorithmEx(l.handle, l.x.desc, l.x.data, l.filter, l.w.data, l.desc, l.y.desc,
                                              l.y.data, 8, &count, found, workspace, 63));
    EXPECT(count == 1 && found[0].memory == 0);
    for (size_t limit = 63; limit <= 64; limit++) {
        OK(cudnnGetConvolutionBackwardFilterAlgorithm(l.handle, l.x.desc, l.y.desc, l.desc, l.filter,
                                                      CUDNN_CONVOLUTION_BWD_FILTER_SPECIFY_WORKSPACE_LIMIT, limit,
                                                      &algorithm));
        OK(cudnnGetConvolutionBackwardFilterWorkspaceSize(l.handle, l.x.desc, l.y.desc, l.desc, l.filter, algorithm,
                                                          &size));
        EXPECT(size == (limit == 64 ? 64 : 0));
    }
}

static void check_workspaces(Layer l) {
    char workspace[64];
    int before = mock.allocations;
    OK(forward(&l, &zero, workspace, 64));
    EXPECT(mock.solution == 1 && mock.workspace == workspace);
    OK(forward(&l, &zero, workspace, 63));
    EXPECT(mock.solution == 2 && mock.allocations == before);
    mock.slow_solution_needs_workspace = 1;
    OK(forward(&l, &zero, NULL, 0));
    EXPECT(mock.solution == 2 && mock.allocations == before + 1);
    mock.slow_solution_needs_workspace = 0;
}

/* Whichever allocation fails, the call says so and leaves its output alone. */
static void check_out_of_memory(Layer l) {
    Tensor before = l.y;
    for (int successes = 0; successes < 5; successes++) {
        mock.allocations_before_failure = successes;
        EXPECT(forward(&l, &one, NULL, 0) == CUDNN_STATUS_ALLOC_FAILED && same(l.y, before));
    }
}

void check_convolutions(cudnnHandle_t handle) {
    for (int i = 0; i < 6; i++) {
        Layer l = layer_make(handle, (enum layout)(i / 2), i % 2 ? CUDNN_CONVOLUTION : CUDNN_CROSS_CORRELATION);
        check_passes(l, 1, 0);
        check_passes(l, 2, 0);
        check_passes(l, -2, 3);
        check_bias(l, i % 2);
        check_search(l);
        if (i == 0)
            check_workspaces(l);
        if (i == 3)
            check_out_of_memory(l);
        layer_release(&l);
    }
}
