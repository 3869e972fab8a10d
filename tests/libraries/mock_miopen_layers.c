/* MIOpen's other layers. Activations, pooling and dropout compute. The rest write a number whose decimal digits are
 * their arguments in MIOpen's order, which shows where each one arrived. */
#include "mock_miopen.h"

#include <math.h>
#include <string.h>

typedef struct {
    miopenActivationMode_t mode;
    double alpha, beta;
} Activation;

typedef struct {
    miopenPoolingMode_t mode;
    int window[2], padding[2], stride[2];
    miopenIndexType_t index;
} Pooling;

typedef struct {
    float probability;
    unsigned long long *state;
} Dropout;

DESCRIPTOR(Activation, Activation)
DESCRIPTOR(Pooling, Pooling)
DESCRIPTOR(Dropout, Dropout)
DESCRIPTOR(LRN, float)

#define FIRST(data) (*(const float *)(data))
#define WRITE_DIGITS(desc, data, ...) \
    write_digits(desc, data, (double[]){__VA_ARGS__}, sizeof((double[]){__VA_ARGS__}) / sizeof(double))

static miopenStatus_t write_digits(Tensor desc, void *data, const double *digits, size_t digit_count) {
    float number = 0, *out = packed(desc, data);
    for (size_t i = 0; i < digit_count; i++)
        number = number * 10 + digits[i];
    for (int i = 0; i < count(desc); i++)
        out[i] = number;
    return miopenStatusSuccess;
}

miopenStatus_t miopenSetActivationDescriptor(miopenActivationDescriptor_t desc, miopenActivationMode_t mode,
                                             double alpha, double beta, double gamma) {
    *(Activation *)desc = (Activation){mode, alpha, beta};
    return miopenStatusSuccess;
}

static float activate(const Activation *activation, float x) {
    switch (activation->mode) {
    case miopenActivationLOGISTIC:
        return 1 / (1 + expf(-x));
    case miopenActivationTANH:
        return activation->beta * tanhf(activation->alpha * x);
    case miopenActivationRELU:
        return fmaxf(x, 0);
    case miopenActivationCLIPPEDRELU:
        return fminf(activation->alpha, fmaxf(x, 0));
    case miopenActivationELU:
        return x > 0 ? x : activation->alpha * (expf(x) - 1);
    default:
        return activation->mode == miopenActivationPASTHRU ? x : NAN;
    }
}

miopenStatus_t miopenActivationForward(miopenHandle_t handle, miopenActivationDescriptor_t desc, const void *alpha,
                                       Tensor x_desc, const void *x, const void *beta, Tensor y_desc, void *y) {
    expect_no_blend(alpha, beta);
    float *in = packed(x_desc, x), *out = packed(y_desc, y);
    for (int i = 0; i < count(x_desc); i++)
        out[i] = activate((Activation *)desc, in[i]);
    return miopenStatusSuccess;
}

miopenStatus_t miopenActivationBackward(miopenHandle_t handle, miopenActivationDescriptor_t desc, const void *alpha,
                                        Tensor y_desc, const void *y, Tensor dy_desc, const void *dy, Tensor x_desc,
                                        const void *x, const void *beta, Tensor dx_desc, void *dx) {
    expect_no_blend(alpha, beta);
    return WRITE_DIGITS(dx_desc, dx, FIRST(y), FIRST(dy), FIRST(x));
}

miopenStatus_t miopenSoftmaxForward_V2(miopenHandle_t handle, const void *alpha, Tensor x_desc, const void *x,
                                       const void *beta, Tensor y_desc, void *y, miopenSoftmaxAlgorithm_t algorithm,
                                       miopenSoftmaxMode_t mode) {
    return WRITE_DIGITS(y_desc, y, FIRST(x), algorithm == MIOPEN_SOFTMAX_LOG, mode == MIOPEN_SOFTMAX_MODE_CHANNEL);
}

miopenStatus_t miopenSoftmaxBackward_V2(miopenHandle_t handle, const void *alpha, Tensor y_desc, const void *y,
                                        Tensor dy_desc, const void *dy, const void *beta, Tensor dx_desc, void *dx,
                                        miopenSoftmaxAlgorithm_t algorithm, miopenSoftmaxMode_t mode) {
    return WRITE_DIGITS(dx_desc, dx, FIRST(y), FIRST(dy), algorithm == MIOPEN_SOFTMAX_LOG,
                        mode == MIOPEN_SOFTMAX_MODE_CHANNEL);
}

miopenStatus_t miopenSetLRNDescriptor(miopenLRNDescriptor_t desc, miopenLRNMode_t mode, unsigned n, double alpha,
                                      double beta, double k) {
    EXPECT(mode == miopenLRNCrossChannel);
    *(float *)desc = n * 1000 + alpha * 100 + beta * 10 + k;
    return miopenStatusSuccess;
}

miopenStatus_t miopenLRNGetWorkSpaceSize(Tensor y_desc, size_t *size) {
    *size = count(y_desc) * sizeof(float);
    return miopenStatusSuccess;
}

