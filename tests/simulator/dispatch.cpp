// Primitives that tell a thread where it is, and that control its execution.
#include "machine.h"

#include <cstring>

namespace sim {
namespace {

// What the device library's grid barrier reads and counts in.
struct GridInfo {
    void *multi_grid_barrier;
    uint32_t grid_id, grid_count;
    uint64_t threads_before, threads_in_all;
    uint32_t barrier[2];
    uint32_t block_count;
};

// The hidden kernel arguments of code object version 5, from LLVM's "AMDGPU Usage".
struct HiddenArguments {
    Extent block_count;
    uint16_t block_size[3], remainder[3];
    uint64_t reserved[2], global_offset[3];
    uint16_t grid_dimensions;
    void *printf_buffer, *hostcall_buffer;
    GridInfo *grid_info;
    void *heap, *default_queue, *completion_action;
    uint32_t dynamic_shared;
    char rest[132];
};

// The start of an HSA kernel dispatch packet.
struct DispatchPacket {
    uint16_t header, setup, block_size[3], reserved;
    Extent grid_threads;
    uint32_t private_bytes, shared_bytes;
};

GridInfo grid_info;
HiddenArguments hidden;
DispatchPacket packet;
uint64_t ticks;

} // namespace

void describe_dispatch(const Launch &launch) {
    const Extent grid = launch.grid, block = launch.block;
    const uint16_t block_size[3] = {uint16_t(block.x), uint16_t(block.y), uint16_t(block.z)};
    grid_info = {nullptr, 0, 1, 0, uint64_t(grid.count()) * block.count(), {0, 0}, grid.count()};
    hidden.block_count = grid;
    memcpy(hidden.block_size, block_size, sizeof block_size);
    hidden.grid_dimensions = 3;
    hidden.grid_info = launch.cooperative ? &grid_info : nullptr;
    hidden.dynamic_shared = packet.shared_bytes = uint32_t(launch.dynamic_shared);
    memcpy(packet.block_size, block_size, sizeof block_size);
    packet.grid_threads = {grid.x * block.x, grid.y * block.y, grid.z * block.z};
}

extern "C" {

unsigned sim_workitem_id_x() {
    return thread_number() % current_launch().block.x;
}
unsigned sim_workitem_id_y() {
    return thread_number() / current_launch().block.x % current_launch().block.y;
}
unsigned sim_workitem_id_z() {
    return thread_number() / current_launch().block.x / current_launch().block.y;
}
unsigned sim_workgroup_id_x() {
    return block_number() % current_launch().grid.x;
}
unsigned sim_workgroup_id_y() {
    return block_number() / current_launch().grid.x % current_launch().grid.y;
}
unsigned sim_workgroup_id_z() {
    return block_number() / current_launch().grid.x / current_launch().grid.y;
}
unsigned sim_wavefrontsize() {
    return sim_lanes;
}
void *sim_implicitarg_ptr() {
    return &hidden;
}
void *sim_dispatch_ptr() {
    return &packet;
}
bool sim_is_shared(const void *address) {
    return is_shared(address);
}
bool sim_is_private(const void *address) {
    return is_private(address);
}

void sim_s_barrier() {
    barrier();
}
void sim_s_sleep(int) {
    sleep();
}
void sim_endpgm() {
    exit_thread();
}
void sim_trap() {
    fail("a kernel trapped");
}
// Memory is sequentially consistent here, so there is nothing to wait for.
void sim_s_waitcnt(int) {}

// Clocks that advance when they are read, so that runs repeat.
uint64_t sim_s_memtime() {
    return ticks += 100;
}
uint64_t sim_s_memrealtime() {
    return sim_s_memtime();
}
uint64_t sim_s_sendmsg_rtn_i64(int) {
    return sim_s_memtime();
}
}

} // namespace sim
