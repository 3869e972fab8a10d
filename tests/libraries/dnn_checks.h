/* Tensors for the programs that check cuDNN's meaning. They are CUDA source, and run after a port. */
#ifndef CU2HIP_TESTS_DNN_CHECKS_H
#define CU2HIP_TESTS_DNN_CHECKS_H

#include "mock.h"

#include <cudnn.h>
#include <math.h>
#include <string.h>

#define OK(call) EXPECT((call) == CUDNN_STATUS_SUCCESS)
#define EACH(tensor, n, c, h, w) \
    for (int n = 0; n < (tensor).dims[0]; n++) \
        for (int c = 0; c < (tensor).dims[1]; c++) \
            for (int h = 0; h < (tensor).dims[2]; h++) \
                for (int w = 0; w < (tensor).dims[3]; w++)

enum layout { NCHW, NHWC, GAPS };
enum { ROOM = 1024 };

typedef struct {
    cudnnTensorDescriptor_t desc;
    int dims[4], strides[4];
    float data[ROOM];
} Tensor;

static const float one = 1, zero = 0;

static inline float *at(Tensor *t, int n, int c, int h, int w) {
    return &t->data[n * t->strides[0] + c * t->strides[1] + h * t->strides[2] + w * t->strides[3]];
}

/* Holds small whole numbers, in the gaps too, so that sums are exact. */
static inline Tensor tensor(enum layout layout, int n, int c, int h, int w) {
    const int strides[][4] = {
        {c * h * w, h * w, w, 1}, {c * h * w, 1, w * c, c}, {c * h * (w + 1) + 3, h * (w + 1), w + 1, 1}};
    const int *s = strides[layout];
    Tensor t = {NULL, {n, c, h, w}, {s[0], s[1], s[2], s[3]}, {0}};
    for (int i = 0; i < ROOM; i++)
        t.data[i] = (float)(rand() % 9 - 4);
    OK(cudnnCreateTensorDescriptor(&t.desc));
    if (layout == GAPS)
        OK(cudnnSetTensor4dDescriptorEx(t.desc, CUDNN_DATA_FLOAT, n, c, h, w, s[0], s[1], s[2], s[3]));
    else
        OK(cudnnSetTensor4dDescriptor(t.desc, layout == NHWC ? CUDNN_TENSOR_NHWC : CUDNN_TENSOR_NCHW, CUDNN_DATA_FLOAT,
                                      n, c, h, w));
    return t;
}

static inline Tensor filled(Tensor t, float value) {
    EACH(t, n, c, h, w) {
        *at(&t, n, c, h, w) = value;
    }
    return t;
}

static inline Tensor scaled(Tensor t, float factor) {
    EACH(t, n, c, h, w) {
        *at(&t, n, c, h, w) *= factor;
    }
    return t;
}

/* Compares the gaps too, which no call may touch. */
static inline int same(Tensor a, Tensor b) {
    for (int i = 0; i < ROOM; i++)
        if (!(fabsf(a.data[i] - b.data[i]) <= 1e-5f))
            return 0;
    return 1;
}

#define RELEASE(...) release((Tensor *[]){__VA_ARGS__, NULL})

static inline void release(Tensor **tensors) {
    for (; *tensors; tensors++)
        OK(cudnnDestroyTensorDescriptor((*tensors)->desc));
}

void check_convolutions(cudnnHandle_t handle);

#endif
