// Runs the threads of a launch. A lane runs alone until its next cross-lane instruction, so code that relies on
// lockstep without a barrier fails here. Of the lanes that wait, those earliest in the program go on together: that
// is how hardware runs the arms of a branch in turn and then reconverges. retarget.py numbers the places.
#include "machine.h"

#include <algorithm>
#include <csetjmp>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <sys/mman.h>
#include <ucontext.h>
#include <vector>

// The linker gathers the __shared__ variables between these.
extern "C" char __start_sim_shared[], __stop_sim_shared[];

namespace sim {
namespace {

constexpr size_t STACK_BYTES = 256 << 10;
constexpr unsigned MAX_CALL_DEPTH = 64;
constexpr unsigned long MAX_IDLE_ROUNDS = 1000000;
constexpr int UNINITIALISED = 0xA5;

enum class State : unsigned char { ready, crossing, at_barrier, asleep, done };

struct Thread {
    jmp_buf start, context;
    char *stack;
    State state;
    uint64_t value;
    unsigned depth;
    unsigned places[MAX_CALL_DEPTH]; // one for each function on the call stack

    bool is_before(const Thread &other) const {
        return std::lexicographical_compare(places, places + depth + 1, other.places, other.places + other.depth + 1);
    }
};

struct Block {
    unsigned number;
    std::vector<Thread *> threads;
    std::vector<char> shared; // its shared memory, while another block runs
};

Launch running_launch;
unsigned running_block, running_number;
Thread *running;
Exchange exchanged;
jmp_buf scheduler;
std::vector<Thread *> idle_threads;

// swapcontext makes a system call, so it only starts a fiber, and _longjmp switches between them.
void suspend(State state) {
    running->state = state;
    if (!_setjmp(running->context))
        _longjmp(scheduler, 1);
}

void resume(Block &block, unsigned number) {
    running = block.threads[running_number = number];
    if (!_setjmp(scheduler))
        _longjmp(running->context, 1);
}

void fiber_main() {
    if (!_setjmp(running->start))
        _longjmp(scheduler, 1);
    running_launch.kernel(running_launch.arguments);
    exit_thread();
}

Thread *new_thread() {
    Thread *thread = new Thread();
    void *stack =
        mmap(nullptr, STACK_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (stack == MAP_FAILED)
        fail("no memory for a thread's stack");
    thread->stack = static_cast<char *>(stack);
    ucontext_t start;
    getcontext(&start);
    start.uc_stack = {stack, 0, STACK_BYTES};
    makecontext(&start, fiber_main, 0);
    running = thread;
    if (!_setjmp(scheduler))
        setcontext(&start);
    return thread;
}

Block start_block(unsigned number) {
    Block block{number, {}, std::vector<char>(__stop_sim_shared - __start_sim_shared, char(UNINITIALISED))};
    while (block.threads.size() < running_launch.block.count()) {
        if (idle_threads.empty())
            idle_threads.push_back(new_thread());
        Thread *thread = idle_threads.back();
        idle_threads.pop_back();
        memcpy(thread->context, thread->start, sizeof(jmp_buf));
        thread->state = State::ready;
        thread->depth = thread->places[0] = 0;
        block.threads.push_back(thread);
    }
    return block;
}

// Runs one wavefront until it ends, sleeps or reaches a barrier.
void run_wavefront(Block &block, unsigned first) {
    const unsigned lanes = std::min<size_t>(sim_lanes, block.threads.size() - first);
    Thread **wave = &block.threads[first];
    for (unsigned l = 0; l < lanes; l++)
        if (wave[l]->state == State::ready)
            resume(block, first + l);
    for (;;) {
        const Thread *earliest = nullptr;
        for (unsigned l = 0; l < lanes; l++)
            if (wave[l]->state != State::done && (!earliest || wave[l]->is_before(*earliest)))
                earliest = wave[l];
        if (!earliest || earliest->state != State::crossing)
            return;
        exchanged = {};
        for (unsigned l = 0; l < lanes; l++)
            if (wave[l]->state == State::crossing && !earliest->is_before(*wave[l])) {
                exchanged.active |= 1ull << l;
                exchanged.values[l] = wave[l]->value;
            }
        for (unsigned l = 0; l < lanes; l++)
            if (exchanged.is_active(l))
                resume(block, first + l);
    }
}

// Says whether there was a thread to wake.
bool wake(Block &block, State from) {
    bool woke = false;
    for (Thread *thread : block.threads)
        if (thread->state == from) {
            thread->state = State::ready;
            woke = true;
        }
    return woke;
}

// Runs a block until it ends, which gives true, or sleeps.
bool run_block(Block &block) {
    running_block = block.number;
    std::copy(block.shared.begin(), block.shared.end(), __start_sim_shared);
    do {
        for (unsigned first = 0; first < block.threads.size(); first += sim_lanes)
            run_wavefront(block, first);
        if (wake(block, State::asleep)) {
            std::copy(__start_sim_shared, __stop_sim_shared, block.shared.begin());
            return false;
        }
    } while (wake(block, State::at_barrier));
    idle_threads.insert(idle_threads.end(), block.threads.begin(), block.threads.end());
    return true;
}

void run_together(unsigned first, unsigned count) {
    std::vector<Block> blocks;
    for (unsigned number = first; number < first + count; number++)
        blocks.push_back(start_block(number));
    for (unsigned long round = 0; !blocks.empty(); round++) {
        if (round == MAX_IDLE_ROUNDS)
            fail("deadlock: threads wait for something that never happens");
        blocks.erase(std::remove_if(blocks.begin(), blocks.end(), run_block), blocks.end());
    }
}

} // namespace

void run(const Launch &launch) {
    running_launch = launch;
    describe_dispatch(launch);
    const unsigned resident = launch.cooperative ? launch.grid.count() : 1;
    for (unsigned first = 0; first < launch.grid.count(); first += resident)
        run_together(first, resident);
}

void fail(const char *what, const char *name) {
    fflush(stdout);
    fprintf(stderr, "simulator: %s%s\n", what, name);
    _Exit(70);
}

const Launch &current_launch() {
    return running_launch;
}

unsigned block_number() {
    return running_block;
}

unsigned thread_number() {
    return running_number;
}

bool is_shared(const void *address) {
    return address >= __start_sim_shared && address < __stop_sim_shared;
}

bool is_private(const void *address) {
    return address >= running->stack && address < running->stack + STACK_BYTES;
}

const Exchange &exchange(uint64_t value) {
    running->value = value;
    suspend(State::crossing);
    return exchanged;
}

void barrier() {
    suspend(State::at_barrier);
}

void sleep() {
    suspend(State::asleep);
}

void exit_thread() {
    running->state = State::done;
    _longjmp(scheduler, 1);
}

// The calls that retarget.py adds to the device code.
extern "C" {

void sim_at(unsigned place) {
    running->places[running->depth] = place;
}

// At the top of a loop. A lane that has come round waits for the others to finish the iteration.
void sim_loop(unsigned top, unsigned bottom) {
    const unsigned place = running->places[running->depth];
    if (place >= top && place <= bottom) {
        sim_at(bottom);
        exchange(0);
    }
    sim_at(top);
}

void sim_enter() {
    if (++running->depth == MAX_CALL_DEPTH)
        fail("device calls are nested too deeply");
    sim_at(0);
}

void sim_leave() {
    running->depth--;
}

void sim_unmodelled(const char *name) {
    fail("this primitive is not modelled: ", name);
}
}

} // namespace sim
