// One training step of a small convolutional network:
// convolution, batch norm, ReLU, max pooling, dropout, a convolution as the classifier, and softmax.
#include <cstdio>
#include <cstdlib>
#include <vector>

#include <cuda_runtime.h>
#include <cudnn.h>

#define DNN(call)                                                                     \
    do {                                                                              \
        cudnnStatus_t status = (call);                                                \
        if (status != CUDNN_STATUS_SUCCESS) {                                         \
            fprintf(stderr, "line %d: %s\n", __LINE__, cudnnGetErrorString(status));  \
            exit(1);                                                                  \
        }                                                                             \
    } while (0)

static cudnnHandle_t dnn;
static const float one = 1, zero = 0, minus_rate = -0.05f;
const int kBatch = 8, kSide = 12, kChannels = 6, kClasses = 10;

static float *allocate(size_t count, float spread = 0, float centre = 0)
{
    float *values;
    cudaMallocManaged(&values, (count + 1) * sizeof(float));
    for (size_t i = 0; i < count; i++) values[i] = centre + spread * (rand() / (float)RAND_MAX - 0.5f);
    return values;
}

static void *allocate_bytes(size_t size) { return allocate(size / sizeof(float)); }

struct Tensor {
    cudnnTensorDescriptor_t desc;
    float *value, *gradient;

    Tensor(int n, int c, int h, int w, float spread = 0, float centre = 0)
        : value(allocate(n * c * h * w, spread, centre)), gradient(allocate(n * c * h * w))
    {
        DNN(cudnnCreateTensorDescriptor(&desc));
        DNN(cudnnSetTensor4dDescriptor(desc, CUDNN_TENSOR_NCHW, CUDNN_DATA_FLOAT, n, c, h, w));
    }
    Tensor(const Tensor &) = delete;
    ~Tensor() { cudnnDestroyTensorDescriptor(desc); }
    void descend() { DNN(cudnnAddTensor(dnn, &minus_rate, desc, gradient, &one, desc, value)); }
};

struct Convolution {
    Tensor &x, &y;
    Tensor weights, bias;
    cudnnFilterDescriptor_t filter;
    cudnnConvolutionDescriptor_t desc;

    Convolution(Tensor &x, Tensor &y, int inputs, int outputs, int side, int padding)
        : x(x), y(y), weights(outputs, inputs, side, side, 0.2f), bias(1, outputs, 1, 1)
    {
        DNN(cudnnCreateFilterDescriptor(&filter));
        DNN(cudnnSetFilter4dDescriptor(filter, CUDNN_DATA_FLOAT, CUDNN_TENSOR_NCHW, outputs, inputs, side, side));
        DNN(cudnnCreateConvolutionDescriptor(&desc));
        DNN(cudnnSetConvolution2dDescriptor(desc, padding, padding, 1, 1, 1, 1, CUDNN_CROSS_CORRELATION,
                                            CUDNN_DATA_FLOAT));
        DNN(cudnnSetConvolutionMathType(desc, CUDNN_TENSOR_OP_MATH));
    }

    void forward()
    {
        cudnnConvolutionFwdAlgoPerf_t found[CUDNN_CONVOLUTION_FWD_ALGO_COUNT];
        int count;
        DNN(cudnnFindConvolutionForwardAlgorithm(dnn, x.desc, filter, desc, y.desc, CUDNN_CONVOLUTION_FWD_ALGO_COUNT,
                                                 &count, found));
        DNN(cudnnConvolutionForward(dnn, &one, x.desc, x.value, filter, weights.value, desc, found[0].algo,
                                    allocate_bytes(found[0].memory), found[0].memory, &zero, y.desc, y.value));
        DNN(cudnnAddTensor(dnn, &one, bias.desc, bias.value, &one, y.desc, y.value));
    }

    void backward()
    {
        cudnnConvolutionBwdDataAlgoPerf_t data;
        int count;
        size_t size;
        DNN(cudnnGetConvolutionBackwardDataAlgorithm_v7(dnn, filter, y.desc, desc, x.desc, 1, &count, &data));
        DNN(cudnnConvolutionBackwardData(dnn, &one, filter, weights.value, y.desc, y.gradient, desc, data.algo,
                                         allocate_bytes(data.memory), data.memory, &zero, x.desc, x.gradient));
        const cudnnConvolutionBwdFilterAlgo_t algorithm = CUDNN_CONVOLUTION_BWD_FILTER_ALGO_1;
        DNN(cudnnGetConvolutionBackwardFilterWorkspaceSize(dnn, x.desc, y.desc, desc, filter, algorithm, &size));
        // The update is the gradient pass itself: w = -rate * dw + w.
        DNN(cudnnConvolutionBackwardFilter(dnn, &minus_rate, x.desc, x.value, y.desc, y.gradient, desc, algorithm,
                                           allocate_bytes(size), size, &one, filter, weights.value));
        DNN(cudnnConvolutionBackwardBias(dnn, &one, y.desc, y.gradient, &zero, bias.desc, bias.gradient));
        bias.descend();
    }
};

