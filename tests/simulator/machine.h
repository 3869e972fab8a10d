// The modelled GPU: one fiber for each thread, grouped into wavefronts and blocks.
// A primitive `llvm.amdgcn.a.b` is a C function `sim_a_b` in any .cpp file of this folder.
#ifndef SIMULATOR_MACHINE_H
#define SIMULATOR_MACHINE_H

#include <cstddef>
#include <cstdint>

// The width of a wavefront. The device code defines it.
extern "C" const unsigned sim_lanes;

namespace sim {

constexpr unsigned MAX_BLOCK_THREADS = 1024;
constexpr size_t SHARED_BYTES = 64 << 10;
constexpr unsigned COMPUTE_UNITS = 4;

struct Extent {
    unsigned x, y, z;
    unsigned count() const {
        return x * y * z;
    }
};

struct Launch {
    void (*kernel)(void **);
    void **arguments;
    Extent grid, block;
    size_t dynamic_shared;
    bool cooperative; // all blocks are resident at once
};

// Runs a kernel to its end.
void run(const Launch &launch);
[[noreturn]] void fail(const char *what, const char *name = "");

// The running thread. Threads and blocks are numbered with x fastest.
const Launch &current_launch();
unsigned block_number();
unsigned thread_number();
inline unsigned lane() {
    return thread_number() % sim_lanes;
}
bool is_shared(const void *address);
bool is_private(const void *address);

// What the lanes that execute one instruction together gave to it. An inactive lane reads as 0.
struct Exchange {
    uint64_t active;
    uint64_t values[64];
    bool is_active(unsigned which) const {
        return active >> which & 1;
    }
};

// Each of these suspends the running thread.
const Exchange &exchange(uint64_t value);
void barrier();
void sleep();
[[noreturn]] void exit_thread();

// Fills in what the runtime passes to a kernel beside its arguments.
void describe_dispatch(const Launch &launch);

} // namespace sim

#endif
