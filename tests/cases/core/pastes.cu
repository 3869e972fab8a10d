#define CALL(name, ...) cuda##name(__VA_ARGS__) // expect: pasted-name
#define COPY(kind) cudaMemcpy##kind // expect: pasted-name
#define OWN(name) cuda##name
int cudaMine;
void run(void **p) {
    CALL(Malloc, p, 4);
    CALL(Memcpy, *p, p, 4, COPY(HostToDevice));
    OWN(Mine) = 1;
}
