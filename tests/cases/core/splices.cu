#define GRAB(p) \
cudaMalloc(&p, \
4)
void run(void *p) { cudaFr\
ee(p); }
#if 0
It's text that was never code: cudaFree
#endif
