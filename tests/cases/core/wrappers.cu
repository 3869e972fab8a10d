cudaError_t counted(void **p, size_t size) { return cudaMalloc(p, size); }
#define cudaMalloc counted
#define cudaFree(p) (cudaFree(p), p = 0)
#define gpuSetCache cudaFuncSetCacheConfig
#define gpuMemset cudaMemset
__global__ void idle() {}
void run(void *p) {
    cudaMalloc(&p, 4);
    gpuMemset(p, 0, 4);
    gpuSetCache(idle, cudaFuncCachePreferL1);
    cudaFree(p);
}
#undef cudaMalloc
cudaError_t uncounted(void **p) { return cudaMalloc(p, 4); }
namespace scene {
struct texture {};
}
#ifdef GLOBAL
int unfinished = gpuSetCache(idle, );
struct texture {}; // expect: name-clash
#endif