// Sample i has the label i % kClasses.
__global__ void cross_entropy(const float *log_probability, float *gradient, float *loss)
{
    int i = blockIdx.x * kClasses + threadIdx.x;
    bool is_label = threadIdx.x == blockIdx.x % kClasses;
    gradient[i] = is_label ? -1.0f / kBatch : 0;
    if (is_label) atomicAdd(loss, -log_probability[i] / kBatch);
}

int main()
{
    const int half_side = kSide / 2;
    const double epsilon = 1e-5;
    DNN(cudnnCreate(&dnn));
    Tensor images(kBatch, 1, kSide, kSide, 1), features(kBatch, kChannels, kSide, kSide);
    Tensor normal(kBatch, kChannels, kSide, kSide), active(kBatch, kChannels, kSide, kSide);
    Tensor pooled(kBatch, kChannels, half_side, half_side), kept(kBatch, kChannels, half_side, half_side);
    Tensor scores(kBatch, kClasses, 1, 1), output(kBatch, kClasses, 1, 1);
    Tensor scale(1, kChannels, 1, 1, 0, 1), shift(1, kChannels, 1, 1);
    float *mean = allocate(kChannels), *variance = allocate(kChannels, 0, 1), *loss = allocate(1);
    float *saved_mean = allocate(kChannels), *saved_variance = allocate(kChannels);
    Convolution first(images, features, 1, kChannels, 3, 1), last(kept, scores, kChannels, kClasses, half_side, 0);

    cudnnActivationDescriptor_t relu;
    cudnnPoolingDescriptor_t pooling;
    cudnnDropoutDescriptor_t dropout;
    size_t states_size, mask_size;
    DNN(cudnnDeriveBNTensorDescriptor(scale.desc, features.desc, CUDNN_BATCHNORM_SPATIAL));
    DNN(cudnnCreateActivationDescriptor(&relu));
    DNN(cudnnSetActivationDescriptor(relu, CUDNN_ACTIVATION_RELU, CUDNN_NOT_PROPAGATE_NAN, 0));
    DNN(cudnnCreatePoolingDescriptor(&pooling));
    DNN(cudnnSetPooling2dDescriptor(pooling, CUDNN_POOLING_MAX, CUDNN_NOT_PROPAGATE_NAN, 2, 2, 0, 0, 2, 2));
    DNN(cudnnCreateDropoutDescriptor(&dropout));
    DNN(cudnnDropoutGetStatesSize(dnn, &states_size));
    DNN(cudnnDropoutGetReserveSpaceSize(pooled.desc, &mask_size));
    DNN(cudnnSetDropoutDescriptor(dropout, dnn, 0.25f, allocate_bytes(states_size), states_size, 1));
    void *mask = allocate_bytes(mask_size);

    first.forward();
    DNN(cudnnBatchNormalizationForwardTraining(dnn, CUDNN_BATCHNORM_SPATIAL, &one, &zero, features.desc, features.value,
                                               normal.desc, normal.value, scale.desc, scale.value, shift.value, 0.1,
                                               mean, variance, epsilon, saved_mean, saved_variance));
    DNN(cudnnActivationForward(dnn, relu, &one, normal.desc, normal.value, &zero, active.desc, active.value));
    DNN(cudnnPoolingForward(dnn, pooling, &one, active.desc, active.value, &zero, pooled.desc, pooled.value));
    DNN(cudnnDropoutForward(dnn, dropout, pooled.desc, pooled.value, kept.desc, kept.value, mask, mask_size));
    last.forward();
    DNN(cudnnSoftmaxForward(dnn, CUDNN_SOFTMAX_LOG, CUDNN_SOFTMAX_MODE_CHANNEL, &one, scores.desc, scores.value, &zero,
                            output.desc, output.value));
    cross_entropy<<<kBatch, kClasses>>>(output.value, output.gradient, loss);

    DNN(cudnnSoftmaxBackward(dnn, CUDNN_SOFTMAX_LOG, CUDNN_SOFTMAX_MODE_CHANNEL, &one, output.desc, output.value,
                             output.desc, output.gradient, &zero, scores.desc, scores.gradient));
    last.backward();
    DNN(cudnnDropoutBackward(dnn, dropout, kept.desc, kept.gradient, pooled.desc, pooled.gradient, mask, mask_size));
    DNN(cudnnPoolingBackward(dnn, pooling, &one, pooled.desc, pooled.value, pooled.desc, pooled.gradient, active.desc,
                             active.value, &zero, active.desc, active.gradient));
    DNN(cudnnActivationBackward(dnn, relu, &one, active.desc, active.value, active.desc, active.gradient, normal.desc,
                                normal.value, &zero, normal.desc, normal.gradient));
    DNN(cudnnBatchNormalizationBackward(dnn, CUDNN_BATCHNORM_SPATIAL, &one, &zero, &one, &zero, features.desc,
                                        features.value, normal.desc, normal.gradient, features.desc, features.gradient,
                                        scale.desc, scale.value, scale.gradient, shift.gradient, epsilon, saved_mean,
                                        saved_variance));
    first.backward();
    scale.descend();
    shift.descend();

    cudaDeviceSynchronize();
    printf("loss %.4f\n", *loss);
    DNN(cudnnDestroyDropoutDescriptor(dropout));
    DNN(cudnnDestroyPoolingDescriptor(pooling));
    DNN(cudnnDestroyActivationDescriptor(relu));
    DNN(cudnnDestroy(dnn));
}
