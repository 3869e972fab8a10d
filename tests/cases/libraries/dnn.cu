#include <cudnn.h>

void describe(cudnnTensorDescriptor_t x, cudnnActivationDescriptor_t activation) {
    cudnnSetTensor4dDescriptor(x, CUDNN_TENSOR_NCHW, CUDNN_DATA_HALF, 1, 2, 3, 4);
    cudnnSetTensor4dDescriptor(x, CUDNN_TENSOR_NCHW, CUDNN_DATA_DOUBLE, 1, 2, 3, 4); // expect: dnn-not-supported
    cudnnSetActivationDescriptor(activation, CUDNN_ACTIVATION_SWISH, CUDNN_NOT_PROPAGATE_NAN, 0); // expect: dnn-not-supported
}

void graph() {
    cudnnBackendDescriptor_t tensor; // expect: unsupported-library
    cudnnBackendCreateDescriptor(CUDNN_BACKEND_TENSOR_DESCRIPTOR, &tensor);
    cudnnCreateRNNDescriptor(nullptr); // expect: unsupported-name
}