miopenStatus_t miopenLRNForward(miopenHandle_t handle, miopenLRNDescriptor_t desc, const void *alpha, Tensor x_desc,
                                const void *x, const void *beta, Tensor y_desc, void *y, bool do_backward,
                                void *workspace) {
    if (do_backward)
        WRITE_DIGITS(y_desc, workspace, 9);
    return WRITE_DIGITS(y_desc, y, FIRST(desc), FIRST(x));
}

miopenStatus_t miopenLRNBackward(miopenHandle_t handle, miopenLRNDescriptor_t desc, const void *alpha, Tensor y_desc,
                                 const void *y, Tensor dy_desc, const void *dy, Tensor x_desc, const void *x,
                                 const void *beta, Tensor dx_desc, void *dx, const void *workspace) {
    return WRITE_DIGITS(dx_desc, dx, FIRST(dy), FIRST(x), FIRST(workspace));
}

miopenStatus_t miopenBatchNormalizationForwardInference(miopenHandle_t handle, miopenBatchNormMode_t mode, void *alpha,
                                                        void *beta, Tensor x_desc, const void *x, Tensor y_desc,
                                                        void *y, Tensor parameters, void *scale, void *bias, void *mean,
                                                        void *variance, double epsilon) {
    expect_no_blend(alpha, beta);
    return WRITE_DIGITS(y_desc, y, mode == miopenBNSpatial, FIRST(x), FIRST(scale), FIRST(bias), FIRST(mean),
                        FIRST(variance), epsilon);
}

miopenStatus_t miopenBatchNormalizationForwardTraining(miopenHandle_t handle, miopenBatchNormMode_t mode, void *alpha,
                                                       void *beta, Tensor x_desc, const void *x, Tensor y_desc, void *y,
                                                       Tensor parameters, void *scale, void *bias, double factor,
                                                       void *mean, void *variance, double epsilon, void *saved_mean,
                                                       void *saved_variance) {
    expect_no_blend(alpha, beta);
    WRITE_DIGITS(parameters, saved_mean, FIRST(mean));
    WRITE_DIGITS(parameters, saved_variance, FIRST(variance));
    return WRITE_DIGITS(y_desc, y, mode == miopenBNSpatial, FIRST(x), FIRST(scale), FIRST(bias), factor, epsilon);
}

miopenStatus_t miopenBatchNormalizationBackward(miopenHandle_t handle, miopenBatchNormMode_t mode,
                                                const void *data_alpha, const void *data_beta, const void *alpha,
                                                const void *beta, Tensor x_desc, const void *x, Tensor dy_desc,
                                                const void *dy, Tensor dx_desc, void *dx, Tensor parameters,
                                                const void *scale, void *dscale, void *dbias, double epsilon,
                                                const void *saved_mean, const void *saved_variance) {
    expect_no_blend(data_alpha, data_beta);
    expect_no_blend(alpha, beta);
    WRITE_DIGITS(parameters, dscale, FIRST(saved_mean));
    WRITE_DIGITS(parameters, dbias, FIRST(saved_variance));
    return WRITE_DIGITS(dx_desc, dx, mode == miopenBNSpatial, FIRST(x), FIRST(dy), FIRST(scale), epsilon);
}

miopenStatus_t miopenSetNdPoolingDescriptor(miopenPoolingDescriptor_t desc, miopenPoolingMode_t mode, int rank,
                                            const int *window, const int *padding, const int *stride) {
    *(Pooling *)desc =
        (Pooling){mode, {window[0], window[1]}, {padding[0], padding[1]}, {stride[0], stride[1]}, miopenIndexUint8};
    return miopenStatusSuccess;
}

miopenStatus_t miopenSetPoolingIndexType(miopenPoolingDescriptor_t desc, miopenIndexType_t index) {
    ((Pooling *)desc)->index = index;
    return miopenStatusSuccess;
}

miopenStatus_t miopenSetPoolingWorkSpaceIndexMode(miopenPoolingDescriptor_t desc,
                                                  miopenPoolingWorkspaceIndexMode_t mode) {
    return miopenStatusSuccess;
}

miopenStatus_t miopenPoolingGetWorkSpaceSizeV2(miopenPoolingDescriptor_t desc, Tensor y_desc, size_t *size) {
    EXPECT(((Pooling *)desc)->index == miopenIndexUint32);
    *size = count(y_desc) * sizeof(int);
    return miopenStatusSuccess;
}

/* The offsets in x of the window for one output, and how many there are. */
static int window_of(const Pooling *pooling, Tensor x_desc, const float *x, Place y, int *offsets) {
    int found = 0;
    for (int i = 0; i < pooling->window[0] * pooling->window[1]; i++) {
        int h = y.at[2] * pooling->stride[0] - pooling->padding[0] + i / pooling->window[1];
        int w = y.at[3] * pooling->stride[1] - pooling->padding[1] + i % pooling->window[1];
        if (h >= 0 && h < dim(x_desc, 2) && w >= 0 && w < dim(x_desc, 3))
            offsets[found++] = element(x_desc, x, (Place){{y.at[0], y.at[1], h, w}}) - x;
    }
    return found;
}

