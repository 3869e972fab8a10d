// Primitives that compute within one lane. The approximate instructions are exact here.
#include "machine.h"

#include <cmath>

extern "C" {

uint32_t sim_ubfe_i32(uint32_t value, unsigned at, unsigned width) {
    return value >> at % 32 & ((1u << width % 32) - 1);
}

int32_t sim_sbfe_i32(int32_t value, unsigned at, unsigned width) {
    const unsigned spare = 32 - width % 32;
    return spare == 32 ? 0 : int32_t(uint32_t(value >> at % 32) << spare) >> spare;
}

uint32_t sim_alignbyte(uint32_t high, uint32_t low, unsigned bytes) {
    return uint32_t((uint64_t(high) << 32 | low) >> 8 * (bytes % 4));
}

uint32_t sim_perm(uint32_t high, uint32_t low, uint32_t picks) {
    const uint64_t bytes = uint64_t(high) << 32 | low;
    uint32_t result = 0;
    for (int at = 0; at < 32; at += 8) {
        const unsigned pick = picks >> at & 255;
        if (pick < 8)
            result |= (bytes >> 8 * pick & 255) << at;
        else if (pick < 12 ? bytes >> (16 * (pick - 8) + 15) & 1 : pick > 12)
            result |= 255u << at;
    }
    return result;
}

float sim_rcp_f32(float x) {
    return 1 / x;
}
double sim_rcp_f64(double x) {
    return 1 / x;
}
float sim_sqrt_f32(float x) {
    return std::sqrt(x);
}
float sim_rsq_f32(float x) {
    return float(1 / std::sqrt(double(x)));
}
double sim_rsq_f64(double x) {
    return 1 / std::sqrt(x);
}
float sim_exp2_f32(float x) {
    return std::exp2(x);
}
float sim_log_f32(float x) {
    return std::log2(x);
}
// The operand counts whole turns.
float sim_sin_f32(float x) {
    return float(std::sin(2 * M_PI * x));
}
float sim_cos_f32(float x) {
    return float(std::cos(2 * M_PI * x));
}
float sim_fmed3_f32(float a, float b, float c) {
    if (std::isnan(a) || std::isnan(b) || std::isnan(c))
        return std::fmin(std::fmin(a, b), c);
    return std::fmax(std::fmin(a, b), std::fmin(std::fmax(a, b), c));
}
}
