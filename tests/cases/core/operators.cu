// A complex product: HIP's own *= would multiply element by element.
inline __host__ __device__ void operator*=(float2 &a, float2 b) { a = make_float2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x); }
inline __host__ __device__ float2 operator*(float2 a, float2 b) { return a *= b, a; }
inline __host__ __device__ float3 operator-(const float3 &a) { return make_float3(-a.x, -a.y, -a.z); }
inline __host__ __device__ float3 operator+(float3 a, float3 b) { return make_float3(a.x + b.x, a.y + b.y, a.z + b.z); }
__device__ static float atomicMax(float *address, float value) { return __int_as_float(atomicMax((int *)address, __float_as_int(value))); }
__global__ void use(float2 *z, float3 *v, float *top, int n) {
    z[0] *= z[1] * z[2];
    v[0] = -v[1] + v[2];
    atomicMax(top, 1.f);
    float parts[] = {n, 2};
}
typedef double2 Complex;
__host__ __device__ void operator*=(Complex &a, Complex b) { a.x = a.x * b.x - a.y * b.y; }
#define SUBTRACT(T) __host__ __device__ void operator-=(T &a, T b) { a.x -= b.x; }
SUBTRACT(short2)
__device__ double powi(double base, int) { return base; }
__global__ void use_own(Complex *z, short2 *s) { z[0] *= z[1], s[0] -= s[1], z[0].x = powi(z[0].x, 1); }
