#include <cstdio>
#include <cstdlib>
#include <dlfcn.h>
const char *source = "extern \"C\" __global__ void k() {}"; // expect: runtime-cuda-source
void run() {
    dlopen("libcuda.so.1", RTLD_NOW); // expect: cuda-tool-call
    printf("see nvidia-smi for more\n");
    system("nvidia-smi -L"); // expect: cuda-tool-call
}
