// Locals, parameters and members that are spelled like CUDA's names are the project's.
#define FLAT(blockIdx, width) (blockIdx.y * width + blockIdx.x)

struct Range {
    int min, max;
};

int flat(dim3 threadIdx, Range range) {
    const int half = (range.max - range.min) / 2;
    return FLAT(threadIdx, half);
}
