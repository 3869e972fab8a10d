// What CUB 1 and 2 had and hipCUB lacks. Exits with 0 if each gives CUB's result.
struct CUB_ALIGN(32) Padded {
    char byte;
};
CUB_STATIC_ASSERT(alignof(Padded) == 32, "aligned");
CUB_STATIC_ASSERT(CUB_CAT(1, CUB_MAX_DEVICES) == 1128, "expanded, then pasted");
static_assert(cub::Equals<cub::EnableIf<true, int>::Type, int>::VALUE && cub::Equals<int, char>::NEGATE, "");

__global__ void reduce(int *out) {
    unsigned char bytes[3] = {200, 100, 7};
    int digits[3] = {1, 2, 3}, *pointer = digits;
    auto append = [](int number, int digit) { return 10 * number + digit; };
    out[0] = cub::ThreadReduce(bytes, cuda::std::plus<>{});
    out[1] = cub::internal::ThreadReduce(digits, append, 9);
    out[2] = cub::internal::ThreadReduce<2>(pointer, append);
}

int main() {
    int *device, out[3];
    cudaMalloc(&device, sizeof out);
    reduce<<<1, 1>>>(device);
    cudaMemcpy(out, device, sizeof out, cudaMemcpyDeviceToHost);
    cudaFree(device);
    return !(out[0] == 307 && out[1] == 9123 && out[2] == 12);
}
