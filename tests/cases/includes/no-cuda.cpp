#include <algorithm>
struct float4 {
    float x, y, z, w;
};
int warpSize = 4, half = 2;
int smallest(int a) { return std::min(a, warpSize) / half; }
