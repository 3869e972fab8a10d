/* Preloaded into cu2hip to make faults happen at an exact moment. FAULT says which:
 *
 *     kill N, interrupt N, full N   at a process's Nth change to a file: SIGKILL, SIGINT, or no space from then on
 *     unprivileged                  root obeys file modes
 *     crash TEXT, hang TEXT, starve TEXT   a worker does so as it hands back a first try that holds TEXT
 *     doom TEXT                     it crashes on the second try too */
#include <errno.h>
#include <fcntl.h>
#include <linux/capability.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

static const char *fault = "";
static pid_t first_process;
static long changes;

static const char *argument_of(const char *action) {
    size_t size = strlen(action);
    return !strncmp(fault, action, size) && fault[size] == ' ' ? fault + size + 1 : NULL;
}

static void obey_file_modes(void) {
    struct __user_cap_header_struct header = {.version = _LINUX_CAPABILITY_VERSION_3};
    struct __user_cap_data_struct data[2] = {0};
    syscall(SYS_capget, &header, data);
    data[0].effective &= ~(1U << CAP_DAC_OVERRIDE | 1U << CAP_DAC_READ_SEARCH);
    if (syscall(SYS_capset, &header, data))
        abort();
}

__attribute__((constructor)) static void start(void) {
    const char *wanted = getenv("FAULT");
    fault = wanted ? wanted : "";
    first_process = getpid();
    if (!strcmp(fault, "unprivileged"))
        obey_file_modes();
}

static bool is_due(const char *action) {
    const char *number = argument_of(action);
    return number && changes >= strtol(number, NULL, 10);
}

static void signal_if_due(void) {
    if (is_due("kill")) {
        kill(first_process, SIGKILL);
        raise(SIGKILL);
    }
    if (is_due("interrupt"))
        raise(SIGINT);
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's names are reserved. */
ssize_t write(int descriptor, const void *data, size_t size) {
    struct stat status;
    if (fstat(descriptor, &status) || !S_ISREG(status.st_mode))
        return syscall(SYS_write, descriptor, data, size);
    /* Half goes first, so that the fault leaves a torn file. Other writes stay whole, as workers' appends rely on. */
    changes++;
    bool is_torn = is_due("kill") || is_due("interrupt") || is_due("full");
    long written = is_torn && size > 1 ? syscall(SYS_write, descriptor, data, size / 2) : 0;
    signal_if_due();
    if (is_due("full") || written < 0) {
        errno = ENOSPC;
        return -1;
    }
    return written + syscall(SYS_write, descriptor, (const char *)data + written, size - (size_t)written);
}

int rename(const char *from, const char *to) {
    long result = syscall(SYS_renameat, AT_FDCWD, from, AT_FDCWD, to);
    changes++;
    signal_if_due();
    return (int)result;
}

static bool holds(const void *data, size_t size, const char *text) {
    return text && memmem(data, size, text, strlen(text));
}

ssize_t send(int socket, const void *data, size_t size, int flags) {
    bool is_first_try = holds(data, size, "\"findings\"") && !holds(data, size, "analysis-incomplete");
    bool is_second_try = holds(data, size, "analysis-incomplete");
    if (((is_first_try || is_second_try) && holds(data, size, argument_of("doom"))) ||
        (is_first_try && holds(data, size, argument_of("crash"))))
        abort();
    if (is_first_try && holds(data, size, argument_of("starve")))
        raise(SIGKILL); /* As the kernel does when memory runs out. */
    if (is_first_try && holds(data, size, argument_of("hang")))
        pause();
    return syscall(SYS_sendto, socket, data, size, flags, NULL, 0);
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
