__global__ void child(int *v) {}
__global__ void parent(int *v) {
    child<<<1, 32>>>(v); // expect: device-launch
    *v = cudaGetLastError(); // expect: device-launch
}
void host(int *v) { parent<<<1, 1>>>(v); *v = cudaGetLastError(); }
