#include "program/process.h"

#include <dirent.h>
#include <fcntl.h>
#include <malloc.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define JUDGE_STACK_BYTES (UINT64_C(1) << 30)

/* A stack may take this share of the memory, so that endless recursion ends before the memory does.
 * Each of a program's threads reserves as much as the limit too, so where address space is rationed
 * the share is far smaller. */
enum { STACKS_IN_MEMORY = 4, STACKS_IN_ADDRESS_SPACE = 128 };

static uint64_t timeval_ns(struct timeval time) {
    return (uint64_t)time.tv_sec * NS_PER_SECOND + (uint64_t)time.tv_usec * 1000;
}

static Resources resources_of(const struct rusage *usage) {
    return (Resources){.cpu_ns = timeval_ns(usage->ru_utime) + timeval_ns(usage->ru_stime),
                       .peak_bytes = (uint64_t)usage->ru_maxrss * 1024};
}

uint64_t process_peak_bytes(void) {
    struct rusage usage = {0};
    (void)getrusage(RUSAGE_SELF, &usage); /* fails only on a bad argument */
    return resources_of(&usage).peak_bytes;
}

/* Returns as wait4 does. */
static pid_t reap_one(Brood *brood, int options) {
    int status = 0;
    struct rusage usage;
    const pid_t pid = wait4(-1, &status, options, &usage);
    if (pid <= 0) return pid;
    resources_add(&brood->used, resources_of(&usage));
    if (pid == brood->leader && !brood->has_exited) {
        brood->has_exited = true;
        brood->status = status;
    }
    return pid;
}

bool brood_reap(Brood *brood) {
    pid_t pid = 0;
    while ((pid = reap_one(brood, WNOHANG)) > 0) {}
    return pid == 0;
}

/* Reads the start of a small file as text, which is empty if that fails. */
static void read_start(const char *path, char *text, size_t size) {
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    const ssize_t got = descriptor < 0 ? 0 : read(descriptor, text, size - 1);
    text[got > 0 ? got : 0] = '\0';
    if (descriptor >= 0) (void)close(descriptor);
}

/* The file says "PID (NAME) STATE PARENT ...", and NAME may hold anything. */
static pid_t parent_of(pid_t pid) {
    char path[32];
    char text[128];
    (void)snprintf(path, sizeof path, "/proc/%d/stat", (int)pid);
    read_start(path, text, sizeof text);
    const char *const after_name = strrchr(text, ')');
    const size_t gap = strlen(") S ");
    return after_name && strlen(after_name) > gap ? (pid_t)strtol(after_name + gap, NULL, 10) : 0;
}

/* Returns whether it found one that it may kill. A child's id is not reused until it is reaped. */
static bool kill_children(void) {
    DIR *const processes = opendir("/proc");
    if (!processes) return false;
    const pid_t self = getpid();
    bool has_killed = false;
    for (const struct dirent *entry = NULL; (entry = readdir(processes));) {
        const pid_t pid = (pid_t)strtol(entry->d_name, NULL, 10);
        if (pid <= 0 || parent_of(pid) != self) continue;
        (void)kill(-pid, SIGKILL); /* its group, if it leads one */
        has_killed |= kill(pid, SIGKILL) == 0;
    }
    (void)closedir(processes);
    return has_killed;
}

void brood_end(Brood *brood) {
    if (!brood_reap(brood)) return;
    if (brood->leader > 0) (void)kill(-brood->leader, SIGKILL);
    if (brood->leader > 0 && !brood->has_exited && kill(brood->leader, SIGKILL) == 0) {
        while (!brood->has_exited && reap_one(brood, 0) > 0) {}
    }
    /* The death of each generation makes the next one our children. */
    while (brood_reap(brood) && kill_children()) (void)reap_one(brood, 0);
}

static uint64_t address_limit(void) {
    struct rlimit limit;
    return getrlimit(RLIMIT_AS, &limit) == 0 ? limit.rlim_cur : RLIM_INFINITY;
}

/* The limit stays finite: without one, glibc gives a thread a smaller stack than the usual. */
void process_enlarge_stack(void) {
    const uint64_t memory = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    uint64_t space = address_limit();
    struct rlimit data;
    if (getrlimit(RLIMIT_DATA, &data) == 0) space = min_size(space, data.rlim_cur);
    char overcommit[2];
    read_start("/proc/sys/vm/overcommit_memory", overcommit, sizeof overcommit);
    if (*overcommit == '2') space = min_size(space, memory);
    const uint64_t share = min_size(memory / STACKS_IN_MEMORY, space / STACKS_IN_ADDRESS_SPACE);
    struct rlimit stack;
    if (getrlimit(RLIMIT_STACK, &stack) != 0) return;
    stack.rlim_cur =
        max_size(stack.rlim_cur, min_size(min_size(JUDGE_STACK_BYTES, share), stack.rlim_max));
    (void)setrlimit(RLIMIT_STACK, &stack); /* else programs keep the stack that we have */
}

void process_fit_heaps(void) {
#ifdef M_ARENA_MAX
    enum { LIMIT_PER_HEAP = 1 << 30, MOST_HEAPS = 1024 };
    const uint64_t heaps = address_limit() / LIMIT_PER_HEAP + 1;
    if (heaps <= MOST_HEAPS) (void)mallopt(M_ARENA_MAX, (int)heaps);
#endif
}

void process_keep_heap(void) {
#ifdef M_TRIM_THRESHOLD
    enum { LARGEST_BLOCK = 32 << 20 }; /* the most that glibc would choose by itself */
    (void)mallopt(M_MMAP_THRESHOLD, LARGEST_BLOCK);
    (void)mallopt(M_TRIM_THRESHOLD, 2 * LARGEST_BLOCK);
#endif
}