static int divisor(const Pooling *pooling, int found) {
    return pooling->mode == miopenPoolingAverage ? found : pooling->window[0] * pooling->window[1];
}

miopenStatus_t miopenPoolingForward(miopenHandle_t handle, miopenPoolingDescriptor_t desc, const void *alpha,
                                    Tensor x_desc, const void *x, const void *beta, Tensor y_desc, void *y,
                                    bool do_backward, void *workspace, size_t size) {
    expect_no_blend(alpha, beta);
    const Pooling *pooling = (Pooling *)desc;
    float *in = packed(x_desc, x), *out = packed(y_desc, y);
    for (int i = 0; i < count(y_desc); i++) {
        int offsets[16], found = window_of(pooling, x_desc, in, place_of(y_desc, i), offsets), best = offsets[0];
        float sum = 0;
        for (int j = 0; j < found; j++) {
            sum += in[offsets[j]];
            best = in[offsets[j]] > in[best] ? offsets[j] : best;
        }
        out[i] = pooling->mode == miopenPoolingMax ? in[best] : sum / divisor(pooling, found);
        if (do_backward)
            ((int *)workspace)[i] = best;
    }
    return miopenStatusSuccess;
}

miopenStatus_t miopenPoolingBackward(miopenHandle_t handle, miopenPoolingDescriptor_t desc, const void *alpha,
                                     Tensor y_desc, const void *y, Tensor dy_desc, const void *dy, Tensor x_desc,
                                     const void *x, const void *beta, Tensor dx_desc, void *dx, void *workspace) {
    expect_no_blend(alpha, beta);
    const Pooling *pooling = (Pooling *)desc;
    float *in = packed(dy_desc, dy), *out = memset(packed(dx_desc, dx), 0, count(dx_desc) * sizeof *out);
    for (int i = 0; i < count(dy_desc); i++) {
        int offsets[16], found = window_of(pooling, dx_desc, out, place_of(dy_desc, i), offsets);
        if (pooling->mode == miopenPoolingMax)
            out[((int *)workspace)[i]] += in[i];
        for (int j = 0; j < found && pooling->mode != miopenPoolingMax; j++)
            out[offsets[j]] += in[i] / divisor(pooling, found);
    }
    return miopenStatusSuccess;
}

miopenStatus_t miopenDropoutGetStatesSize(miopenHandle_t handle, size_t *size) {
    *size = sizeof(unsigned long long);
    return miopenStatusSuccess;
}

miopenStatus_t miopenDropoutGetReserveSpaceSize(Tensor x_desc, size_t *size) {
    *size = count(x_desc);
    return miopenStatusSuccess;
}

miopenStatus_t miopenRestoreDropoutDescriptor(miopenDropoutDescriptor_t desc, miopenHandle_t handle, float probability,
                                              void *states, size_t size, unsigned long long seed, bool use_mask,
                                              bool evolve, miopenRNGType_t type) {
    EXPECT(size >= sizeof seed && !use_mask);
    *(Dropout *)desc = (Dropout){probability, states};
    return miopenStatusSuccess;
}

miopenStatus_t miopenSetDropoutDescriptor(miopenDropoutDescriptor_t desc, miopenHandle_t handle, float probability,
                                          void *states, size_t size, unsigned long long seed, bool use_mask,
                                          bool evolve, miopenRNGType_t type) {
    memcpy(states, &seed, sizeof seed);
    return miopenRestoreDropoutDescriptor(desc, handle, probability, states, size, seed, use_mask, evolve, type);
}

miopenStatus_t miopenDropoutBackward(miopenHandle_t handle, miopenDropoutDescriptor_t desc, Tensor noise,
                                     Tensor dy_desc, const void *dy, Tensor dx_desc, void *dx, void *reserve,
                                     size_t size) {
    float *in = packed(dy_desc, dy), *out = packed(dx_desc, dx);
    for (int i = 0; i < count(dy_desc); i++)
        out[i] = ((bool *)reserve)[i] * in[i] / (1 - ((Dropout *)desc)->probability);
    return miopenStatusSuccess;
}

miopenStatus_t miopenDropoutForward(miopenHandle_t handle, miopenDropoutDescriptor_t desc, Tensor noise, Tensor x_desc,
                                    const void *x, Tensor y_desc, void *y, void *reserve, size_t size) {
    unsigned long long state = *((Dropout *)desc)->state;
    for (int i = 0; i < count(x_desc); i++) {
        state = state * 6364136223846793005ULL + 1;
        ((bool *)reserve)[i] = (state >> 56) / 256.0 >= ((Dropout *)desc)->probability;
    }
    return miopenDropoutBackward(handle, desc, noise, x_desc, x, y_desc, y, reserve, size);
}
