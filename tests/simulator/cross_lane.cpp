// Primitives that move data between lanes, after AMD's CDNA 3 and RDNA 3 instruction set guides.
#include "machine.h"

namespace sim {
namespace {

constexpr int NO_LANE = -1;

uint64_t votes(bool vote) {
    const Exchange &all = exchange(vote);
    uint64_t bits = 0;
    for (unsigned l = 0; l < sim_lanes; l++)
        bits |= all.values[l] << l;
    return bits;
}

uint64_t lanes_below() {
    return (1ull << lane()) - 1;
}

uint64_t first_active_value(uint64_t value) {
    const Exchange &all = exchange(value);
    return all.values[__builtin_ctzll(all.active)];
}

// The lane that a data-parallel (DPP) control word makes this one read. A row is 16 lanes.
int dpp_source(unsigned control) {
    const int self = lane(), row = self & ~15, column = self & 15, count = control & 15;
    if (control <= 0xff)
        return (self & ~3) | (control >> 2 * (self & 3) & 3);
    switch (control & ~15u) {
    case 0x100:
        return column + count < 16 ? self + count : NO_LANE;
    case 0x110:
        return column >= count ? self - count : NO_LANE;
    case 0x120:
        return row | ((column - count) & 15);
    case 0x150:
        return row | count;
    case 0x160:
        return row | (column ^ count);
    default:
        break;
    }
    switch (control) {
    case 0x130:
        return self < 63 ? self + 1 : NO_LANE;
    case 0x134:
        return (self + 1) & 63;
    case 0x138:
        return self > 0 ? self - 1 : NO_LANE;
    case 0x13c:
        return (self - 1) & 63;
    case 0x140:
        return self ^ 15;
    case 0x141:
        return self ^ 7;
    case 0x142:
        return row > 0 ? row - 1 : NO_LANE;
    case 0x143:
        return self >= 32 ? 31 : NO_LANE;
    default:
        fail("this DPP control word is not modelled");
    }
}

} // namespace

// A one-bit operand arrives as a byte whose other bits are undefined.
extern "C" {

void sim_wave_barrier() {
    exchange(0);
}
unsigned sim_mbcnt_lo(uint32_t mask, unsigned add) {
    return add + __builtin_popcountll(mask & lanes_below());
}
unsigned sim_mbcnt_hi(uint32_t mask, unsigned add) {
    return add + __builtin_popcountll(mask & lanes_below() >> 32);
}
uint64_t sim_ballot_i64(uint8_t vote) {
    return votes(vote & 1);
}
uint32_t sim_ballot_i32(uint8_t vote) {
    return uint32_t(votes(vote & 1));
}

uint64_t sim_icmp_i64_i32(uint32_t a, uint32_t b, int test) {
    constexpr int EQUAL = 32, NOT_EQUAL = 33;
    if (test != EQUAL && test != NOT_EQUAL)
        fail("llvm.amdgcn.icmp is modelled only for equality");
    return votes((a == b) == (test == EQUAL));
}

uint32_t sim_readlane_i32(uint32_t value, unsigned from) {
    return exchange(value).values[from % sim_lanes];
}
uint32_t sim_readfirstlane_i32(uint32_t value) {
    return first_active_value(value);
}
uint64_t sim_readfirstlane_i64(uint64_t value) {
    return first_active_value(value);
}
uint32_t sim_ds_bpermute(unsigned address, uint32_t value) {
    return exchange(value).values[address / 4 % sim_lanes];
}

uint32_t sim_ds_permute(unsigned address, uint32_t value) {
    const Exchange &all = exchange(uint64_t(address / 4 % sim_lanes) << 32 | value);
    uint32_t received = 0;
    for (unsigned l = 0; l < sim_lanes; l++)
        if (all.is_active(l) && all.values[l] >> 32 == lane())
            received = uint32_t(all.values[l]);
    return received;
}

uint32_t sim_ds_swizzle(uint32_t value, unsigned pattern) {
    const unsigned self = lane();
    if (pattern >= 0xc000)
        fail("ds_swizzle's rotate and FFT modes are not modelled");
    if (pattern & 0x8000)
        return exchange(value).values[(self & ~3u) | (pattern >> 2 * (self & 3) & 3)];
    return exchange(value).values[(self & 32) | (((self & pattern) | pattern >> 5) ^ pattern >> 10) % 32];
}

uint32_t sim_update_dpp_i32(uint32_t old, uint32_t value, unsigned control, unsigned rows, unsigned banks,
                            uint8_t zero_if_absent) {
    const Exchange &all = exchange(value);
    if (!(rows >> lane() / 16 & 1) || !(banks >> lane() / 4 % 4 & 1))
        return old;
    const int from = dpp_source(control);
    if (from == NO_LANE || !all.is_active(from))
        return zero_if_absent & 1 ? 0 : old;
    return all.values[from];
}

uint32_t sim_permlanex16_i32(uint32_t old, uint32_t value, uint32_t low, uint32_t high, uint8_t,
                             uint8_t zero_if_absent) {
    const Exchange &all = exchange(value);
    const unsigned from = ((lane() & ~15u) ^ 16) | ((uint64_t(high) << 32 | low) >> 4 * (lane() & 15) & 15);
    return all.is_active(from) || zero_if_absent & 1 ? all.values[from] : old;
}
}

} // namespace sim
